"""The analyzer's kernels in plain NumPy. `compiled_loops` says what each works out.

Hands are numbered by size, so each pass takes all the hands of one size at once.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import HandGraph
from cutcard.analysis.loops import DOUBLE, HIT, MOST_DRAWS, NO_RANK, OTHER, PAIRED, STAND
from cutcard.analysis.payoffs import DOUBLED, SINGLE, Payoffs
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints

HANDS_AT_ONCE = 96  # so that a block's products stay in the processor's cache


class Grouped(NamedTuple):
    """Endings in order of their total, their pair cards and their size."""

    endings: Endings  # kept, so that its id stays its own
    low_part: Ints
    high_part: Ints
    orders: Floats  # [ending, 1]
    starts: Ints  # of each group
    total: Ints  # [group], as are these two
    pairs: Ints
    size: Ints
    parts_by_size: list[Ints]


_grouped: dict[tuple[int, int], Grouped] = {}


def reachable(graph: HandGraph, shoe: Ints, starts: Ints) -> Bools:
    found = np.zeros(len(graph.size) + 1, np.bool_)  # the last stands for NO_HAND
    found[starts] = True
    for hands in _by_size(graph, found):
        found[graph.after[hands][graph.copies[hands] < shoe]] = True
    return found[:-1]


def standing_values(
    graph: HandGraph, endings: Endings, payoffs: Payoffs, shoe: Ints, wanted: Bools
) -> Floats:
    values, hands = np.zeros(len(wanted)), payoffs.order[wanted[payoffs.order]]
    groups = _group(endings, NO_RANK)
    sums = _sum_endings(graph, groups, payoffs, shoe, hands, NO_RANK)
    left = shoe.sum() - graph.size[hands] - np.arange(groups.size.max())[:, None]
    ways = np.cumprod(np.maximum(left, 1.0), axis=0)  # to draw any so many cards
    values[hands] = (sums / ways[groups.size - 1]).sum(axis=0)
    values[hands] += payoffs.above_floor[graph.kind[hands]]
    return values


def move_values(
    graph: HandGraph,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    wanted: Bools,
    standing: Floats,
    hits: Floats,
    choose: bool,
) -> Floats:
    each_card = 1 / np.maximum(shoe.sum() - graph.size, 1)
    blackjack = _holes_left(graph, shoe, hole_rank, slice(None)) * each_card
    stand = standing + blackjack * payoffs.blackjack_shift[SINGLE, graph.kind]
    # With one more value, 0, for NO_HAND.
    doubled = np.append(
        (2 * standing + blackjack * payoffs.blackjack_shift[DOUBLED, graph.kind]) * wanted, 0
    )
    playing_on, hit, double = np.zeros(len(doubled)), np.zeros(len(wanted)), np.zeros(len(wanted))
    for hands in reversed(list(_by_size(graph, wanted))):
        larger, chances = graph.after[hands], (shoe - graph.copies[hands]) * each_card[hands, None]
        hit[hands] = np.einsum("hr,hr->h", chances, playing_on[larger])
        double[hands] = np.einsum("hr,hr->h", chances, doubled[larger])
        if choose:
            hits[hands] = hit[hands] > stand[hands]
        playing_on[hands] = hits[hands] * hit[hands] + (1 - hits[hands]) * stand[hands]
    floor = blackjack * payoffs.floor_shift[SINGLE] - 1
    values = np.zeros((3, len(wanted)))
    values[STAND], values[HIT] = floor + stand, floor + hit
    values[DOUBLE] = blackjack * payoffs.floor_shift[DOUBLED] - 2 + double
    return values * wanted


def split_hand_terms(
    graph: HandGraph,
    endings: Endings,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    pair: int,
    first_moves: Ints,
    hits: Floats,
) -> Floats:
    terms = np.zeros((2, MOST_DRAWS, MOST_DRAWS))

    def add(ways: Floats, pairs: Ints, drawn: Ints) -> None:
        """`ways` is [OTHER or PAIRED, ...], and the two others are [...]."""
        cells = (pairs * MOST_DRAWS + drawn).ravel()
        for second in (OTHER, PAIRED):
            terms[second].flat += np.bincount(cells, ways[second].ravel(), MOST_DRAWS**2)

    def add_blackjack(shifts: Floats, hands: Ints) -> None:
        if hole_rank != NO_RANK:
            holes = 1 if hole_rank == pair else _holes_left(graph, shoe, hole_rank, hands)
            add(
                shifts * holes,
                graph.copies[hands, pair] - 1 + (hole_rank == pair),
                graph.size[hands],
            )

    openings, stakes = graph.after[pair], np.where(first_moves == DOUBLE, DOUBLED, SINGLE)
    is_pair = np.arange(RANKS) == pair
    opening_ways = np.stack([~is_pair, is_pair]) * _ways(graph, shoe, pair, np.array([pair]))
    add(-opening_ways * (stakes + 1), is_pair.astype(np.int64), np.ones(RANKS, np.int64))
    add_blackjack(opening_ways * payoffs.floor_shift[stakes], openings)

    single, doubled = _play_split_hand(graph, shoe, pair, first_moves, hits, opening_ways)
    staked = single + 2 * doubled
    hands = payoffs.order[staked.any(axis=0)[payoffs.order]]
    shifts = payoffs.blackjack_shift[:, graph.kind[hands]]
    add_blackjack(single[:, hands] * shifts[SINGLE] + doubled[:, hands] * shifts[DOUBLED], hands)

    groups, staked = _group(endings, pair), staked[:, hands]
    pairs, drawn = graph.copies[hands, pair] - 1, graph.size[hands] - 1
    add(staked * payoffs.above_floor[graph.kind[hands]], pairs, drawn)
    sums = _sum_endings(graph, groups, payoffs, shoe, hands, pair)
    add(staked[:, None] * sums, groups.pairs[:, None] + pairs, groups.size[:, None] + drawn)
    return terms


def _play_split_hand(
    graph: HandGraph, shoe: Ints, pair: int, first_moves: Ints, hits: Floats, opening_ways: Floats
) -> Floats:
    """The ways to end on each hand, as [SINGLE or DOUBLED, OTHER or PAIRED, hand]."""
    arriving = np.zeros((2, 2, len(graph.size) + 1))  # the last stands for NO_HAND

    def take_a_card(stake: int, hands: Ints, ways: Floats) -> None:
        onwards = ways[:, :, None] * _ways(graph, shoe, pair, hands)
        for second in (OTHER, PAIRED):
            np.add.at(arriving[stake, second], graph.after[hands], onwards[second])

    openings = graph.after[pair]
    arriving[SINGLE][:, openings] = opening_ways * (first_moves == STAND)
    take_a_card(SINGLE, openings, opening_ways * (first_moves == HIT))
    take_a_card(DOUBLED, openings, opening_ways * (first_moves == DOUBLE))
    for start, end in pairwise(_first_of_each_size(graph)[2:]):
        hitting = arriving[SINGLE, :, start:end] * hits[:, start:end]
        if not len(goes_on := np.flatnonzero((hitting > 0).any(axis=0))):
            break
        take_a_card(SINGLE, start + goes_on, hitting[:, goes_on])
        arriving[SINGLE][:, start + goes_on] -= hitting[:, goes_on]
    return arriving[:, :, :-1]


def _sum_endings(
    graph: HandGraph, groups: Grouped, payoffs: Payoffs, shoe: Ints, hands: Ints, pair: int
) -> Floats:
    """[group, hand]: the ways to draw those endings, times what they shift the hand's value by."""
    endings, sums = groups.endings, np.zeros((len(groups.starts), len(hands)))
    shifts = payoffs.total_shift[graph.kind[hands]].T[groups.total]
    is_pair = endings.part_rank == pair
    for first in range(0, len(hands), HANDS_AT_ONCE):
        block = slice(first, first + HANDS_AT_ONCE)
        if not len(matter := np.flatnonzero(shifts[:, block].any(axis=1))):
            continue
        left = (shoe - graph.copies[hands[block]]).T.astype(float)
        products = left[endings.part_rank] - endings.part_copies_before[:, None]
        products[is_pair] = products[0] = 1
        for parts in groups.parts_by_size:
            products[parts] *= products[endings.part_before[parts]]
        # Low totals change nothing for a hand that beats them.
        start = groups.starts[matter[0]]
        ways = products.take(groups.low_part[start:], axis=0)
        ways *= products.take(groups.high_part[start:], axis=0)
        ways *= groups.orders[start:]
        sums[matter[0] :, block] = np.add.reduceat(ways, groups.starts[matter[0] :] - start)
    weighted: Floats = sums * shifts
    return weighted


