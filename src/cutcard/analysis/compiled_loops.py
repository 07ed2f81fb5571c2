"""The analyzer's kernels for Numba, one upcard at a time.

`shoe` is what is left once the upcard is out, with the player's cards still in it.
"""

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.compiling import inlined, kernel
from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import NO_HAND, HandGraph
from cutcard.analysis.loops import DOUBLE, HIT, MOST_DRAWS, NO_RANK, OTHER, PAIRED, STAND
from cutcard.analysis.payoffs import DOUBLED, SINGLE, Payoffs
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints

LANES = 64  # hands worked on at once; the loops over them are the ones that vectorise


@kernel
def reachable(graph: HandGraph, shoe: Ints, starts: Ints) -> Bools:
    """The hands that this shoe can make from these."""
    found = np.zeros(len(graph.size), np.bool_)
    for hand in starts:
        found[hand] = True
    for hand in range(len(found)):
        if found[hand]:
            for rank in range(RANKS):
                if graph.after[hand, rank] == NO_HAND:
                    break  # and so for every higher card
                if graph.copies[hand, rank] < shoe[rank]:
                    found[graph.after[hand, rank]] = True
    return found


@kernel
def standing_values(
    graph: HandGraph, endings: Endings, payoffs: Payoffs, shoe: Ints, wanted: Bools
) -> Floats:
    """What standing on each wanted hand is worth above the floor, blackjack's shift aside."""
    values, cards = np.zeros(len(wanted)), shoe.sum()
    hands, longest = _in_order(payoffs.order, wanted), endings.size.max()
    products = np.empty((len(endings.part_rank), LANES))
    sums = np.empty((1, longest + 1, LANES))
    for first in range(0, len(hands), LANES):
        block = hands[first : first + LANES]
        _sum_endings(graph, endings, payoffs, shoe, block, NO_RANK, products, sums)
        for lane, hand in enumerate(block):
            # Horner's rule divides the sum for k draws by the ways to draw any k cards.
            left, value = cards - graph.size[hand], 0.0
            for draws in range(min(longest, left), 0, -1):
                value = (value + sums[0, draws, lane]) / (left - draws + 1)
            values[hand] = value + payoffs.above_floor[graph.kind[hand]]
    return values


@kernel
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
    """[move, hand]. Later, a hand hits with the chance in `hits`; `choose` fills in the best."""
    values, cards = np.zeros((3, len(wanted))), shoe.sum()
    playing_on, doubled = np.zeros(len(wanted)), np.zeros(len(wanted))
    for hand in range(len(wanted) - 1, -1, -1):
        if not wanted[hand]:
            continue
        each_card = 1 / max(cards - graph.size[hand], 1)
        blackjack = _holes_left(graph, shoe, hole_rank, hand) * each_card
        shifts, kind = payoffs.blackjack_shift, graph.kind[hand]
        stand = standing[hand] + blackjack * shifts[SINGLE, kind]
        doubled[hand] = 2 * standing[hand] + blackjack * shifts[DOUBLED, kind]
        hit = double = 0.0
        for rank in range(RANKS):
            larger = graph.after[hand, rank]
            if larger == NO_HAND:
                break
            chance = (shoe[rank] - graph.copies[hand, rank]) * each_card
            hit += chance * playing_on[larger]
            double += chance * doubled[larger]
        if choose:
            hits[hand] = hit > stand
        playing_on[hand] = hits[hand] * hit + (1 - hits[hand]) * stand
        floor = blackjack * payoffs.floor_shift[SINGLE] - 1
        values[STAND, hand], values[HIT, hand] = floor + stand, floor + hit
        values[DOUBLE, hand] = blackjack * payoffs.floor_shift[DOUBLED] - 2 + double
    return values


@kernel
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
    """One split hand's value, as terms [OTHER or PAIRED, pair cards drawn, all cards drawn].

    A term counts the ways to draw every card but the pair's, so that one set of terms serves
    however many pair cards the other hands take.
    """
    terms = np.zeros((2, MOST_DRAWS, MOST_DRAWS))
    staked = _play_split_hand(graph, payoffs, shoe, hole_rank, pair, first_moves, hits, terms)
    hands = _in_order(payoffs.order, staked[OTHER] + staked[PAIRED] > 0)
    products = np.empty((len(endings.part_rank), LANES))
    sums = np.empty((endings.copies[:, pair].max() + 1, endings.size.max() + 1, LANES))
    slots = _slots_in_use(endings, pair, sums)
    for first in range(0, len(hands), LANES):
        block = hands[first : first + LANES]
        _sum_endings(graph, endings, payoffs, shoe, block, pair, products, sums)
        for lane, hand in enumerate(block):
            sums[0, 0, lane] = payoffs.above_floor[graph.kind[hand]]
            # Unsigned, as a signed index is checked for counting from the end.
            pairs, drawn = np.uint64(graph.copies[hand, pair] - 1), np.uint64(graph.size[hand] - 1)
            for second in (OTHER, PAIRED):
                ways = staked[second, hand]
                for slot in range(len(slots) if ways > 0 else 0):
                    more, draws = slots[slot, 0], slots[slot, 1]
                    terms[second, pairs + more, drawn + draws] += ways * sums[more, draws, lane]
    return terms


