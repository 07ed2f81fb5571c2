"""The analyzer's kernels in plain NumPy. `backend.Kernels` says what each works out.

Hands are numbered by size, so each pass takes all the hands of one size at once.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DOUBLE, DOUBLED, HIT, MOVES, SINGLE, STAND, SURRENDER
from cutcard.analysis.backend import MOST_DRAWS, NO_RANK, OTHER, PAIRED, Policy
from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import HandGraph
from cutcard.analysis.payoffs import SURRENDERED, Payoffs, Showdown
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
    graph: HandGraph, endings: Endings, showdown: Showdown, shoe: Ints, wanted: Bools
) -> Floats:
    values, hands = np.zeros(len(wanted)), showdown.order[wanted[showdown.order]]
    groups = _group(endings, NO_RANK)
    sums = _sum_endings(graph, groups, showdown, shoe, hands, NO_RANK)
    left = shoe.sum() - graph.size[hands] - np.arange(groups.size.max())[:, None]
    ways = np.cumprod(np.maximum(left, 1.0), axis=0)  # to draw any so many cards
    values[hands] = (sums / ways[groups.size - 1]).sum(axis=0)
    values[hands] += showdown.above_floor[showdown.states[hands]]
    return values


def move_values(
    graph: HandGraph,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    wanted: Bools,
    standing: Floats,
    states: Ints,
    legal: Bools,
    policy: Policy,
    choose: bool,
) -> Floats:
    each_card = 1 / np.maximum(shoe.sum() - graph.size, 1)
    blackjack = _holes_left(graph, shoe, hole_rank, slice(None)) * each_card
    floors = payoffs.floor[:, None] + blackjack * payoffs.floor_shift[:, None]
    ended = np.vstack([standing, payoffs.surrender]) + blackjack * payoffs.blackjack_shift
    worth = np.zeros((len(wanted), len(MOVES)))  # above the floor
    worth[:, STAND], worth[:, SURRENDER] = ended[SINGLE], ended[SURRENDERED]
    worth[:, DOUBLE] = floors[DOUBLED] - floors[SINGLE]
    # With one more value, 0, for NO_HAND.
    doubled, playing_on = np.append(ended[DOUBLED] * wanted, 0), np.zeros(len(wanted) + 1)
    for hands in reversed(list(_by_size(graph, wanted))):
        larger, chances = graph.after[hands], (shoe - graph.copies[hands]) * each_card[hands, None]
        worth[hands, HIT] = np.einsum("hr,hr->h", chances, playing_on[larger])
        worth[hands, DOUBLE] += np.einsum("hr,hr->h", chances, doubled[larger])
        own = worth[hands]
        if choose:
            policy.rows[hands] = np.where(legal[states[hands]], own, -np.inf).argmax(axis=1)
        gains = np.einsum("hm,hm->h", policy.chances[policy.rows[hands]], own - own[:, STAND, None])
        playing_on[hands] = own[:, STAND] + gains
    values: Floats = (floors[SINGLE] + worth.T) * wanted
    return values


def play_split_hand(
    graph: HandGraph,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    pair: int,
    policies: tuple[Policy, Policy],
    terms: Floats,
) -> Floats:
    ways = np.zeros((2, 2, len(graph.size) + 1))  # the last stands for NO_HAND
    is_pair = np.arange(RANKS) == pair
    seconds = np.stack([~is_pair, is_pair]) * _ways(graph, shoe, pair, np.array([pair]))
    ways[:, SINGLE, graph.after[pair]] = seconds
    for start, end in pairwise(_first_of_each_size(graph)[1:]):
        if not len(hands := start + np.flatnonzero(ways[:, SINGLE, start:end].any(axis=0))):
            break
        moves = ways[:, SINGLE, hands, None] * [chances[rows[hands]] for rows, chances in policies]
        for second, (move, stake) in product((OTHER, PAIRED), ((HIT, SINGLE), (DOUBLE, DOUBLED))):
            if len(taking := np.flatnonzero(moves[second, :, move])):
                onwards = moves[second, taking, move, None] * _ways(
                    graph, shoe, pair, hands[taking]
                )
                np.add.at(ways[second, stake], graph.after[hands[taking]], onwards)
        ways[:, SINGLE, hands] -= moves[..., HIT:].sum(axis=2)
        double, surrender = moves[..., DOUBLE], moves[..., SURRENDER]
        if double.any() or surrender.any():
            won = double * np.diff(payoffs.floor) + surrender * payoffs.surrender[hands]
            shift = double * np.diff(payoffs.floor_shift)
            shift += surrender * payoffs.blackjack_shift[SURRENDERED, hands]
            _add_payoffs(graph, shoe, hole_rank, pair, hands, won, shift, terms)
    floor, floor_shift = seconds * payoffs.floor[SINGLE], seconds * payoffs.floor_shift[SINGLE]
    _add_payoffs(graph, shoe, hole_rank, pair, graph.after[pair], floor, floor_shift, terms)
    hands = np.flatnonzero(ways[..., :-1].any(axis=(0, 1)))
    shift = (ways[..., hands] * payoffs.blackjack_shift[:SURRENDERED, hands]).sum(axis=1)
    _add_payoffs(graph, shoe, hole_rank, pair, hands, 0 * shift, shift, terms)
    return ways[..., :-1]


def add_showdown(
    graph: HandGraph,
    endings: Endings,
    showdown: Showdown,
    shoe: Ints,
    pair: int,
    ways: Floats,
    terms: Floats,
) -> None:
    paid, groups = (ways * showdown.times).sum(axis=1), _group(endings, pair)
    hands = showdown.order[paid.any(axis=0)[showdown.order]]
    paid, pairs, drawn = paid[:, hands], graph.copies[hands, pair] - 1, graph.size[hands] - 1
    _add(terms, paid * showdown.above_floor[showdown.states[hands]], pairs, drawn)
    sums = _sum_endings(graph, groups, showdown, shoe, hands, pair)
    _add(terms, paid[:, None] * sums, groups.pairs[:, None] + pairs, groups.size[:, None] + drawn)


def _add_payoffs(
    graph: HandGraph, shoe: Ints, hole_rank: int, pair: int, hands: Ints,
    won: Floats, blackjack_shift: Floats, terms: Floats,
) -> None:  # fmt: skip
    pairs, drawn = graph.copies[hands, pair] - 1, graph.size[hands] - 1
    _add(terms, won, pairs, drawn)
    if hole_rank != NO_RANK:
        holes = 1 if hole_rank == pair else _holes_left(graph, shoe, hole_rank, hands)
        _add(terms, blackjack_shift * holes, pairs + (hole_rank == pair), drawn + 1)


def _add(terms: Floats, values: Floats, pairs: Ints, drawn: Ints) -> None:
    """`values` is [OTHER or PAIRED, ...], and the two others are [...]."""
    cells = (pairs * MOST_DRAWS + drawn).ravel()
    for second in (OTHER, PAIRED):
        terms[second].flat += np.bincount(cells, values[second].ravel(), MOST_DRAWS**2)


def _sum_endings(
    graph: HandGraph, groups: Grouped, showdown: Showdown, shoe: Ints, hands: Ints, pair: int
) -> Floats:
    """[group, hand]: the ways to draw those endings, times what they shift the hand's value by."""
    endings, sums = groups.endings, np.zeros((len(groups.starts), len(hands)))
    shifts = showdown.total_shift[showdown.states[hands]].T[groups.total]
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
    """The number of the first hand of each size, and last the number of hands."""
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
