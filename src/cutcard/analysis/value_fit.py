"""Each case's values as smooth functions of the shoe, fitted to shoes that were valued exactly."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.cases import HIT_THEN_CHART, VALUED, Cases
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import RANKS, Floats, Ints
from cutcard.engine.actions import Action

SHOES_VALUED = 240
_UPPER = np.triu_indices(RANKS - 1)
_RIDGE = 1e-6  # for a hand that few of the shoes can deal


class ValueFit:
    def __init__(self, cases: Cases, full: Ints, halves: Ints) -> None:
        self._cases, self._full = cases, full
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
        self._shoes, self._terms = shoes, self.terms(shoes)
        # The terms leave out more of a shoe that is far from full, so it has less say.
        self._closeness = (1 + (self._terms[:, 1:RANKS] ** 2).sum(axis=1)) ** -2
        self._values = np.zeros((len(shoes), len(self._cases.all), HIT_THEN_CHART + 1), np.float32)
        self._rounds = np.zeros(len(shoes))
        for number, shoe in enumerate(shoes):
            for upcard in np.flatnonzero(shoe).tolist():
                values, share = self._cases.values(shoe, upcard)
                self._values[number] += values
                self._rounds[number] += share
                yield number / len(shoes)

    def best_moves(self, case: int) -> set[Action]:
        """Each that is the best in some shoe that was valued."""
        legal = self._cases.all[case].legal
        values = self._values[self._cases.chances([case], self._shoes)[0] > 1e-12, case]
        best = values[:, [VALUED.index(move) for move in legal]].argmax(axis=1)
        return {legal[place] for place in best.tolist()}

    def coefficients(self, case: int) -> Floats:
        """[term, move]"""
        return self._fitted(self._values[:, case], self._cases.chances([case], self._shoes)[0])

    @cached_property
    def round_coefficients(self) -> Floats:
        """[term], for a whole round's value with the best play."""
        return self._fitted(self._rounds, np.ones(len(self._rounds)))

    def _fitted(self, values: NDArray[np.floating], chances: Floats) -> Floats:
        weights = chances * self._closeness
        weighted = self._terms.T * (weights / max(weights.sum(), 1e-300))
        ridge = _RIDGE * np.eye(len(weighted))
        solved: Floats = np.linalg.solve(weighted @ self._terms + ridge, weighted @ values)
        return solved
