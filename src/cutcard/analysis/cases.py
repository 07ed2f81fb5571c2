"""The decisions that an index can change, each a hand or a group of hands against an upcard."""

from collections import defaultdict
from itertools import combinations_with_replacement, compress
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DEALT, DOUBLE, HIT, MOVES, SPLIT
from cutcard.analysis.charting import follow
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.model import Model
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    RANKS,
    Floats,
    Ints,
    full_shoe,
    opening_chances,
    without,
)
from cutcard.analysis.reach import later_hands
from cutcard.analysis.upcard import UpcardValues
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import row_for

VALUED = (*MOVES, Action.INSURE, Action.DECLINE)  # the last two as against each other
HIT_THEN_COUNT = len(VALUED)  # one more column: the others go on with the shoe's best play
PLAYING_EFFICIENCY = 0.5  # the share that a count gets of what the best play adds to the chart's
_OPENINGS = np.array([*combinations_with_replacement(range(RANKS), 2)])


class Case(NamedTuple):
    hand: Hand  # or one of the group
    upcard: int
    row: str
    legal: tuple[Action, ...]
    cards: Floats  # [rank], with the upcard; for a group, on average
    seen: tuple[int, int]  # how many cards those are, and what they add to the count
    number: int  # of `hand`, in the graph
    frequency: float  # in a round, from a full shoe
    is_opening: bool


class Cases:
    """Every opening, and then the later hands that the chart reaches, grouped by row and count."""

    def __init__(self, model: Model, chart: Chart, halves: Ints) -> None:
        self._model, self._halves = model, halves
        self._charted = [follow(chart, model, up).policies(model)[DEALT] for up in range(RANKS)]
        self.all: list[Case] = []
        # By upcard: the hands, each one's case, and its share of that case.
        self._members = [self._add_cases(chart, upcard) for upcard in range(RANKS)]
        self.against = [slice(cases[0], cases[-1] + 1) for _, cases, _ in self._members]

    def values(self, shoe: Ints, upcard: int) -> tuple[Floats, float]:
        """[case against that upcard, move], and the upcard's share of a round's value.

        A case that the shoe cannot deal has no values, but NaN.
        """
        model, (hands, cases, shares) = self._model, self._members[upcard]
        upcard_values = UpcardValues(model, shoe, upcard, np.flatnonzero(without(shoe, upcard)))
        by_hand = np.zeros((len(hands), HIT_THEN_COUNT + 1))
        by_hand[:, :SPLIT] = upcard_values.values[:SPLIT, hands].T
        charted = upcard_values.values_under(self._charted[upcard])[HIT, hands]
        by_hand[:, HIT_THEN_COUNT] = charted + PLAYING_EFFICIENCY * (by_hand[:, HIT] - charted)
        openings, firsts = upcard_values.opening_values(), by_hand[: len(_OPENINGS)]
        firsts[:, : len(MOVES)] = openings[:, *_OPENINGS.T].T
        blackjack = upcard_values.blackjack_chance(hands[: len(_OPENINGS)])
        firsts[:, VALUED.index(Action.INSURE)] = insurance_value(blackjack)

        shares = shares * (model.graph.copies[hands] <= upcard_values.shoe).all(axis=1)
        starts = np.flatnonzero(np.diff(cases, prepend=-1))
        dealt = np.add.reduceat(shares, starts)[:, None]
        values = np.add.reduceat(shares[:, None] * by_hand, starts) / np.where(dealt, dealt, np.nan)
        best = np.where(model.legal[:, upcard], openings, -np.inf).max(axis=0)
        return values, upcard_values.share_of_a_round(best)

    def _add_cases(self, chart: Chart, upcard: int) -> tuple[Ints, Ints, Floats]:
        model, graph, shoe = self._model, self._model.graph, full_shoe(self._model.rules)
        halves = (graph.copies @ self._halves + self._halves[upcard]).tolist()
        groups: dict[tuple[str, tuple[Action, ...], bool, int], dict[int, float]]
        groups = defaultdict(lambda: defaultdict(float))
        dealt = opening_chances(without(shoe, upcard)) * shoe[upcard] / shoe.sum()
        for first, second in _OPENINGS:
            hand = int(model.openings[first, second])
            legal = tuple(compress(MOVES, model.legal[:, upcard, first, second]))
            row = row_for(Hand(all_hands().cards[hand]), Action.SPLIT in legal)
            groups[row, legal, True, hand][hand] = dealt[first, second] * (2 - (first == second))
        for hand, row, can_double, chance in later_hands(model, chart, upcard):
            groups[row, MOVES[: DOUBLE + can_double], False, halves[hand]][hand] += chance
        members: list[tuple[int, int, float]] = []
        for (row, legal, is_opening, _), group in groups.items():
            members += [(hand, len(self.all), chance or 1) for hand, chance in group.items()]
            hands, chances = list(group), np.array([*group.values()]).clip(1e-300)
            cards = chances @ graph.copies[hands] / chances.sum() + (np.arange(RANKS) == upcard)
            usual = hands[chances.argmax()]
            example, often = Hand(all_hands().cards[usual]), float(chances.sum())
            # Longer hands are taken for four cards, which saves a count for each size.
            seen = min(round(cards.sum()), 5), halves[usual]
            self.all.append(
                Case(example, upcard, row, legal, cards, seen, usual, often, is_opening)
            )
        hands_of, cases, shares = np.reshape(members, (-1, 3)).T
        return hands_of.astype(np.int64), cases.astype(np.int64), shares
