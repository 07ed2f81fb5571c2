"""How often each case comes up at each count, and what its moves are then worth on average."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cutcard.analysis.cases import Case
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import Floats, Ints, full_shoe
from cutcard.analysis.sampled_shoes import Shoes
from cutcard.analysis.value_fit import ValueFit
from cutcard.strategy.bounds import LEVELS
from cutcard.strategy.true_count import Counting

DEPTH_STEP = 0.04  # shoes whose sizes differ by less than this share are summed together
GROUPS_AT_ONCE = 32  # so that their shoes' terms stay in the processor's cache


class Averages(NamedTuple):
    """One row for each pair of levels: the count before the deal, and the count at the move."""

    before: Ints
    at_the_move: Ints
    often: Floats  # in a round
    values: Floats  # [row, move]

    def by_level(self) -> tuple[Floats, Floats]:
        """[level at the move, move] and [level]: value times frequency, and frequency."""
        worth = _by_level(self.at_the_move, self.often[:, None] * self.values)
        return worth, _by_level(self.at_the_move, self.often)


class ShoeSums:
    """The sampled shoes, summed by depth and count. Every case is averaged from these."""

    def __init__(self, shoes: Shoes, counting: Counting, fit: ValueFit) -> None:
        self._counting, self._fit, self._full = counting, fit, full_shoe(shoes.rules)
        cards = shoes.unseen.sum(axis=1)
        depths = np.round(np.log(cards) / DEPTH_STEP).astype(np.int64)
        keys = (shoes.halves * (depths.max() + 1) + depths) * LEVELS + shoes.levels(counting)
        order, starts = _grouped(keys)
        self._examples, sums = shoes.some(order[starts]), []
        shares, ends = shoes.unseen * (shoes.weights / cards)[:, None], [*starts, len(order)]
        for first in range(0, len(starts), GROUPS_AT_ONCE):
            own = ends[first : first + GROUPS_AT_ONCE + 1]
            chosen = order[own[0] : own[-1]]
            terms, weights = fit.terms(shoes.unseen[chosen]), shares[chosen]
            groups = (slice(start - own[0], end - own[0]) for start, end in pairwise(own))
            sums += [weights[group].T @ terms[group] for group in groups]
        # [group, rank, term]: the fit's terms, weighted by the chance that a card is of that rank.
        self._sums = np.array(sums)

    def rounds(self) -> tuple[Floats, Floats]:
        """By level: the share of the rounds, and what they add to the win with the best play."""
        levels, sums = self._examples.levels(self._counting), self._sums.sum(axis=1)
        return _by_level(levels, sums[:, 0]), _by_level(levels, sums @ self._fit.round_coefficients)

    def averages(self, cases: Mapping[int, Case]) -> Pausable[dict[int, Averages]]:
        """By the case's number."""
        found, before = {}, self._examples.levels(self._counting)
        for seen in {case.seen for case in cases.values()}:
            at_the_move = self._examples.levels(self._counting, *seen)
            order, starts = _grouped(before * LEVELS + at_the_move)
            groups, firsts = np.split(order, starts[1:]), order[starts]
            sums = np.array([self._sums.take(group, axis=0).sum(axis=0) for group in groups])
            by_rank = sums[:, :, 0].clip(1e-300)  # the first term is 1
            weights = by_rank.sum(axis=1, keepdims=True)
            richness = np.log(by_rank / weights * self._full.sum() / self._full.clip(1))
            terms = sums.sum(axis=1) / weights
            # A shoe that has dealt a card is likelier to be rich in its rank.
            shifts = sums / by_rank[:, :, None] - terms[:, None]
            levels = before[firsts], at_the_move[firsts]
            for number, case in cases.items():
                if case.seen == seen:
                    often = weights[:, 0] * np.exp(richness @ case.cards)
                    values = (terms + case.cards @ shifts) @ self._fit.coefficients(number)
                    found[number] = Averages(*levels, often * case.frequency / often.sum(), values)
            yield None
        return found


def _grouped(keys: Ints) -> tuple[Ints, Ints]:
    """An order with equal keys side by side, and where each run of them starts."""
    order = np.argsort(keys, kind="stable")
    return order, np.flatnonzero(np.r_[True, np.diff(keys[order]) != 0])


def _by_level(levels: Ints, values: Floats) -> Floats:
    sums = np.zeros((LEVELS, *values.shape[1:]))
    np.add.at(sums, levels, values)
    return sums
