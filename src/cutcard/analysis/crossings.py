"""The counts at which the best move of a row changes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cutcard.analysis.cases import VALUED
from cutcard.analysis.ranks import Bools, Floats
from cutcard.engine.actions import Action

RAREST = 1 / 2000  # of a row's hands: a count that comes up less often gets no index
_SURRENDER = VALUED.index(Action.SURRENDER)


class Crossing(NamedTuple):
    level: int
    at_or_above: Action
    below: Action


class RowValues(NamedTuple):
    """The values of the cases that one row's indices against one upcard apply to."""

    worth: Floats  # [case, level, move]: value times frequency
    often: Floats  # [case, level]
    legal: Bools  # [case, move]


def crossings(row: RowValues) -> Iterator[Crossing]:
    """Surrender is settled first. So it has a crossing of its own, with the best other move, and
    the others are judged on the hands that are left."""
    often = row.often.sum(axis=0)
    common = np.flatnonzero(often >= RAREST * often.sum()).tolist()
    levels = [level for level in range(common[0], common[-1] + 1) if often[level]]
    playing = [
        move for move in np.flatnonzero(row.legal.any(axis=0)).tolist() if move != _SURRENDER
    ]
    worth, may_surrender = row.worth.copy(), row.legal[:, _SURRENDER]
    if may_surrender.any():
        first = worth[may_surrender].sum(axis=0)
        others = [move for move in playing if row.legal[may_surrender, move].all()]
        best_other = [VALUED[others[place]] for place in first[:, others].argmax(axis=1)]
        better = first[:, _SURRENDER] - first[:, others].max(axis=1)
        if level := _start_of_gain(better, levels):
            yield Crossing(level, Action.SURRENDER, best_other[level - 1])
        elif level := _start_of_gain(-better, levels):
            yield Crossing(level, best_other[level], Action.SURRENDER)
        if not may_surrender.all():
            worth[np.ix_(may_surrender, better > 0)] = 0

    def gain(move: int, over: int) -> Floats:
        """By level, on the hands that may make both moves."""
        both: Floats = worth[row.legal[:, move] & row.legal[:, over]].sum(axis=0)
        return both[:, move] - both[:, over]

    best = np.full(len(often), playing[0])
    for move in playing[1:]:
        best = np.where(np.choose(best, [gain(move, m) for m in range(move)]) > 0, move, best)
    for below, above in pairwise(dict.fromkeys(best[levels].tolist())):
        if level := _start_of_gain(gain(above, below), levels):
            yield Crossing(level, VALUED[above], VALUED[below])


def _start_of_gain(gain: Floats, levels: list[int]) -> int | None:
    """The level from which it is positive, whatever noise there is near that."""
    from_here_up = np.cumsum(gain[levels][::-1])[::-1]
    at = int(from_here_up.argmax())
    return levels[at] if at and from_here_up[at] > 0 else None
