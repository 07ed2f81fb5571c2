"""The sets of cards that the dealer can have drawn, and still have to draw again.

The chance of such a draw depends only on its cards: it is the number of orders in which the dealer
may take them, times the ways to take them from the shoe. Every hand ends with one card more.
"""

from collections import Counter
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from cutcard.analysis.dealer_states import DealerStates
from cutcard.analysis.hand_graph import Multiset
from cutcard.analysis.ranks import NO_RANK, RANKS, Bytes, Floats, Positions

NOTHING = 0  # the number before each upcard's first draw, which has no cards


class Draws(NamedTuple):
    """Those of each upcard lie together, by size. The upcard is not among their cards."""

    first: Positions  # [upcard], and last the number of draws
    states: Annotated[Bytes, "upcard, place"]  # that its draws have
    state_count: Bytes  # [upcard]
    state: Bytes  # [draw], as are the next four
    orders: Floats
    size: Bytes
    before: Positions  # the draw that this one is one card more than
    rank: Bytes  # of that card
    copies_before: Annotated[Floats, "pair or none, draw"]  # of that rank, unless it is the pair's
    copies: Annotated[Bytes, "draw, rank or none"]
    # For a split: each upcard's draws by size and then by their copies of the pair's rank, and
    # where each run of those that are alike in both ends.
    in_order: Annotated[Positions, "pair or none, place"]
    run_end: Annotated[Positions, "pair or none, place"]


def draws_for(dealer: DealerStates) -> Draws:
    onwards = (
        tuple((rank, larger) for rank, larger in enumerate(after) if dealer.draws[larger])
        for after in dealer.after.tolist()
    )
    return _draws(tuple(onwards))


@lru_cache  # most rules have the same dealer
def _draws(onwards: tuple[tuple[tuple[int, int], ...], ...]) -> Draws:
    """`onwards` has, by state, each rank that makes a state which draws on, and that state."""
    numbers: dict[tuple[int, Multiset], int] = {}
    rows = [(0, 0, 0, 0, NOTHING, NO_RANK, 0)]
    copies: list[list[int]] = [[0] * (RANKS + 1)]
    for upcard in range(RANKS):
        states: dict[Multiset, int] = {(): upcard}
        drawing = Counter[Multiset]({(): 1})
        while drawing:
            earlier, drawing = drawing, Counter()
            for cards, orders in earlier.items():
                before, last = _one_fewer(upcard, cards, numbers)
                numbers[upcard, cards] = len(rows)
                gone = max(cards.count(last) - 1, 0)
                rows.append((upcard, states[cards], orders, len(cards), before, last, gone))
                copies.append([*map(cards.count, range(RANKS + 1))])
                for rank, state in onwards[states[cards]]:
                    states[larger := tuple(sorted((*cards, rank)))] = state
                    drawing[larger] += orders
    return _tabulated(np.array(rows).T, np.array(copies, np.uint8), len(onwards))


def _one_fewer(
    upcard: int, cards: Multiset, numbers: dict[tuple[int, Multiset], int]
) -> tuple[int, int]:
    """An earlier draw, and the rank that it lacks."""
    for place in reversed(range(len(cards))):
        if before := numbers.get((upcard, cards[:place] + cards[place + 1 :])):
            return before, cards[place]
    return NOTHING, NO_RANK


def _tabulated(columns: np.ndarray, copies: Bytes, states: int) -> Draws:
    upcard, state, orders, size, before, rank, gone = columns
    has_state = np.zeros((RANKS, states), np.bool_)
    has_state[upcard[1:], state[1:]] = True
    keys = ((upcard + 1) * 256 + size) * 256 + copies.T
    keys[:, NOTHING] = 0
    in_order = np.argsort(keys, axis=1, kind="stable")
    run_end = [np.searchsorted(own, own, side="right") for own in np.sort(keys, axis=1)]
    return Draws(
        first=(1 + np.searchsorted(upcard[1:], range(RANKS + 1))).astype(np.uint16),
        states=np.argsort(~has_state, axis=1, kind="stable").astype(np.uint8),
        state_count=has_state.sum(axis=1).astype(np.uint8),
        state=state.astype(np.uint8),
        orders=orders.astype(float),
        size=size.astype(np.uint8),
        before=before.astype(np.uint16),
        rank=rank.astype(np.uint8),
        copies_before=1.0 * gone * (rank != np.arange(RANKS + 1)[:, None]),
        copies=copies,
        in_order=np.ascontiguousarray(in_order, np.uint16),
        run_end=np.array(run_end, np.uint16),
    )
