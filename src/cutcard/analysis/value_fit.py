"""Each case's values as smooth functions of the shoe, fitted to shoes that were valued exactly."""

from functools import cached_property, lru_cache

import numpy as np

from cutcard.analysis.cases import HIT_THEN_COUNT, VALUED, Cases
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import RANKS, Floats, Ints
from cutcard.engine.actions import Action

SHOES_VALUED = 200
_RIDGE = 1e-6  # for a hand that few of the shoes can deal


class ValueFit:
    def __init__(self, cases: Cases, full: Ints, halves: Ints) -> None:
        self._cases, self._full = cases, full
        self._solver = lru_cache(maxsize=64)(self._least_squares)  # most cases have the same shoes
        leaning = halves - halves @ full / full.sum()
        self._leaning = leaning / (np.sqrt(leaning**2 @ full / full.sum()) or 1)

    def terms(self, shoes: Ints) -> Floats:
        """[shoe, term]: the ranks' shares to the second power, the depth, and the count's cube."""
        cards, full = shoes.sum(axis=1), self._full.sum()
        shifts = 20 * (np.ascontiguousarray(shoes.T) / cards - self._full[:, None] / full)
        free, depth = shifts[: RANKS - 1], 30 * (1 / cards - 1 / full)
        count = self._leaning @ shifts / 4
        squares = [free[rank] * free[rank:] for rank in range(RANKS - 1)]
        ones, cube = np.ones_like(depth), count * count * count
        return np.vstack([ones, free, *squares, depth, depth * free, cube]).T

    def value(self, shoes: Ints) -> Pausable[None]:
        """The slow part. It yields the share done."""
        self._terms = self.terms(shoes)
        shape = len(self._cases.all), len(shoes), HIT_THEN_COUNT + 1
        self._values, self._rounds = np.full(shape, np.nan, np.float32), np.zeros(len(shoes))
        for number, shoe in enumerate(shoes):
            self._values[:, number], self._rounds[number] = self._cases.values(shoe)
            yield number / len(shoes)

    def best_moves(self, case: int) -> set[Action]:
        """Each that is the best in some shoe that was valued."""
        legal, values = self._cases.all[case].legal, self._values[case]
        values = values[~np.isnan(values[:, 0])][:, [VALUED.index(move) for move in legal]]
        return {legal[place] for place in values.argmax(axis=1).tolist()}

    def coefficients(self, case: int) -> Floats:
        """[term, move]"""
        can_deal = ~np.isnan(self._values[case, :, 0])
        values = np.where(can_deal[:, None], self._values[case], 0.0)
        fitted: Floats = self._solver(can_deal.tobytes()) @ values
        return fitted

    @cached_property
    def round_coefficients(self) -> Floats:
        """[term], for a whole round's value with the best play."""
        return self._solver(np.ones(len(self._rounds), bool).tobytes()) @ self._rounds

    def _least_squares(self, shoes_used: bytes) -> Floats:
        """[term, shoe]"""
        are_used = np.frombuffer(shoes_used, bool)
        # The terms leave out more of a shoe that is far from full, so it has less say.
        weights = are_used / (1 + (self._terms[:, 1:RANKS] ** 2).sum(axis=1)) ** 2
        weighted = self._terms.T * (weights / max(weights.sum(), 1e-300))
        ridge = _RIDGE * np.eye(len(weighted))
        solved: Floats = np.linalg.solve(weighted @ self._terms + ridge, weighted)
        return solved
