"""The part of the analyzer's kernels that values a split, in the way that splits.py describes.

One hand is played out into *terms*: by its second card, the pair cards drawn and all cards drawn.
A term counts the ways to draw every card but the pair's, so that one set of terms serves however
many pair cards the other hands take.
"""

import numpy as np

from cutcard.analysis.automaton import (
    DOUBLE,
    DOUBLED,
    FROM_SPLIT,
    HIT,
    SINGLE,
    SPLIT_ACE,
    SURRENDER,
)
from cutcard.analysis.dealer_sums import add_to_a_block, close_blocks, sum_endings
from cutcard.analysis.kernel_tables import MOST_DRAWS, Policy, Scratch, Tables
from cutcard.analysis.payoffs import SURRENDERED
from cutcard.analysis.ranks import ACES, NO_RANK, RANKS, Floats, Ints
from cutcard.analysis.splits import OTHER, PAIRED, POWERS
from cutcard.kernels.kernel import inlined


@inlined
def split_value(
    tables: Tables, scratch: Scratch, shoe: Ints, upcard: int, pair: int, most_hands: int,
    policy: Policy, place: int,
) -> float:  # fmt: skip
    origin = SPLIT_ACE if pair == ACES else FROM_SPLIT
    queued = at = blocks = 0
    for rank in range(RANKS):
        second, hand = PAIRED if rank == pair else OTHER, tables.graph.after[pair, rank]
        queued = _reach(
            scratch, queued, hand, second, SINGLE, _ways(tables, shoe, pair, pair, rank)
        )
    close_blocks(tables, scratch)
    while at < queued:
        hand, at = scratch.queue[at], at + 1
        for second in range(PAIRED + 1):
            if scratch.reached[hand, second, SINGLE] + scratch.reached[hand, second, DOUBLED]:
                row = policy.rows[place, origin, hand] + second * policy.when_paired
                chances = policy.chances[row]
                queued = _play(
                    tables, scratch, shoe, upcard, pair, origin, hand, second, chances, queued
                )
        for stake in range(DOUBLED + 1):
            kind = tables.showdown.kinds[origin, stake, hand]
            if kind and scratch.reached[hand, OTHER, stake] + scratch.reached[hand, PAIRED, stake]:
                blocks = add_to_a_block(scratch, blocks, kind, hand, stake)
    for block in range(blocks):
        _add_showdown(
            tables, scratch, pair, block, sum_endings(tables, scratch, shoe, upcard, block, pair)
        )
    for at in range(queued):
        hand = scratch.queue[at]
        scratch.is_queued[hand] = False
        for second in range(PAIRED + 1):
            scratch.reached[hand, second, SINGLE] = scratch.reached[hand, second, DOUBLED] = 0
    return _take_terms(scratch, tables.hands_played[most_hands], shoe[pair] - 2)


@inlined
def count_each_way(cards: int, chances: Floats) -> None:
    """By how many are drawn from so many cards, the chance of any one way to draw them."""
    ways = 1.0
    for drawn in range(len(chances)):
        chances[drawn] = 1 / ways if drawn <= cards else 0
        ways *= max(cards - drawn, 1)


