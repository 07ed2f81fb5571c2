"""What an index adds to the chart's win, on every hand that it applies to."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from cutcard.analysis.cards_used import CardsUsed
from cutcard.analysis.cases import VALUED, Case, Cases
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import CARD_OF, RANK_NAMES, Ints
from cutcard.analysis.sampled_shoes import CARDS_A_ROUND, Shoes
from cutcard.analysis.value_fit import ValueFit
from cutcard.engine.actions import Action
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import Chart, chart_move
from cutcard.strategy.index_table import Subject
from cutcard.strategy.indices import INSURANCE, Index, indexed_move


class Scorer:
    def __init__(
        self, subject: Subject, chart: Chart, shoes: Shoes, cases: Cases, fit: ValueFit
    ) -> None:
        self._chart, self._shoes, self._cases = chart, shoes, cases
        self._weights, self._terms = shoes.weights / shoes.weights.sum(), fit.terms(shoes.unseen)
        self._coefficients = cache(fit.coefficients)
        self._levels = cache(lambda *more: shoes.levels(subject.counting, *more).astype(np.int8))
        self._cards_used = cache(partial(CardsUsed, model_for(subject.rules), chart))
        # By level: what the rounds dealt at it add to the win, and what one of them wins.
        values = self._weights * (self._terms @ fit.round_coefficients())
        self._won = np.bincount(self._levels(), values, LEVELS)
        self._edges = self._won / np.bincount(self._levels(), self._weights, LEVELS).clip(1e-300)

    def gains(self, index: Index) -> tuple[float, ...]:
        """By level, for a bet of 1 there. The rest of each hand is taken to be well played."""
        gains, rounds_lost = np.zeros(LEVELS), np.zeros(LEVELS)
        for number, case in enumerate(self._cases.all):
            if RANK_NAMES[case.upcard] != index.upcard:
                continue
            for is_above, move, usual in self._changes(index, case):
                levels: Ints = self._levels(*case.seen)
                at = np.flatnonzero((levels >= index.threshold + LARGEST_COUNT) == is_above)
                often = self._cases.chances([number], self._shoes.unseen[at])[0] * self._weights[at]
                fitted, used = self._coefficients(number).T, self._cards_used(case.upcard)
                better = self._terms[at] @ (
                    fitted[VALUED.index(move)] - fitted[VALUED.index(usual)]
                )
                gains += np.bincount(self._levels()[at], better * often, LEVELS)
                cards = used.after(move, case.number) - used.after(usual, case.number)
                rounds_lost += np.bincount(levels[at], often * cards / CARDS_A_ROUND, LEVELS)
        # A round lost at this count is made up for by an average one, from another shoe.
        gains += rounds_lost.sum() * self._won - rounds_lost * self._edges
        return tuple(float(f"{gain:.3g}") if abs(gain) > 1e-11 else 0.0 for gain in gains)

    def _changes(self, index: Index, case: Case) -> Iterator[tuple[bool, Action, Action]]:
        """For each side of the index on which it changes the move: the new one, and the chart's."""
        legal, upcard = case.legal, CARD_OF[case.upcard]
        if index.row == INSURANCE:
            legal = (Action.INSURE, Action.DECLINE) if not case.frequency else ()
        elif case.row != index.row and not case.hand.is_pair:
            return
        if len(legal) < 2:
            return
        usual = chart_move(self._chart, case.hand, upcard, legal)
        for is_above, count in ((True, index.threshold), (False, index.threshold - 1)):
            move = indexed_move(self._chart, [index], count, case.hand, upcard, legal).move
            if move is not usual:
                yield is_above, move, usual
