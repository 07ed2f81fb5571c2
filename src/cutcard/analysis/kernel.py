"""The analyzer's kernels. Each works on several upcards, with a shoe for each that lacks that card
and still holds the player's. Values are reckoned above a floor: see payoffs.py."""

from typing import Annotated

import numpy as np

from cutcard.analysis.automaton import DOUBLE, DOUBLED, HIT, SINGLE, STAND, SURRENDER
from cutcard.analysis.dealer_sums import add_to_a_block, close_blocks, sum_endings
from cutcard.analysis.kernel_tables import MOST_STAKES, Policy, Scratch, Tables
from cutcard.analysis.ranks import NO_RANK, RANKS, Bools, Floats, Ints
from cutcard.analysis.split_kernel import count_each_way, sum_split_hand
from cutcard.analysis.splits import PAIRED, POWERS
from cutcard.kernels.arguments import Kept
from cutcard.kernels.kernel import inlined, kernel

TIE = 1e-13  # goes to the earlier move, whatever the rounding: a split's value can turn on which

Shoes = Annotated[Ints, "upcard, rank"]
Wanted = Annotated[Bools, "upcard, hand"]
StandValues = Annotated[Floats, "upcard, stake, hand"]


@kernel
def value_standing(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    origin: int,
    starts: Ints,
    wanted: Wanted,
    standing: StandValues,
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
            for stake in range(MOST_STAKES):  # a fixed number, so that the loop is unrolled
                if stake == len(values):
                    break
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
                for doubled in range(DOUBLED, MOST_STAKES):
                    if stake == SINGLE and doubled < len(values):
                        values[doubled, hand] += shift * showdown.doubling[origin, doubled, hand]


@kernel
def value_moves(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    origin: int,
    wanted: Wanted,
    standing: StandValues,
    policy: Policy,
    chooses: Ints,
    values: Annotated[Floats, "upcard, move, hand"],
    doubled_values: Annotated[Floats, "upcard, move, hand"],
) -> None:
    """Values the moves of as many hands as there is room for, with later ones by `policy`.

    It fills that in for each origin that it `chooses` for, with the best of the moves allowed.
    """
    graph, payoffs = tables.graph, tables.payoffs
    floors, floor_shifts = payoffs.floor[origin], payoffs.floor_shift[origin]
    shifts, surrender_shifts = payoffs.blackjack_shift[origin], payoffs.surrender_shift[origin]
    surrenders, playing_on = payoffs.surrender[origin], scratch.playing_on
    # Read once, as the compiler cannot tell that they never change.
    single_floor, single_shift = floors[SINGLE], floor_shifts[SINGLE]
    for place in range(len(upcards)):
        shoe, rows, legal = shoes[place], policy.rows[place], tables.legal[upcards[place]]
        cards, hole = _cards_in(shoe), tables.hole_rank[upcards[place]]
        holes = shoe[hole] if hole != NO_RANK else 0
        for smaller in range(len(graph.size)):
            hand = np.uint64(len(graph.size) - 1 - smaller)
            if not wanted[place, hand]:
                for stake in range(MOST_STAKES):
                    playing_on[hand, stake] = 0
                continue
            each_card = 1 / max(cards - graph.size[hand], 1)
            blackjack = (holes - graph.copies[hand, hole]) * each_card
            floor = single_floor + blackjack * single_shift
            stand = standing[place, SINGLE, hand] + blackjack * shifts[SINGLE, hand]
            surrender = surrenders[SINGLE, hand] + blackjack * surrender_shifts[SINGLE, hand]
            to = tables.doubles_to[origin, hand]
            hit, double = _after_a_card(tables, scratch, shoe, hand, to)
            hit *= each_card
            double = double * each_card + floors[to] + blackjack * floor_shifts[to] - floor
            if hand < values.shape[2]:
                values[place, STAND, hand], values[place, HIT, hand] = floor + stand, floor + hit
                values[place, DOUBLE, hand] = floor + double
                values[place, SURRENDER, hand] = floor + surrender
            for each in range(len(chooses)):
                own = np.uint64(chooses[each])
                rows[own, hand] = _best_move(legal[own, hand], stand, hit, double, surrender)
            row = rows[origin, hand]
            playing_on[hand, SINGLE] = stand + (
                policy.chances[row, HIT] * (hit - stand)
                + policy.chances[row, DOUBLE] * (double - stand)
                + policy.chances[row, SURRENDER] * (surrender - stand)
            )
            for stake in range(DOUBLED, MOST_STAKES):
                if stake < len(floors):
                    shift = blackjack * shifts[stake, hand]
                    playing_on[hand, stake] = standing[place, stake, hand] + shift
            if not len(policy.doubled_rows):
                continue
            floor = floors[DOUBLED] + blackjack * floor_shifts[DOUBLED]
            stand = playing_on[hand, DOUBLED]
            rescue = surrenders[DOUBLED, hand] + blackjack * surrender_shifts[DOUBLED, hand]
            if hand < doubled_values.shape[2]:
                doubled_values[place, STAND, hand] = floor + stand
                doubled_values[place, SURRENDER, hand] = floor + rescue
            if len(chooses) and tables.may_rescue[upcards[place], hand] and rescue > stand + TIE:
                policy.doubled_rows[place, hand] = SURRENDER
            chance = policy.chances[policy.doubled_rows[place, hand], SURRENDER]
            playing_on[hand, DOUBLED] += chance * (rescue - stand)


@kernel
def value_splits(
    tables: Kept[Tables],
    scratch: Kept[Scratch],
    shoes: Shoes,
    upcards: Ints,
    policy: Policy,
    origins: Annotated[Ints, "pair, which hand"],
    patterns: Annotated[Ints, "upcard, pair"],
    values: Annotated[Floats, "upcard, pair, which hand"],
) -> None:
    """Values the hands of each split whose pattern is not 0."""
    for place in range(len(upcards)):
        shoe, upcard = shoes[place], upcards[place]
        count_each_way(_cards_in(shoe) - 2, scratch.each_way[0])
        for pair in range(RANKS):
            pattern = patterns[place, pair]
            for which in range(values.shape[2] if pattern else 0):
                origin = origins[pair, which]
                if not which or origin != origins[pair, which - 1]:
                    sum_split_hand(tables, scratch, shoe, upcard, pair, origin, policy, place)
                for second in range(PAIRED + 1):
                    for power in range(POWERS):
                        hands = tables.hands_played[pattern, which, second, power]
                        values[place, pair, which] += hands * scratch.by_power[second, power]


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
    tables: Tables, scratch: Scratch, shoe: Ints, hand: np.uint64, stake: np.uint8
) -> tuple[float, float]:
    """Played on, and doubled: the value with each card of the shoe, added up."""
    hit = double = 0.0
    for rank in range(np.int64(tables.graph.takes[hand])):
        cards, larger = shoe[rank] - tables.graph.copies[hand, rank], tables.graph.after[hand, rank]
        hit += cards * scratch.playing_on[larger, SINGLE]
        double += cards * scratch.playing_on[larger, stake]
    return hit, double


@inlined
def _best_move(legal: int, stand: float, hit: float, double: float, surrender: float) -> int:
    best, most = STAND, stand
    if legal >> HIT & 1 and hit > most + TIE:
        best, most = HIT, hit
    if legal >> DOUBLE & 1 and double > most + TIE:
        best, most = DOUBLE, double
    return SURRENDER if legal >> SURRENDER & 1 and surrender > most + TIE else best