def _group(endings: Endings, pair: int) -> Grouped:
    if (id(endings), pair) not in _grouped:
        pairs = np.zeros_like(endings.size) if pair == NO_RANK else endings.copies[:, pair]
        keys = np.stack([endings.total, pairs, endings.size], axis=1)
        order = np.lexsort(keys.T[::-1])
        starts = np.flatnonzero(np.diff(keys[order], axis=0, prepend=-1).any(axis=1))
        total, pairs, size = keys[order[starts]].T
        depths = [0]
        for before in endings.part_before[1:].tolist():
            depths.append(depths[before] + 1)
        parts = [np.flatnonzero(np.equal(depths, n)) for n in range(2, max(depths) + 1)]
        _grouped[id(endings), pair] = Grouped(
            endings, endings.low_part[order], endings.high_part[order],
            endings.orders[order, None], starts, total, pairs, size, parts,
        )  # fmt: skip
    return _grouped[id(endings), pair]


def _first_of_each_size(graph: HandGraph) -> list[int]:
    """From one card, and ending with the number of hands."""
    firsts: list[int] = np.searchsorted(graph.size, np.arange(1, graph.size[-1] + 2)).tolist()
    return firsts


def _by_size(graph: HandGraph, chosen: Bools) -> Iterator[Ints]:
    """`chosen` is read as each size comes, so it may be added to on the way."""
    for start, end in pairwise(_first_of_each_size(graph)):
        if len(hands := np.flatnonzero(chosen[start:end])):
            yield start + hands


def _ways(graph: HandGraph, shoe: Ints, pair: int, hands: Ints) -> Floats:
    """[hand, rank]: to draw it to a split hand. Those for a pair card are counted later."""
    ways: Floats = (shoe - graph.copies[hands]).astype(float)
    ways[:, pair] = 1
    return ways


def _holes_left(graph: HandGraph, shoe: Ints, hole_rank: int, hands: Ints | slice) -> Ints:
    left: Ints = shoe[hole_rank] - graph.copies[hands, hole_rank]
    return left * (hole_rank != NO_RANK)
