"""The analyzer's kernels. Each works on several upcards, with a shoe for each that lacks that card
and still holds the player's. Values are reckoned above a floor: see payoffs.py."""

from typing import Annotated

import numpy as np

from cutcard.analysis.automaton import DOUBLE, DOUBLED, HIT, SINGLE, STAND, SURRENDER
from cutcard.analysis.dealer_sums import add_to_a_block, close_blocks, sum_endings
from cutcard.analysis.kernel_tables import Policy, Scratch, Tables
from cutcard.analysis.payoffs import SURRENDERED
from cutcard.analysis.ranks import NO_RANK, RANKS, Bools, Floats, Ints
from cutcard.analysis.split_kernel import count_each_way, split_value
from cutcard.kernels.arguments import Kept
from cutcard.kernels.kernel import inlined, kernel

TIE = 1e-13  # goes to the earlier move, whatever the rounding: a split's value can turn on which

Shoes = Annotated[Ints, "upcard, rank"]
Wanted = Annotated[Bools, "upcard, hand"]
Standing = Annotated[Floats, "upcard, stake, hand"]


@kernel
def value_standing(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    origin: int,
    starts: Ints,
    wanted: Wanted,
    standing: Standing,
) -> None:
    """Marks each hand that can grow from `starts`, and gives what it is worth as it stands, a
    dealer blackjack's shift aside."""
    graph, showdown = tables.graph, tables.showdown
    for place in range(len(upcards)):
        shoe, found, values = shoes[place], wanted[place], standing[place]
        for start in range(len(starts)):
            found[starts[start]] = _can_deal(tables, shoe, starts[start])
        close_blocks(tables, scratch)
        blocks = 0
        for hand in range(len(found)):
            if not found[hand]:
                continue
            for rank in range(np.int64(graph.takes[hand])):
                found[graph.after[hand, rank]] |= graph.copies[hand, rank] < shoe[rank]
            for stake in range(DOUBLED + 1):
                values[stake, hand] = showdown.above_floor[origin, stake, hand]
                kind = showdown.kinds[origin, stake, hand]
                if kind:
                    blocks = add_to_a_block(scratch, blocks, kind, hand, stake)
        for size in range(np.int64(graph.size[len(found) - 1]) + 1):
            count_each_way(_cards_in(shoe) - size, scratch.each_way[size])
        for block in range(blocks):
            sums = sum_endings(tables, scratch, shoe, upcards[place], block, NO_RANK)
            for lane in range(np.int64(scratch.filled[block])):
                hand, stake, shift = scratch.hands[block, lane], scratch.stakes[block, lane], 0.0
                for each in range(sums):
                    shift += scratch.sums[each, lane] * scratch.each_way[graph.size[hand], each + 1]
                values[stake, hand] += shift
                if stake == SINGLE:
                    values[DOUBLED, hand] += shift * showdown.doubling[origin, hand]


@kernel
def value_moves(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    origin: int,
    wanted: Wanted,
    standing: Standing,
    policy: Policy,
    chooses: bool,
    values: Annotated[Floats, "upcard, move, hand"],
) -> None:
    """Values the moves of as many hands as `values` has room for, with later ones by `policy`.

    If it `chooses`, it fills that in: for each origin, the best of the moves that it allows.
    """
    graph, payoffs = tables.graph, tables.payoffs
    shifts, floors, floor_shifts = (
        payoffs.blackjack_shift[origin],
        payoffs.floor,
        payoffs.floor_shift,
    )
    for place in range(len(upcards)):
        shoe, rows, legal = shoes[place], policy.rows[place], tables.legal[upcards[place]]
        cards, hole = _cards_in(shoe), tables.hole_rank[upcards[place]]
        holes = shoe[hole] if hole != NO_RANK else 0
        for smaller in range(len(graph.size)):
            hand = np.uint64(len(graph.size) - 1 - smaller)
            scratch.playing_on[hand] = scratch.doubled[hand] = 0
            if not wanted[place, hand]:
                continue
            each_card = 1 / max(cards - graph.size[hand], 1)
            blackjack = (holes - graph.copies[hand, hole]) * each_card
            floor = floors[SINGLE] + blackjack * floor_shifts[SINGLE]
            stand = standing[place, SINGLE, hand] + blackjack * shifts[SINGLE, hand]
            surrender = payoffs.surrender[origin, hand] + blackjack * shifts[SURRENDERED, hand]
            hit, double = _after_a_card(tables, scratch, shoe, hand)
            hit *= each_card
            double = (
                double * each_card + floors[DOUBLED] + blackjack * floor_shifts[DOUBLED] - floor
            )
            if hand < values.shape[2]:
                values[place, STAND, hand], values[place, HIT, hand] = floor + stand, floor + hit
                values[place, DOUBLE, hand] = floor + double
                values[place, SURRENDER, hand] = floor + surrender
            for own in range(len(rows) if chooses else 0):
                rows[own, hand] = _best_move(legal[own, hand], stand, hit, double, surrender)
            row = rows[origin, hand]
            scratch.playing_on[hand] = stand + (
                policy.chances[row, HIT] * (hit - stand)
                + policy.chances[row, DOUBLE] * (double - stand)
                + policy.chances[row, SURRENDER] * (surrender - stand)
            )
            scratch.doubled[hand] = (
                standing[place, DOUBLED, hand] + blackjack * shifts[DOUBLED, hand]
            )


@kernel
def value_splits(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    policy: Policy,
    most_hands: Annotated[Ints, "upcard, pair"],
    values: Annotated[Floats, "upcard, pair"],
) -> None:
    """Values each split whose `most_hands` is not 0."""
    for place in range(len(upcards)):
        count_each_way(_cards_in(shoes[place]) - 2, scratch.each_way[0])
        for pair in range(RANKS):
            most = most_hands[place, pair]
            if most:
                shoe, upcard = shoes[place], upcards[place]
                values[place, pair] = split_value(
                    tables, scratch, shoe, upcard, pair, most, policy, place
                )


@inlined
def _cards_in(shoe: Ints) -> int:
    cards = 0
    for rank in range(RANKS):
        cards += shoe[rank]
    return cards


@inlined
def _can_deal(tables: Tables, shoe: Ints, hand: int) -> bool:
    short = 0
    for rank in range(RANKS):
        short += tables.graph.copies[hand, rank] > shoe[rank]
    return short == 0


@inlined
def _after_a_card(
    tables: Tables, scratch: Scratch, shoe: Ints, hand: np.uint64
) -> tuple[float, float]:
    """Played on, and doubled: the value with each card of the shoe, added up."""
    hit = double = 0.0
    for rank in range(np.int64(tables.graph.takes[hand])):
        cards, larger = shoe[rank] - tables.graph.copies[hand, rank], tables.graph.after[hand, rank]
        hit += cards * scratch.playing_on[larger]
        double += cards * scratch.doubled[larger]
    return hit, double


@inlined
def _best_move(legal: int, stand: float, hit: float, double: float, surrender: float) -> int:
    best, most = STAND, stand
    if legal >> HIT & 1 and hit > most + TIE:
        best, most = HIT, hit
    if legal >> DOUBLE & 1 and double > most + TIE:
        best, most = DOUBLE, double
    return SURRENDER if legal >> SURRENDER & 1 and surrender > most + TIE else best
