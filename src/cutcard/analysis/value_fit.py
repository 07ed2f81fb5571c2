"""Each case's values as smooth functions of the shoe, fitted to shoes that were valued exactly."""

from functools import cached_property

import numpy as np

from cutcard.analysis.cases import HIT_THEN_COUNT, VALUED, Cases
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints
from cutcard.engine.actions import Action

SHOES_VALUED = 240
_UPPER = np.triu_indices(RANKS - 1)
_RIDGE = 1e-6  # for a hand that few of the shoes can deal


class ValueFit:
    def __init__(self, cases: Cases, full: Ints, halves: Ints) -> None:
        self._cases, self._full = cases, full
        self._solvers: dict[bytes, Floats] = {}  # most cases can be dealt by the same shoes
        leaning = halves - halves @ full / full.sum()
        self._leaning = leaning / (np.sqrt(leaning**2 @ full / full.sum()) or 1)

    def terms(self, shoes: Ints) -> Floats:
        """[shoe, term]: the ranks' shares to the second power, the depth, and the count's cube."""
        cards = shoes.sum(axis=1, keepdims=True)
        shifts = 20 * (shoes / cards - self._full / self._full.sum())
        free, depth = shifts[:, : RANKS - 1], 30 * (1 / cards - 1 / self._full.sum())
        count = shifts @ self._leaning[:, None] / 4
        squares = free[:, _UPPER[0]] * free[:, _UPPER[1]]
        return np.hstack([np.ones_like(depth), free, squares, depth, depth * free, count**3])

    def value(self, shoes: Ints) -> Pausable[None]:
        """The slow part. It yields the share done."""
        self._terms = self.terms(shoes)
        shape = len(self._cases.all), len(shoes), HIT_THEN_COUNT + 1
        self._values, self._rounds = np.full(shape, np.nan, np.float32), np.zeros(len(shoes))
        for number, shoe in enumerate(shoes):
            for upcard in np.flatnonzero(shoe).tolist():
                values, share = self._cases.values(shoe, upcard)
                self._values[self._cases.against[upcard], number] = values
                self._rounds[number] += share
                yield number / len(shoes)

    def best_moves(self, case: int) -> set[Action]:
        """Each that is the best in some shoe that was valued."""
        legal, values = self._cases.all[case].legal, self._values[case]
        values = values[~np.isnan(values[:, 0])][:, [VALUED.index(move) for move in legal]]
        return {legal[place] for place in values.argmax(axis=1).tolist()}

    def coefficients(self, case: int) -> Floats:
        """[term, move]"""
        can_deal = ~np.isnan(self._values[case, :, 0])
        if (shoes := can_deal.tobytes()) not in self._solvers:
            self._solvers[shoes] = self._least_squares(can_deal)
        fitted: Floats = self._solvers[shoes] @ np.nan_to_num(self._values[case])
        return fitted

    @cached_property
    def round_coefficients(self) -> Floats:
        """[term], for a whole round's value with the best play."""
        return self._least_squares(np.ones(len(self._rounds), bool)) @ self._rounds

    def _least_squares(self, are_used: Bools) -> Floats:
        """[term, shoe]"""
        # The terms leave out more of a shoe that is far from full, so it has less say.
        weights = are_used / (1 + (self._terms[:, 1:RANKS] ** 2).sum(axis=1)) ** 2
        weighted = self._terms.T * (weights / max(weights.sum(), 1e-300))
        ridge = _RIDGE * np.eye(len(weighted))
        solved: Floats = np.linalg.solve(weighted @ self._terms + ridge, weighted)
        return solved
