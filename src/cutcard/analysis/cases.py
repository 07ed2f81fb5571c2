"""The decisions that an index can change, each a hand or a group of hands against an upcard."""

from collections import defaultdict
from itertools import combinations_with_replacement, compress
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    DOUBLE,
    FREE_ACE,
    FREE_SPLIT,
    HIT,
    MOVES,
    STAND,
    SURRENDER,
)
from cutcard.analysis.following import follow
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.hand_values import EVERY_RANK, HandValues, MoveValues
from cutcard.analysis.model import Model
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    CARD_OF,
    RANKS,
    Floats,
    Ints,
    full_shoe,
    opening_chances,
    without,
)
from cutcard.analysis.reach import later_hands
from cutcard.analysis.round_values import best_play
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import row_for
from cutcard.strategy.indices import is_an_exception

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
        self._charted = follow(chart, model.rules).policy(EVERY_RANK)
        self.all: list[Case] = []
        members = [self._add_cases(chart, upcard) for upcard in range(RANKS)]
        self.against = [slice(cases[0], cases[-1] + 1) for _, cases, _ in members]
        # Each hand of each case in turn, with its upcard and its share of the case.
        self._hands, cases, self._shares = map(np.concatenate, zip(*members, strict=True))
        self._upcards = np.array([case.upcard for case in self.all])[cases]
        self._starts = np.flatnonzero(np.diff(cases, prepend=-1))
        self._kept = int(self._hands.max()) + 1
        is_free, is_doubled = np.array([(c.hand.is_free, c.hand.doubled) for c in self.all]).T
        self._places = self._hands + self._kept * (is_free | is_doubled)[cases]
        self._openings = np.flatnonzero([case.is_opening for case in self.all])

    def values(self, shoe: Ints) -> tuple[Floats, float]:
        """[case, move], and a round's value. A case that the shoe cannot deal has only NaN."""
        upcards, hands = self._upcards, self._hands
        found = HandValues(self._model, shoe, hands=self._kept)
        best = _side_by_side(found.by_origin)
        places = upcards * best[0].size + self._places
        shares = self._shares * found.can_deal[upcards, hands]
        dealt = np.add.reduceat(shares, self._starts)

        def by_case(values: Floats, move: int) -> Floats:
            own = values.take(places + move * values.shape[2])
            return np.add.reduceat(shares * own, self._starts) / np.maximum(dealt, 1e-300)

        values = np.zeros((len(self.all), HIT_THEN_COUNT + 1))
        for move in (STAND, HIT, DOUBLE, *[SURRENDER] * self._model.has_rescue):
            values[:, move] = by_case(best, move)
        origins = found.by_origin.keys() - {FREE_ACE}
        by_the_chart = {origin: found.values_under(self._charted, origin) for origin in origins}
        charted = by_case(_side_by_side(by_the_chart), HIT)
        values[:, HIT_THEN_COUNT] = charted + PLAYING_EFFICIENCY * (values[:, HIT] - charted)
        play = best_play(found, suits=None)  # which add too little to move an index
        openings = play.openings
        firsts = openings[..., *_OPENINGS.T].swapaxes(1, 2)
        values[self._openings, : len(MOVES)] = firsts.reshape(-1, len(MOVES))
        blackjack = found.blackjack_chance(self._model.openings[*_OPENINGS.T])
        values[self._openings, VALUED.index(Action.INSURE)] = insurance_value(blackjack).ravel()
        values[dealt == 0] = np.nan
        return values, play.round_value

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
        examples = {}
        for hand, example, legal, chance in later_hands(model, chart, upcard):
            if not is_an_exception(chart, example, CARD_OF[upcard], legal):
                groups[row := row_for(example, False), legal, False, halves[hand]][hand] += chance
                examples[row, hand] = example
        members: list[tuple[int, int, float]] = []
        for (row, legal, is_opening, _), group in groups.items():
            members += [(hand, len(self.all), chance or 1) for hand, chance in group.items()]
            hands, chances = list(group), np.array([*group.values()]).clip(1e-300)
            cards = chances @ graph.copies[hands] / chances.sum() + (np.arange(RANKS) == upcard)
            usual = hands[chances.argmax()]
            example = Hand(all_hands().cards[usual]) if is_opening else examples[row, usual]
            often = float(chances.sum())
            # Longer hands are taken for four cards, which saves a count for each size.
            seen = min(round(cards.sum()), 5), halves[usual]
            self.all.append(
                Case(example, upcard, row, legal, cards, seen, usual, often, is_opening)
            )
        hands_of, cases, shares = np.reshape(members, (-1, 3)).T
        return hands_of.astype(np.int64), cases.astype(np.int64), shares


def _side_by_side(by_origin: dict[int, MoveValues]) -> Floats:
    """[upcard, move, hand]: own hands, and then free or doubled ones, as no game has both."""
    own = by_origin[DEALT]
    others = by_origin[FREE_SPLIT].single if FREE_SPLIT in by_origin else own.doubled
    return np.concatenate([own.single, others], axis=2) if others.size else own.single
