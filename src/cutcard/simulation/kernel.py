"""The compiled game. It plays one round at each of many tables, a stage at a time.

A mispredicted branch costs as much as a card. So each stage runs over the set of tables that
need it, and the next set is built by arithmetic. Only splits and surrenders branch.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cutcard.analysis.compiling import bare_kernel, inlined_bare
from cutcard.simulation.automata import FIRST_SPLIT_STATE, SURRENDERED
from cutcard.simulation.lanes import Lane, Lanes, Scratch, shuffle, shuffle_one_more
from cutcard.simulation.lookups import (
    BY_THE_CHART,
    DOUBLE,
    INSURE,
    RESULTS,
    SECOND_CARD,
    SPLIT,
    STAND,
    SURRENDER,
    TENTHS,
    TOTAL,
    WORST_RESULT,
    Lookups,
)

SPARE_CARDS = 6  # shuffled behind the cut card; any more that a round needs come one by one
MOST_LANES, NOBODY = 64, np.uint64(0)  # a set of tables is the bits of one number

# The columns of a log, which a test reads to play the same rounds through the engine.
LOG_LANE, LOG_LEVEL, LOG_RESULT, LOG_FIRST_PLACE, LOG_SIZE, LOG_CARDS = range(6)


@bare_kernel
def play(
    t: Lookups,
    lanes: Lanes,
    scratch: Scratch,
    rounds: int,
    tally: NDArray[np.int64],
    log: NDArray[np.int16],
) -> None:
    """Add each round to tally[level, result - WORST_RESULT]."""
    for lane in lanes:
        lane.dealt = t.before_cut  # so that each starts with a shuffle
    for played in range(0, rounds, len(lanes)):
        in_use = lanes[: rounds - played]
        # The usual case is compiled again with its constants, which drops loops and checks.
        if t.seats == 1 and t.before_cut + SPARE_CARDS <= len(t.deck):
            _play_round(t, in_use, scratch, tally, 1, False)
        else:
            _play_round(t, in_use, scratch, tally, t.seats, True)
        for number in range(len(in_use) if len(log) else 0):
            _write_log(in_use[number], number, _result(t, in_use[number]), log[played + number])


@inlined_bare
def _play_round(
    t: Lookups,
    lanes: Lanes,
    scratch: Scratch,
    tally: NDArray[np.int64],
    seats: int,
    may_run_short: bool,
) -> None:
    for number in range(len(lanes)):
        _deal(t, lanes[number], scratch, seats, may_run_short)
    for seat in range(seats):
        _play_seat(t, lanes, seat, seat == seats - 1)
    _play_dealer(t, lanes)
    for number in range(len(lanes)):
        lane = lanes[number]
        scratch.cells[number] = lane.level * RESULTS + _result(t, lane) - WORST_RESULT
    for number in range(len(lanes)):  # by itself, as a store to a late address holds up loads
        tally.flat[scratch.cells[number]] += 1


@inlined_bare
def _deal(t: Lookups, lane: Lane, scratch: Scratch, seats: int, may_run_short: bool) -> None:
    if lane.dealt >= t.before_cut or lane.refills:
        lane.running, lane.refills = t.fresh_count, 0
        shuffle(lane, len(t.deck), min(t.before_cut + SPARE_CARDS, len(t.deck)), scratch)
        lane.dealt = lane.hidden = 1  # the burn card
    lane.round_start, lane.running_at_start = lane.dealt, lane.running
    lane.level, lane.needs, lane.insured = _level(t, lane), t.always_needs, 0
    for seat in range(seats):
        lane.pair[seat] = _draw(t, lane, may_run_short)
    lane.dealer = lane.upcard = _draw(t, lane, may_run_short)
    for seat in range(seats):
        lane.openings[seat] = t.after[lane.pair[seat], _draw(t, lane, may_run_short)]
    if t.has_hole_card:
        lane.hole = _draw_unseen(t, lane, may_run_short)
        lane.hidden += 1
        lane.dealer = t.dealer_after[lane.upcard, lane.hole]
    for seat in range(seats if t.has_offers else 0):
        answer = t.offers[_regime(t, lane, seat == seats - 1), lane.openings[seat], lane.upcard]
        lane.insured = answer == INSURE
        lane.openings[seat] = SURRENDERED if answer == SURRENDER else lane.openings[seat]


@inlined_bare
def _play_seat(t: Lookups, lanes: Lanes, seat: int, counts: bool) -> None:
    waiting = NOBODY
    for number in range(len(lanes)):
        lane, state = lanes[number], lanes[number].openings[seat]
        is_over = t.peeks & t.dealer_blackjack[lane.dealer]
        move = t.moves[_regime(t, lane, counts), state, lane.upcard] * (1 - is_over)
        lane.move, lane.states[0], lane.stakes[0], lane.hands = move, state, 1, 1
        waiting |= np.uint64(move != STAND) << np.uint64(number)
    while waiting:
        unserved, waiting = waiting, NOBODY
        while unserved:
            number, unserved = _take_first(unserved)
            lane = lanes[number]
            if lane.move >= SPLIT:
                _split_or_surrender(t, lane, seat, counts)
                continue
            state, doubled = t.after[lane.states[0], _draw(t, lane)], lane.move == DOUBLE
            move = t.moves[_regime(t, lane, counts), state, lane.upcard] * (1 - doubled)
            lane.move, lane.states[0], lane.stakes[0] = move, state, 1 + doubled
            waiting |= np.uint64(move != STAND) << np.uint64(number)
    for number in range(0 if counts else len(lanes)):  # the last seat's are added for the dealer
        lanes[number].needs |= t.needs[lanes[number].states[0]]


@inlined_bare
def _split_or_surrender(t: Lookups, lane: Lane, seat: int, counts: bool) -> None:
    if lane.move == SURRENDER:
        lane.states[0] = SURRENDERED
        return
    lane.hands, hand = 2, 0
    while hand < lane.hands:
        card = _draw(t, lane)
        state, move, stake = t.after[FIRST_SPLIT_STATE + lane.pair[seat], card], -1, 1
        while move != STAND and stake == 1:
            moves = t.moves if lane.hands < t.max_hands else t.moves_unsplit
            move = moves[_regime(t, lane, counts), state, lane.upcard]
            if move == SPLIT:
                lane.hands += 1
                state = np.uint16(FIRST_SPLIT_STATE + lane.pair[seat])
            if move != STAND:
                card = _draw(t, lane)
                state, stake = t.after[state, card], 1 + (move == DOUBLE)
        lane.states[hand], lane.stakes[hand] = state, stake
        lane.needs |= t.needs[state]
        hand += 1


@inlined_bare
def _play_dealer(t: Lookups, lanes: Lanes) -> None:
    waiting = NOBODY
    for number in range(len(lanes)):
        lane = lanes[number]
        needs = lane.needs | t.needs[lane.states[0]]
        if t.has_hole_card:
            lane.running += t.tags[lane.hole]
            lane.hidden -= 1
        elif needs & SECOND_CARD or lane.insured:
            lane.dealer = t.dealer_after[lane.dealer, _draw(t, lane)]
        waiting |= np.uint64(t.dealer_draws[lane.dealer] & (needs >= TOTAL)) << np.uint64(number)
    while waiting:
        unserved, waiting = waiting, NOBODY
        while unserved:
            number, unserved = _take_first(unserved)
            lane = lanes[number]
            lane.dealer = state = t.dealer_after[lane.dealer, _draw(t, lane)]
            waiting |= np.uint64(t.dealer_draws[state]) << np.uint64(number)


@inlined_bare
def _result(t: Lookups, lane: Lane) -> int:
    """The counter's, in tenths of the bet."""
    first = t.results[lane.states[0], lane.dealer] * np.int64(lane.stakes[0])
    if lane.hands + lane.insured + lane.refills + t.original_bets_only == 1:
        return int(first)  # one hand, and nothing else to reckon with
    won = lost = 0
    for hand in range(lane.hands):
        result = t.results[lane.states[hand], lane.dealer] * np.int64(lane.stakes[hand])
        won, lost = won + max(result, 0), lost + min(result, 0)
    blackjack = np.int64(t.dealer_blackjack[lane.dealer])
    if t.original_bets_only and blackjack:
        lost = max(lost, -TENTHS)
    insurance = np.int64(lane.insured) * (3 * blackjack - 1) * (TENTHS // 2)
    return int((won + lost + insurance) * (lane.refills < 2))


@inlined_bare
def _take_first(tables: np.uint64) -> tuple[int, np.uint64]:
    """The lowest number in a set of bits, and the set without it."""
    lowest = trailing_zeros(tables)  # type: ignore[call-arg, var-annotated]
    return lowest, tables & (tables - np.uint64(1))


@inlined_bare
def _level(t: Lookups, lane: Lane) -> int:
    return int(t.levels[np.uint32(len(t.deck) - lane.dealt + lane.hidden), lane.running])


@inlined_bare
def _regime(t: Lookups, lane: Lane, counts: bool) -> np.uint8:
    if t.has_indices and counts:
        return np.uint8(t.regimes[np.uint8(_level(t, lane))])
    return np.uint8(BY_THE_CHART)


@inlined_bare
def _draw(t: Lookups, lane: Lane, may_run_short: bool = True) -> np.uint8:
    card = _draw_unseen(t, lane, may_run_short)
    lane.running += t.tags[card]
    return card


@inlined_bare
def _draw_unseen(t: Lookups, lane: Lane, may_run_short: bool) -> np.uint8:
    if may_run_short and lane.dealt == lane.shuffled:
        shuffle_one_more(lane, len(t.deck), t.fresh_count)
    card: np.uint8 = lane.cards[lane.dealt]
    lane.dealt += 1
    return card


@bare_kernel
def _write_log(lane: Lane, number: int, result: int, row: NDArray[np.int16]) -> None:
    row[LOG_LANE], row[LOG_LEVEL], row[LOG_RESULT] = number, lane.level, result
    row[LOG_FIRST_PLACE], row[LOG_SIZE] = lane.round_start, lane.dealt - lane.round_start
    for place in range(row[LOG_SIZE]):
        row[LOG_CARDS + place] = lane.cards[lane.round_start + place]
