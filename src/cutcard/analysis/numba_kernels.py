"""The analyzer's kernels for Numba. `backend.Kernels` says what each works out."""

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import DOUBLE, DOUBLED, HIT, MOVES, SINGLE, STAND, SURRENDER
from cutcard.analysis.backend import NO_RANK, OTHER, PAIRED, Policy
from cutcard.analysis.dealer_endings import Endings
from cutcard.analysis.hand_graph import NO_HAND, HandGraph
from cutcard.analysis.payoffs import SURRENDERED, Payoffs, Showdown
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints
from cutcard.kernels.compiling import inlined, kernel

LANES = 64  # hands worked on at once; the loops over them are the ones that vectorise


@kernel
def reachable(graph: HandGraph, shoe: Ints, starts: Ints) -> Bools:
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
    graph: HandGraph, endings: Endings, showdown: Showdown, shoe: Ints, wanted: Bools
) -> Floats:
    values, cards = np.zeros(len(wanted)), shoe.sum()
    hands, longest = _in_order(showdown.order, wanted), endings.size.max()
    products = np.empty((len(endings.part_rank), LANES))
    sums = np.empty((1, longest + 1, LANES))
    for first in range(0, len(hands), LANES):
        block = hands[first : first + LANES]
        _sum_endings(graph, endings, showdown, shoe, block, NO_RANK, products, sums)
        for lane, hand in enumerate(block):
            # Horner's rule divides the sum for k draws by the ways to draw any k cards.
            left, value = cards - graph.size[hand], 0.0
            for draws in range(min(longest, left), 0, -1):
                value = (value + sums[0, draws, lane]) / (left - draws + 1)
            values[hand] = value + showdown.above_floor[showdown.states[hand]]
    return values


@kernel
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
    values, cards = np.zeros((len(MOVES), len(wanted))), shoe.sum()
    playing_on, doubled = np.zeros(len(wanted)), np.zeros(len(wanted))  # above their floors
    shifts = payoffs.blackjack_shift
    for hand in range(len(wanted) - 1, -1, -1):
        if not wanted[hand]:
            continue
        each_card = 1 / max(cards - graph.size[hand], 1)
        blackjack = _holes_left(graph, shoe, hole_rank, hand) * each_card
        floor = payoffs.floor[SINGLE] + blackjack * payoffs.floor_shift[SINGLE]
        doubled[hand] = standing[DOUBLED, hand] + blackjack * shifts[DOUBLED, hand]
        stand = standing[SINGLE, hand] + blackjack * shifts[SINGLE, hand]
        surrender = payoffs.surrender[hand] + blackjack * shifts[SURRENDERED, hand]
        hit, double = 0.0, payoffs.floor[DOUBLED] + blackjack * payoffs.floor_shift[DOUBLED] - floor
        for rank in range(RANKS):
            larger = graph.after[hand, rank]
            if larger == NO_HAND:
                break
            chance = (shoe[rank] - graph.copies[hand, rank]) * each_card
            hit += chance * playing_on[larger]
            double += chance * doubled[larger]
        best, most, value = STAND, stand, stand
        for move, worth in ((HIT, hit), (DOUBLE, double), (SURRENDER, surrender)):
            values[move, hand] = floor + worth
            value += policy.chances[policy.rows[hand], move] * (worth - stand)
            if worth > most and legal[states[hand], move]:
                best, most = move, worth
        values[STAND, hand], playing_on[hand] = floor + stand, most if choose else value
        if choose:
            policy.rows[hand] = best
    return values


