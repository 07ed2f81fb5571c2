"""The choice between the analyzer's two sets of kernels, which give the same values."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol

import numpy as np

from cutcard.analysis.automaton import MOVES
from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import HandGraph
from cutcard.analysis.payoffs import Payoffs, Showdown
from cutcard.analysis.ranks import Bools, Floats, Ints
from cutcard.libraries import is_installed

OTHER, PAIRED = range(2)  # a split hand's second card
NO_RANK = -1
MOST_DRAWS = 36  # by one hand and the dealer together

_avoids_numba = ContextVar("avoids_numba", default=False)


class Policy(NamedTuple):
    """How each hand is played. Unless `chances` are given, its row is simply its move."""

    rows: Ints  # [hand]
    chances: Floats = np.eye(len(MOVES))  # [row, move]: of hitting and so on; the rest stands


class Kernels(Protocol):
    """`shoe` is what is left once the upcard is out, with the player's cards still in it."""

    def reachable(self, graph: HandGraph, shoe: Ints, starts: Ints) -> Bools:
        """The hands that this shoe can make from these."""

    def standing_values(
        self, graph: HandGraph, endings: Endings, showdown: Showdown, shoe: Ints, wanted: Bools
    ) -> Floats:
        """What each wanted hand is worth above the floor, a dealer blackjack's shift aside."""

    def move_values(
        self, graph: HandGraph, payoffs: Payoffs, shoe: Ints, hole_rank: int, wanted: Bools,
        standing: Floats, states: Ints, legal: Bools, policy: Policy, choose: bool,
    ) -> Floats:  # fmt: skip
        """[move, hand], with later moves by `policy`. `choose` fills that in as the best."""

    def play_split_hand(
        self, graph: HandGraph, payoffs: Payoffs, shoe: Ints, hole_rank: int, pair: int,
        policies: tuple[Policy, Policy], terms: Floats,
    ) -> Floats:  # fmt: skip
        """The ways to end on each hand, as [OTHER or PAIRED, SINGLE or DOUBLED, hand].

        Its payoffs go into `terms`: [OTHER or PAIRED, pair cards drawn, all cards drawn]. A term
        counts the ways to draw every card but the pair's, so that one set of terms serves however
        many pair cards the other hands take.
        """

    def add_showdown(
        self, graph: HandGraph, endings: Endings, showdown: Showdown, shoe: Ints, pair: int,
        ways: Floats, terms: Floats,
    ) -> None:  # fmt: skip
        """Add to `terms` what the dealer's total pays those hands."""


def kernels() -> Kernels:
    return _load("numpy" if _avoids_numba.get() or not is_installed("numba") else "numba")


@cache
def _load(library: str) -> Kernels:
    return import_module(f"cutcard.analysis.{library}_kernels")


@contextmanager
def using_numpy_kernels(is_wanted: bool = True) -> Iterator[None]:
    """Makes this thread use the NumPy kernels, as while Numba's are being compiled."""
    token = _avoids_numba.set(is_wanted)
    try:
        yield
    finally:
        _avoids_numba.reset(token)
