"""The seam between the analyzer and its two sets of kernels, which give the same values."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Protocol

from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import HandGraph
from cutcard.analysis.payoffs import Payoffs
from cutcard.analysis.ranks import Bools, Floats, Ints
from cutcard.engine.libraries import is_installed

STAND, HIT, DOUBLE = range(3)
OTHER, PAIRED = range(2)  # a split hand's second card
NO_RANK = -1
MOST_DRAWS = 36  # by one hand and the dealer together
COMPILED, PLAIN = "cutcard.analysis.compiled_loops", "cutcard.analysis.plain_loops"

_chosen: list[str] = []
_loaded = cache(import_module)


class Loops(Protocol):
    """`shoe` is what is left once the upcard is out, with the player's cards still in it."""

    def reachable(self, graph: HandGraph, shoe: Ints, starts: Ints) -> Bools: ...

    def standing_values(
        self, graph: HandGraph, endings: Endings, payoffs: Payoffs, shoe: Ints, wanted: Bools
    ) -> Floats: ...

    def move_values(
        self, graph: HandGraph, payoffs: Payoffs, shoe: Ints, hole_rank: int, wanted: Bools,
        standing: Floats, hits: Floats, choose: bool,
    ) -> Floats: ...  # fmt: skip

    def split_hand_terms(
        self, graph: HandGraph, endings: Endings, payoffs: Payoffs, shoe: Ints, hole_rank: int,
        pair: int, first_moves: Ints, hits: Floats,
    ) -> Floats: ...  # fmt: skip


def loops() -> Loops:
    if _chosen:
        return _loaded(_chosen[-1])
    return _loaded(COMPILED if is_installed("numba") else PLAIN)


@contextmanager
def using_plain_loops() -> Iterator[None]:
    """On every thread, as while Numba's are being compiled."""
    _chosen.append(PLAIN)
    try:
        yield
    finally:
        _chosen.pop()