@kernel
def play_split_hand(
    graph: HandGraph,
    payoffs: Payoffs,
    shoe: Ints,
    hole_rank: int,
    pair: int,
    policies: tuple[Policy, Policy],
    terms: Floats,
) -> Floats:
    all_ways, shifts = np.zeros((2, 2, len(graph.size))), payoffs.blackjack_shift
    floor, floor_shift = payoffs.floor, payoffs.floor_shift
    for second in (OTHER, PAIRED):
        single, doubled = all_ways[second, SINGLE], all_ways[second, DOUBLED]
        policy, own_terms = policies[second], terms[second]
        for rank in range(RANKS):
            if (rank == pair) == (second == PAIRED):
                single[graph.after[pair, rank]] = _ways(graph, shoe, pair, pair, rank)
        for hand in range(len(single)):
            ways = single[hand]
            if ways + doubled[hand] == 0:
                continue
            row = policy.rows[hand]
            hit, double = ways * policy.chances[row, HIT], ways * policy.chances[row, DOUBLE]
            surrender = ways * policy.chances[row, SURRENDER]
            if hit:
                _take_a_card(graph, shoe, pair, hand, hit, single)
            if double:
                _take_a_card(graph, shoe, pair, hand, double, doubled)
            single[hand] = ways - hit - double - surrender
            # The floor is counted with the second card, and is traded for a lower one by a double.
            staked = (ways if graph.size[hand] == 2 else 0) - double
            won = staked * floor[SINGLE] + double * floor[DOUBLED]
            won += surrender * payoffs.surrender[hand]
            shift = staked * floor_shift[SINGLE] + double * floor_shift[DOUBLED]
            shift += single[hand] * shifts[SINGLE, hand] + doubled[hand] * shifts[DOUBLED, hand]
            shift += surrender * shifts[SURRENDERED, hand]
            pairs, drawn = graph.copies[hand, pair] - 1, graph.size[hand] - 1
            own_terms[pairs, drawn] += won
            if hole_rank != NO_RANK:
                holes = _ways(graph, shoe, pair, hand, hole_rank)
                own_terms[pairs + (hole_rank == pair), drawn + 1] += shift * holes
    return all_ways


@kernel
def add_showdown(
    graph: HandGraph,
    endings: Endings,
    showdown: Showdown,
    shoe: Ints,
    pair: int,
    ways: Floats,
    terms: Floats,
) -> None:
    paid, is_paid = np.empty((2, len(graph.size))), np.zeros(len(graph.size), np.bool_)
    for second in (OTHER, PAIRED):
        for hand in range(len(is_paid)):
            paid[second, hand] = (
                ways[second, SINGLE, hand] * showdown.times[SINGLE, hand]
                + ways[second, DOUBLED, hand] * showdown.times[DOUBLED, hand]
            )
            is_paid[hand] |= paid[second, hand] > 0
    hands, products = _in_order(showdown.order, is_paid), np.empty((len(endings.part_rank), LANES))
    sums = np.empty((endings.copies[:, pair].max() + 1, endings.size.max() + 1, LANES))
    slots = _slots_in_use(endings, pair, sums)
    for first in range(0, len(hands), LANES):
        block = hands[first : first + LANES]
        _sum_endings(graph, endings, showdown, shoe, block, pair, products, sums)
        for lane, hand in enumerate(block):
            sums[0, 0, lane] = showdown.above_floor[showdown.states[hand]]
            # Unsigned, as a signed index is checked for counting from the end.
            pairs, drawn = np.uint64(graph.copies[hand, pair] - 1), np.uint64(graph.size[hand] - 1)
            for second in (OTHER, PAIRED):
                times = paid[second, hand]
                for slot in range(len(slots) if times > 0 else 0):
                    more, draws = slots[slot, 0], slots[slot, 1]
                    terms[second, pairs + more, drawn + draws] += times * sums[more, draws, lane]


@kernel
def _sum_endings(
    graph: HandGraph,
    endings: Endings,
    showdown: Showdown,
    shoe: Ints,
    block: Ints,
    pair: int,
    products: Floats,
    sums: Floats,
) -> None:
    """Fill sums[pair cards drawn, all cards drawn, lane] with the endings' ways times shifts."""
    totals = showdown.total_shift.shape[1]
    left, shifts = np.zeros((RANKS, LANES)), np.zeros((totals, LANES))
    matters, lowest = np.zeros(totals, np.bool_), endings.total[0]
    for lane, hand in enumerate(block):
        for rank in range(RANKS):
            left[rank, lane] = 1 if rank == pair else shoe[rank] - graph.copies[hand, rank]
        for total in range(lowest, totals):
            shifts[total, lane] = showdown.total_shift[showdown.states[hand], total]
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
