"""What an index adds to the chart's win, on every hand that it applies to."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from cutcard.analysis.cases import VALUED, Case, Cases
from cutcard.analysis.ranks import CARD_OF, RANK_NAMES, Ints
from cutcard.analysis.sampled_shoes import Shoes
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

    def gains(self, index: Index) -> tuple[float, ...]:
        """On a bet of 1, by the level before the deal."""
        gained = np.zeros(len(self._weights))
        for number, case in enumerate(self._cases.all):
            if RANK_NAMES[case.upcard] != index.upcard:
                continue
            for is_above, move, usual in self._changes(index, case):
                levels: Ints = self._levels(*case.seen)
                at = np.flatnonzero((levels >= index.threshold + LARGEST_COUNT) == is_above)
                fitted = self._coefficients(number)
                better = self._terms[at] @ (
                    fitted[:, VALUED.index(move)] - fitted[:, VALUED.index(usual)]
                )
                gained[at] += better * self._cases.chances([number], self._shoes.unseen[at])[0]
        by_level = np.bincount(self._levels(), gained * self._weights, LEVELS)
        return tuple(float(f"{gain:.3g}") if abs(gain) > 1e-11 else 0.0 for gain in by_level)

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