@kernel
def _play_split_hand(
    graph: HandGraph,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    pair: int,
    first_moves: Ints,
    hits: Floats,
    terms: Floats,
) -> Floats:
    """The ways to end on each hand, times the stake. Floors and blackjacks go into `terms`."""
    hands = len(graph.size)
    staked = np.zeros((2, hands))
    for second in (OTHER, PAIRED):
        arriving = np.zeros((2, hands))  # [SINGLE or DOUBLED, hand]
        for rank in range(RANKS):
            if (rank == pair) != (second == PAIRED):
                continue
            hand, ways = graph.after[pair, rank], _ways(graph, shoe, pair, pair, rank)
            stake = DOUBLED if first_moves[rank] == DOUBLE else SINGLE
            terms[second, graph.copies[hand, pair] - 1, 1] -= ways * (stake + 1)
            shift = ways * payoffs.floor_shift[stake]
            _add_blackjack(graph, shoe, hole_rank, pair, hand, shift, terms[second])
            if first_moves[rank] == STAND:
                arriving[SINGLE, hand] = ways
            else:
                _take_a_card(graph, shoe, pair, hand, ways, arriving[stake])
        for hand in range(hands):
            single, doubled = arriving[SINGLE, hand], arriving[DOUBLED, hand]
            if single + doubled == 0:
                continue
            hitting = single * hits[second, hand]
            if hitting > 0 and graph.size[hand] > 2:
                _take_a_card(graph, shoe, pair, hand, hitting, arriving[SINGLE])
                single -= hitting
            if single + doubled > 0:
                staked[second, hand] = single + 2 * doubled
                shifts, kind = payoffs.blackjack_shift, graph.kind[hand]
                shift = single * shifts[SINGLE, kind] + doubled * shifts[DOUBLED, kind]
                _add_blackjack(graph, shoe, hole_rank, pair, hand, shift, terms[second])
    return staked


@kernel
def _sum_endings(
    graph: HandGraph,
    endings: Endings,
    payoffs: Payoffs,
    shoe: Ints,
    block: Ints,
    pair: int,
    products: Floats,
    sums: Floats,
) -> None:
    """Fill sums[pair cards drawn, all cards drawn, lane] with the endings' ways times shifts."""
    totals = payoffs.total_shift.shape[1]
    left, shifts = np.zeros((RANKS, LANES)), np.zeros((totals, LANES))
    matters, lowest = np.zeros(totals, np.bool_), endings.total[0]
    for lane, hand in enumerate(block):
        for rank in range(RANKS):
            left[rank, lane] = 1 if rank == pair else shoe[rank] - graph.copies[hand, rank]
        for total in range(lowest, totals):
            shifts[total, lane] = payoffs.total_shift[graph.kind[hand], total]
            matters[total] |= shifts[total, lane] != 0

    products[0] = 1
    for part in range(1, len(products)):
        before, rank = np.uint64(endings.part_before[part]), endings.part_rank[part]
        gone = 0.0 if rank == pair else endings.part_copies_before[part]
        for lane in range(LANES):
            products[part, lane] = products[before, lane] * (left[rank, lane] - gone)

    sums[:] = 0
    for ending, total in enumerate(endings.total):
        if matters[total]:
            low, high = endings.low_part[ending], endings.high_part[ending]
            pairs = 0 if pair == NO_RANK else endings.copies[ending, pair]
            orders, draws = endings.orders[ending], endings.size[ending]
            for lane in range(LANES):
                ways = orders * products[low, lane] * products[high, lane]
                sums[pairs, draws, lane] += ways * shifts[total, lane]


@kernel
def _slots_in_use(endings: Endings, pair: int, sums: Floats) -> NDArray[np.uint64]:
    """The (pair cards, cards) that some ending draws, with (0, 0) for a bust."""
    used, slots, found = (
        np.zeros(sums.shape[:2], np.bool_),
        np.zeros((sums.size // LANES, 2), np.uint64),
        1,
    )
    for ending, draws in enumerate(endings.size):
        pairs = endings.copies[ending, pair]
        if not used[pairs, draws]:
            used[pairs, draws] = True
            slots[found, 0], slots[found, 1] = pairs, draws
            found += 1
    return slots[:found]


@inlined
def _in_order(order: Ints, wanted: Bools) -> Ints:
    hands, found = np.empty_like(order), 0
    for hand in order:
        hands[found] = hand
        found += wanted[hand]
    return hands[:found]


@inlined
def _ways(graph: HandGraph, shoe: Ints, pair: int, hand: int, rank: int) -> float:
    """To draw this rank to a split hand. Those for a pair card are counted later."""
    return 1.0 if rank == pair else float(shoe[rank] - graph.copies[hand, rank])


@inlined
def _take_a_card(
    graph: HandGraph, shoe: Ints, pair: int, hand: int, ways: float, arriving: Floats
) -> None:
    for rank in range(RANKS):
        if graph.after[hand, rank] == NO_HAND:
            break
        arriving[graph.after[hand, rank]] += ways * _ways(graph, shoe, pair, hand, rank)


@inlined
def _holes_left(graph: HandGraph, shoe: Ints, hole_rank: int, hand: int) -> float:
    """The cards that would give the dealer blackjack."""
    return 0.0 if hole_rank == NO_RANK else float(shoe[hole_rank] - graph.copies[hand, hole_rank])


@inlined
def _add_blackjack(
    graph: HandGraph, shoe: Ints, hole_rank: int, pair: int, hand: int, shift: float, terms: Floats
) -> None:
    if hole_rank != NO_RANK:
        pairs = graph.copies[hand, pair] - 1 + (hole_rank == pair)
        terms[pairs, graph.size[hand]] += shift * _ways(graph, shoe, pair, hand, hole_rank)