@inlined
def _play(
    tables: Tables, scratch: Scratch, shoe: Ints, upcard: int, pair: int, origin: int, hand: int,
    second: int, chances: Floats, queued: int,
) -> int:  # fmt: skip
    """Makes the hand's move, and adds all but the dealer's total to the terms. What is left in
    `reached` is how many times over its shifts are paid. Gives the length of the queue."""
    graph, payoffs, reached = tables.graph, tables.split_payoffs, scratch.reached
    ways, doubled = reached[hand, second, SINGLE], reached[hand, second, DOUBLED]
    hit, double, surrender = ways * chances[HIT], ways * chances[DOUBLE], ways * chances[SURRENDER]
    for rank in range(np.int64(graph.takes[hand]) if hit + double else 0):
        cards, larger = _ways(tables, shoe, pair, hand, rank), graph.after[hand, rank]
        queued = _reach(scratch, queued, larger, second, SINGLE, hit * cards)
        queued = _reach(scratch, queued, larger, second, DOUBLED, double * cards)
    stood = ways - hit - double - surrender
    reached[hand, second, SINGLE] = stood + doubled * tables.showdown.doubling[origin, hand]

    # The floor is counted with the second card, and is traded for a lower one by a double.
    staked, above = (ways if graph.size[hand] == 2 else 0) - double, tables.showdown.above_floor
    won = staked * payoffs.floor[SINGLE] + double * payoffs.floor[DOUBLED]
    won += stood * above[origin, SINGLE, hand] + doubled * above[origin, DOUBLED, hand]
    cell = _cell_of(tables, pair, hand)
    scratch.terms[second, cell] += won + surrender * payoffs.surrender[origin, hand]
    hole = tables.hole_rank[upcard]
    if hole != NO_RANK:
        shifts = payoffs.blackjack_shift
        shift = staked * payoffs.floor_shift[SINGLE] + double * payoffs.floor_shift[DOUBLED]
        shift += stood * shifts[origin, SINGLE, hand] + doubled * shifts[origin, DOUBLED, hand]
        shift += surrender * shifts[origin, SURRENDERED, hand]
        with_the_hole = cell + np.uint64(1 + MOST_DRAWS * (hole == pair))
        scratch.terms[second, with_the_hole] += shift * _ways(tables, shoe, pair, hand, hole)
    return queued


@inlined
def _reach(scratch: Scratch, queued: int, hand: int, second: int, stake: int, ways: float) -> int:
    if not ways:
        return queued
    scratch.reached[hand, second, stake] += ways
    is_new, scratch.is_queued[hand] = not scratch.is_queued[hand], True
    scratch.queue[np.uint64(queued)] = hand
    return queued + is_new


@inlined
def _add_showdown(tables: Tables, scratch: Scratch, pair: int, block: int, sums: int) -> None:
    for lane in range(np.int64(scratch.filled[block])):
        hand, stake = scratch.hands[block, lane], scratch.stakes[block, lane]
        cell = _cell_of(tables, pair, hand)
        for second in range(PAIRED + 1):
            times = scratch.reached[hand, second, stake]
            for each in range(sums if times else 0):
                scratch.terms[second, cell + scratch.cells[each]] += (
                    times * scratch.sums[each, lane]
                )


@inlined
def _take_terms(scratch: Scratch, hands_played: Floats, pair_cards: int) -> float:
    """The split's value. It leaves the terms at 0, for the next."""
    ways, value = 1.0, 0.0
    for drawn in range(len(scratch.pair_ways)):
        scratch.pair_ways[drawn] = ways
        ways *= max(pair_cards - drawn, 0)
    for second in range(PAIRED + 1):
        for pairs in range(MOST_DRAWS):
            for drawn in range(pairs, MOST_DRAWS):
                term = scratch.terms[second, pairs * MOST_DRAWS + drawn]
                if term:
                    scratch.terms[second, pairs * MOST_DRAWS + drawn] = weight = 0.0
                    for power in range(POWERS):
                        chance = (
                            scratch.pair_ways[pairs + power] * scratch.each_way[0, drawn + power]
                        )
                        weight += hands_played[second, power] * chance
                    value += term * weight
    return value


@inlined
def _cell_of(tables: Tables, pair: int, hand: int) -> np.uint64:
    """Its first card was not drawn."""
    return np.uint64(
        (tables.graph.copies[hand, pair] - 1) * MOST_DRAWS + tables.graph.size[hand] - 1
    )


@inlined
def _ways(tables: Tables, shoe: Ints, pair: int, hand: int, rank: int) -> float:
    """To draw this rank to a split hand. Those for a pair card are counted later."""
    return 1.0 if rank == pair else float(shoe[rank] - tables.graph.copies[hand, rank])
