"""The decisions that an index can change, each a hand or a group of hands against an upcard."""

from collections import defaultdict
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.charting import follow
from cutcard.analysis.hand_graph import NO_HAND
from cutcard.analysis.loops import HIT
from cutcard.analysis.model import MOVES, SPLIT, Model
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
from cutcard.analysis.upcard import PLAIN_MOVES, Against
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import is_finished
from cutcard.engine.wagers import INSURANCE_PAYS
from cutcard.strategy.chart import ROWS, Chart, row_for

VALUED = (*MOVES, Action.INSURE, Action.DECLINE)  # the last two as against each other


class Case(NamedTuple):
    hand: Hand  # or one of the group
    upcard: int
    row: str
    legal: tuple[Action, ...]
    cards: Floats  # [rank], with the upcard; for a group, on average
    halves: int  # that those cards add to the count
    frequency: float = 0  # of a group, from a full shoe


class Cases:
    """Every opening, and then the longer hands that the chart reaches, grouped by row and count."""

    def __init__(self, model: Model, chart: Chart, halves: Ints) -> None:
        self._model, self._halves, self._full = model, halves, full_shoe(model.rules.decks)
        pairs = list(combinations_with_replacement(range(RANKS), 2))
        self._firsts, self._seconds = np.transpose(pairs)
        self.all = [self._opening(up, *pair) for up, pair in product(range(RANKS), pairs)]
        self.openings = len(self.all)
        # By upcard: the longer hands, each one's group, and its share of that group.
        self._members = [self._add_groups(chart, upcard) for upcard in range(RANKS)]

    def values(self, shoe: Ints, upcard: int) -> Floats:
        """[case, move], with zeros for the other upcards."""
        model, values = self._model, np.zeros((len(self.all), len(VALUED)))
        against = Against(model, shoe, upcard, np.flatnonzero(without(shoe, upcard)))
        openings = against.opening_values(
            against.best_policy, model.legal[SPLIT, upcard].diagonal()
        )
        own = values[upcard * len(self._firsts) :][: len(self._firsts)]
        own[:, : len(MOVES)] = openings[:, self._firsts, self._seconds].T
        if upcard == ACES:
            tens = shoe[TENS] - (self._firsts == TENS) - (self._seconds == TENS).astype(int)
            own[:, VALUED.index(Action.INSURE)] = (
                tens / (shoe.sum() - 3) * (INSURANCE_PAYS + 1) - 1
            ) / 2
        hands, groups, shares = self._members[upcard]
        shares = shares * (model.graph.copies[hands] <= against.shoe).all(axis=1)
        dealt = np.maximum(np.bincount(groups, shares, len(values)), 1e-300)
        for move, by_hand in enumerate(against.values[PLAIN_MOVES]):
            values[:, move] += np.bincount(groups, shares * by_hand[hands], len(values)) / dealt
        return values

    def chances(self, number: int, shoes: Ints) -> Floats:
        """Of a case, from each shoe. For a group it is close, and for an opening exact."""
        if number < self.openings:
            return self.opening_chances([number], shoes).ravel()
        case, usual = self.all[number], self._full / self._full.sum()
        richness = shoes / shoes.sum(axis=1, keepdims=True) / usual
        close: Floats = case.frequency * np.exp(np.log(richness + 1e-12) @ case.cards)
        return close

    def opening_chances(self, numbers: list[int], shoes: Ints) -> Floats:
        """[opening, shoe], for many at once."""
        left, cards = np.ascontiguousarray(shoes.T, float), shoes.sum(axis=1)
        each = 1 / (cards * (cards - 1.0) * (cards - 2))
        chances = np.empty((len(numbers), len(shoes)))
        for row, case in zip(chances, (self.all[number] for number in numbers), strict=True):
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
        return Case(hand, upcard, row, legal, cards.astype(float), int(cards @ self._halves))

    def _add_groups(self, chart: Chart, upcard: int) -> tuple[Ints, Ints, Floats]:
        model, graph, reach = self._model, self._model.graph, self._reach(chart, upcard)
        halves = (graph.copies @ self._halves + self._halves[upcard]).tolist()
        rows = [row_for(hand, False) for hand in model.hands.examples]
        is_open = [not is_finished(hand, model.rules) for hand in model.hands.examples]
        grouped: dict[tuple[str, int], list[int]] = defaultdict(list)
        for hand in np.flatnonzero((reach > 1e-7) & (graph.size > 2)).tolist():
            if is_open[kind := graph.kind[hand]] and rows[kind] in ROWS:
                grouped[rows[kind], halves[hand]].append(hand)
        members: list[int] = []
        groups: list[int] = []
        for (row, added), hands in grouped.items():
            members += hands
            groups += [len(self.all)] * len(hands)
            frequency = float(reach[hands].sum())
            cards = reach[hands] @ graph.copies[hands] / frequency + (np.arange(RANKS) == upcard)
            example = model.hands.examples[graph.kind[hands[0]]]
            self.all.append(Case(example, upcard, row, MOVES[: HIT + 1], cards, added, frequency))
        return np.array(members, np.int64), np.array(groups, np.int64), reach[members]

    def _reach(self, chart: Chart, upcard: int) -> Floats:
        """[hand]: the chance of holding it against this upcard, when following the chart."""
        model, graph, shoe = self._model, self._model.graph, without(self._full, upcard)
        first_moves, policy = follow(chart, model, upcard)
        hits = policy.hits.copy()
        hits[:RANKS], hits[model.openings] = True, first_moves == HIT
        reach = np.zeros(len(hits) + 1)
        reach[:RANKS] = shoe / shoe.sum() * self._full[upcard] / self._full.sum()
        for size in range(1, graph.size.max()):
            hands = np.flatnonzero((graph.size == size) & hits)
            draws = np.maximum(shoe - graph.copies[hands], 0) / (shoe.sum() - size)
            np.add.at(reach, graph.after[hands], reach[hands, None] * draws)
        return reach[:NO_HAND]
