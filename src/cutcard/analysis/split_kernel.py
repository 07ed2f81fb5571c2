"""The part of the analyzer's kernels that values a split, in the way that splits.py describes.

One hand is played out into *terms*: by its second card, the pair cards drawn and all cards drawn.
A term counts the ways to draw every card but the pair's, so that one set of terms serves however
many pair cards the other hands take.
"""

import numpy as np

from cutcard.analysis.automaton import (
    DOUBLE,
    DOUBLED,
    DOUBLED_FREE,
    HIT,
    SINGLE,
    SURRENDER,
)
from cutcard.analysis.dealer_sums import add_to_a_block, close_blocks, sum_endings
from cutcard.analysis.kernel_tables import MOST_DRAWS, MOST_STAKES, Policy, Scratch, Tables
from cutcard.analysis.ranks import NO_RANK, RANKS, Floats, Ints
from cutcard.analysis.splits import OTHER, PAIRED, POWERS
from cutcard.kernels.kernel import inlined


@inlined
def sum_split_hand(
    tables: Tables, scratch: Scratch, shoe: Ints, upcard: int, pair: int, origin: int,
    policy: Policy, place: int,
) -> None:  # fmt: skip
    """Fills `by_power` with one hand's value, times each power of P."""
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
            reached, offset = scratch.reached[hand, second], second * policy.when_paired
            if reached[SINGLE] + reached[DOUBLED] + reached[DOUBLED_FREE]:
                chances, rescue = policy.chances[policy.rows[place, origin, hand] + offset], 0.0
                if len(policy.doubled_rows):
                    rescue = policy.chances[policy.doubled_rows[place, hand] + offset, SURRENDER]
                queued = _play(
                    tables, scratch, shoe, upcard, pair, origin, hand, second, chances, rescue,
                    queued,
                )  # fmt: skip
        for stake in range(MOST_STAKES):
            is_reached = scratch.reached[hand, OTHER, stake] + scratch.reached[hand, PAIRED, stake]
            kind = tables.showdown.kinds[origin, stake, hand] if is_reached else 0
            if kind:
                blocks = add_to_a_block(scratch, blocks, kind, hand, stake)
    for block in range(blocks):
        _add_showdown(
            tables, scratch, pair, block, sum_endings(tables, scratch, shoe, upcard, block, pair)
        )
    for at in range(queued):
        hand = scratch.queue[at]
        scratch.is_queued[hand] = False
        for second in range(PAIRED + 1):
            for stake in range(MOST_STAKES):
                scratch.reached[hand, second, stake] = 0
    _take_terms(scratch, shoe[pair] - 2)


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
    second: int, chances: Floats, rescue: float, queued: int,
) -> int:  # fmt: skip
    """Makes the hand's move, and adds all but the dealer's total to the terms. What is left in
    `reached` is how many times over its shifts are paid. Gives the length of the queue."""
    graph, payoffs, reached = tables.graph, tables.split_payoffs, scratch.reached[hand, second]
    ways, to, hole = reached[SINGLE], tables.doubles_to[origin, hand], tables.hole_rank[upcard]
    hit, double = ways * chances[HIT], ways * chances[DOUBLE]
    for rank in range(np.int64(graph.takes[hand]) if hit + double else 0):
        cards, larger = _ways(tables, shoe, pair, hand, rank), graph.after[hand, rank]
        queued = _reach(scratch, queued, larger, second, SINGLE, hit * cards)
        queued = _reach(scratch, queued, larger, second, to, double * cards)
    reached[SINGLE] = ways - hit - double

    # The floor is counted with the second card, and is traded for another by a double.
    staked = (ways if graph.size[hand] == 2 else 0) - double
    won = staked * payoffs.floor[origin, SINGLE] + double * payoffs.floor[origin, to]
    shift = staked * payoffs.floor_shift[origin, SINGLE] + double * payoffs.floor_shift[origin, to]
    for stake in range(MOST_STAKES):
        if not reached[stake]:
            continue
        given_up = ways * chances[SURRENDER] if stake == SINGLE else reached[stake] * rescue
        reached[stake] = stood = reached[stake] - given_up
        won += stood * tables.showdown.above_floor[origin, stake, hand]
        if hole != NO_RANK:
            shift += stood * payoffs.blackjack_shift[origin, stake, hand]
        if given_up:
            won += given_up * payoffs.surrender[origin, stake, hand]
            shift += given_up * payoffs.surrender_shift[origin, stake, hand]
        if stake != SINGLE:
            reached[SINGLE] += stood * tables.showdown.doubling[origin, stake, hand]
    cell = _cell_of(tables, pair, hand)
    scratch.terms[second, cell] += won
    if hole != NO_RANK:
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
def _take_terms(scratch: Scratch, pair_cards: int) -> None:
    """Sums them into `by_power`, and leaves them at 0 for the next."""
    ways = 1.0
    for drawn in range(len(scratch.pair_ways)):
        scratch.pair_ways[drawn] = ways
        ways *= max(pair_cards - drawn, 0)
    for second in range(PAIRED + 1):
        for power in range(POWERS):
            scratch.by_power[second, power] = 0
        for pairs in range(MOST_DRAWS):
            for drawn in range(pairs, MOST_DRAWS):
                term = scratch.terms[second, pairs * MOST_DRAWS + drawn]
                if not term:
                    continue
                scratch.terms[second, pairs * MOST_DRAWS + drawn] = 0
                for power in range(POWERS):
                    chance = scratch.pair_ways[pairs + power] * scratch.each_way[0, drawn + power]
                    scratch.by_power[second, power] += term * chance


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
