"""The decisions that an index can change, each a hand or a group of hands against an upcard."""

from collections import defaultdict
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DEALT, DOUBLE, HIT, MOVES, SPLIT
from cutcard.analysis.charting import follow
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.model import Model
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    ACES,
    CARD_OF,
    RANKS,
    TENS,
    Floats,
    Ints,
    full_shoe,
    rank_of,
    without,
)
from cutcard.analysis.reach import later_hands
from cutcard.analysis.upcard import UpcardValues
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import row_for

VALUED = (*MOVES, Action.INSURE, Action.DECLINE)  # the last two as against each other
HIT_THEN_CHART = len(VALUED)  # one more column: the others go on with the shoe's best play


class Case(NamedTuple):
    hand: Hand  # or one of the group
    upcard: int
    row: str
    legal: tuple[Action, ...]
    cards: Floats  # [rank], with the upcard; for a group, on average
    halves: int  # that those cards add to the count
    number: int  # of `hand`, in the graph
    frequency: float = 0  # of a group, from a full shoe

    @property
    def seen(self) -> tuple[int, int]:
        """The cards that it shows, and what they add to the count.

        Hands of over four cards are taken for four, which saves working out a count for each size.
        """
        return min(round(self.cards.sum()), 5), self.halves


class Cases:
    """Every opening, and then the later hands that the chart reaches, grouped by row and count."""

    def __init__(self, model: Model, chart: Chart, halves: Ints) -> None:
        self._model, self._halves, self._full = model, halves, full_shoe(model.rules)
        pairs = list(combinations_with_replacement(range(RANKS), 2))
        self._firsts, self._seconds = np.transpose(pairs)
        self.all = [self._opening(up, *pair) for up, pair in product(range(RANKS), pairs)]
        self.openings = len(self.all)
        self._charted = [follow(chart, model, up).policies(model)[DEALT] for up in range(RANKS)]
        # By upcard: the later hands, each one's group, and its share of that group.
        self._members = [self._add_groups(chart, upcard) for upcard in range(RANKS)]

    def values(self, shoe: Ints, upcard: int) -> tuple[Floats, float]:
        """[case, move], with zeros for the other upcards; and its share of a round's value."""
        model, values = self._model, np.zeros((len(self.all), HIT_THEN_CHART + 1))
        upcard_values = UpcardValues(model, shoe, upcard, np.flatnonzero(without(shoe, upcard)))
        openings = upcard_values.opening_values()
        own = values[upcard * len(self._firsts) :][: len(self._firsts)]
        own[:, : len(MOVES)] = openings[:, self._firsts, self._seconds].T
        if upcard == ACES:
            tens = shoe[TENS] - (self._firsts == TENS) - (self._seconds == TENS).astype(int)
            own[:, VALUED.index(Action.INSURE)] = insurance_value(tens / (shoe.sum() - 3))
        hands, groups, shares = self._members[upcard]
        shares = shares * (model.graph.copies[hands] <= upcard_values.shoe).all(axis=1)
        dealt = np.maximum(np.bincount(groups, shares, len(values)), 1e-300)
        charted = upcard_values.values_under(self._charted[upcard])[HIT]
        own[:, HIT_THEN_CHART] = charted[model.openings[self._firsts, self._seconds]]
        for move, by_hand in (*enumerate(upcard_values.values[:SPLIT]), (HIT_THEN_CHART, charted)):
            values[:, move] += np.bincount(groups, shares * by_hand[hands], len(values)) / dealt
        best = np.where(model.legal[:, upcard], openings, -np.inf).max(axis=0)
        return values, upcard_values.share_of_a_round(best)

    def chances(self, numbers: list[int], shoes: Ints) -> Floats:
        """[case, shoe]. For a group it is close, and for an opening exact."""
        left, cards = np.ascontiguousarray(shoes.T, float), shoes.sum(axis=1)
        each = 1 / (cards * (cards - 1.0) * (cards - 2))
        usual = self._full[:, None] / self._full.sum()
        has_groups = max(numbers, default=0) >= self.openings
        richness = np.log(left / cards / usual + 1e-12) if has_groups else left
        chances = np.empty((len(numbers), len(shoes)))
        for row, case in zip(chances, (self.all[number] for number in numbers), strict=True):
            if case.frequency:
                row[:] = case.frequency * np.exp(case.cards @ richness)
                continue
            ranks = [case.upcard, *map(rank_of, case.hand.cards)]
            row[:] = each if case.hand.is_pair else 2 * each
            for dealt, rank in enumerate(ranks):
                row *= left[rank] - ranks[:dealt].count(rank)
        return chances

    def _opening(self, upcard: int, first: int, second: int) -> Case:
        hand, allowed = (
            Hand((CARD_OF[first], CARD_OF[second])),
            self._model.legal[:, upcard, first, second],
        )
        legal = tuple(move for move, ok in zip(MOVES, allowed, strict=True) if ok)
        cards = np.bincount([upcard, first, second], minlength=RANKS)
        row = row_for(hand, Action.SPLIT in legal)
        return Case(
            hand,
            upcard,
            row,
            legal,
            cards.astype(float),
            int(cards @ self._halves),
            int(self._model.openings[first, second]),
        )

    def _add_groups(self, chart: Chart, upcard: int) -> tuple[Ints, Ints, Floats]:
        graph = self._model.graph
        halves = (graph.copies @ self._halves + self._halves[upcard]).tolist()
        grouped: dict[tuple[str, bool, int], dict[int, float]] = defaultdict(dict)
        for hand, row, can_double, chance in later_hands(self._model, chart, upcard):
            group = grouped[row, can_double, halves[hand]]
            group[hand] = group.get(hand, 0) + chance
        members: list[tuple[int, int, float]] = []
        for (row, can_double, added), group in grouped.items():
            members += [(hand, len(self.all), chance) for hand, chance in group.items()]
            hands, chances = list(group), np.array([*group.values()])
            cards = chances @ graph.copies[hands] / chances.sum() + (np.arange(RANKS) == upcard)
            usual = hands[chances.argmax()]
            example = Hand(all_hands().cards[usual])
            legal = MOVES[: DOUBLE + can_double]
            self.all.append(
                Case(example, upcard, row, legal, cards, added, usual, float(chances.sum()))
            )
        hands_of, groups, shares = np.reshape(members, (-1, 3)).T
        return hands_of.astype(np.int64), groups.astype(np.int64), shares
