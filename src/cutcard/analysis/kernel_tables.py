"""What the analyzer's kernels read, and the space that they work in."""

import threading
from typing import Annotated, NamedTuple

import numpy as np

from cutcard.analysis.automaton import DOUBLED_FREE, MOVES
from cutcard.analysis.dealer_draws import Draws
from cutcard.analysis.hand_graph import PackedGraph
from cutcard.analysis.payoffs import Payoffs, Showdown
from cutcard.analysis.ranks import RANKS, Bools, Bytes, Floats, Ints, Positions
from cutcard.analysis.splits import POWERS
from cutcard.kernels.vectors import WIDTH

MOST_DRAWS = 36  # by one hand and the dealer together
MOST_KINDS = MOST_STATES = 256
MOST_STAKES = DOUBLED_FREE + 1

_by_thread = threading.local()

Vectors = Annotated[Floats, "place, lane"]


class Tables(NamedTuple):
    graph: PackedGraph
    draws: Draws
    showdown: Showdown
    payoffs: Payoffs
    split_payoffs: Payoffs  # under OBO its hands lose no bet, as the split loses one for them all
    legal: Annotated[Bytes, "upcard, origin, hand"]  # a bit for each move
    may_rescue: Annotated[Bools, "upcard, hand"]
    doubles_to: Annotated[Bytes, "origin, hand"]  # the stake
    hole_rank: Bytes  # [upcard]: that would make blackjack
    hands_played: Annotated[Floats, "pattern, which hand, second card, power"]


class Policy(NamedTuple):
    """How each hand is played. Unless `chances` are given, its row is simply its move."""

    rows: Annotated[Positions, "upcard, origin, hand"]
    # The rows of doubled hands, where they may be rescued.
    doubled_rows: Annotated[Positions, "upcard, hand"] = np.zeros((0, 0), np.uint16)
    chances: Annotated[Floats, "row, move"] = np.eye(len(MOVES))  # the rest of the chance stands
    when_paired: int = 0  # is added to the row of a split hand whose second card is a pair card


class Scratch(NamedTuple):
    """A block is some hands of one kind, each in a lane of a vector."""

    open_block: Ints  # [kind]
    kinds: Bytes  # [block]
    filled: Bytes  # [block]
    hands: Annotated[Positions, "block, lane"]
    stakes: Annotated[Bytes, "block, lane"]
    left: Vectors  # by rank
    last_card: Vectors  # by the dealer's state
    ways: Vectors  # by draw
    sums: Vectors
    cells: Positions  # of each sum: the pair cards drawn times MOST_DRAWS, plus all the cards drawn
    each_way: Annotated[Floats, "hand's size, cards drawn"]  # the chance of drawing them in one way
    playing_on: Annotated[Floats, "hand, stake"]  # above the floor
    queue: Positions  # the hands that a split reaches
    is_queued: Bools
    reached: Annotated[Floats, "hand, second card, stake"]
    terms: Annotated[Floats, "second card, cell"]
    by_power: Annotated[Floats, "second card, power"]
    pair_ways: Floats  # [cards drawn]


def scratch_for(tables: Tables) -> Scratch:
    """This thread's own, so ask for it at each call of a kernel."""
    sizes, own = (len(tables.graph.size), len(tables.draws.size)), vars(_by_thread)
    if (key := str(sizes)) not in own:
        own[key] = _scratch(*sizes)
    scratch: Scratch = own[key]
    return scratch


def _scratch(hands: int, draws: int) -> Scratch:
    blocks = MOST_STAKES * hands // WIDTH + MOST_KINDS
    return Scratch(
        open_block=np.zeros(MOST_KINDS, np.int64),
        kinds=np.zeros(blocks, np.uint8),
        filled=np.zeros(blocks, np.uint8),
        hands=np.zeros((blocks, WIDTH), np.uint16),
        stakes=np.zeros((blocks, WIDTH), np.uint8),
        left=_vectors(RANKS + 1),
        last_card=_vectors(MOST_STATES),
        ways=_vectors(draws),
        sums=_vectors(MOST_DRAWS**2 // 2),
        cells=np.zeros(MOST_DRAWS**2 // 2, np.uint16),
        each_way=np.zeros((MOST_DRAWS, MOST_DRAWS + POWERS)),
        playing_on=np.zeros((hands, MOST_STAKES)),
        queue=np.zeros(hands, np.uint16),
        is_queued=np.zeros(hands, np.bool_),
        reached=np.zeros((hands, 2, MOST_STAKES)),
        terms=np.zeros((2, MOST_DRAWS**2)),
        by_power=np.zeros((2, POWERS)),
        pair_ways=np.zeros(MOST_DRAWS + POWERS),
    )


def _vectors(count: int) -> Floats:
    """Each on one line of the processor's cache."""
    spare = np.zeros((count + 1) * WIDTH)
    start = -spare.__array_interface__["data"][0] // spare.itemsize % WIDTH
    return spare[start : start + count * WIDTH].reshape(count, WIDTH)
