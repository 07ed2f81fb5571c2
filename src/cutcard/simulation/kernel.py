"""The compiled game. It plays one round at each of many tables, a stage at a time.

A mispredicted branch costs as much as a card. So each stage runs over the set of tables that
need it, and the next set is built by arithmetic. Only splits and surrenders branch.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cutcard.analysis.compiling import bare_kernel, inlined_bare
from cutcard.simulation.automata import FIRST_SPLIT_STATE, SURRENDERED
from cutcard.simulation.lanes import Lane, Lanes, Numbers, Scratch, shuffle, shuffle_one_more
from cutcard.simulation.levels import WALKED, WATCHED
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
LOG_LANE, LOG_ROW, LOG_RESULT, LOG_FIRST_PLACE, LOG_SIZE, LOG_CARDS = range(6)


@bare_kernel
def play(
    t: Lookups,
    lanes: Lanes,
    scratch: Scratch,
    rounds: int,
    tally: NDArray[np.int64],
    log: NDArray[np.int16],
) -> None:
    """Add each round to tally[row, result - WORST_RESULT]."""
    for lane in lanes:
        lane.dealt = t.before_cut  # so that each starts with a shuffle
    for played in range(0, rounds, len(lanes)):
        in_use = lanes[: rounds - played]
        # The usual case is compiled again with its constants, which drops loops and checks.
        if t.seats == 1 and not t.comes_and_goes and t.before_cut + SPARE_CARDS <= len(t.deck):
            _play_round(t, in_use, scratch, tally, 1, False)
        else:
            _play_round(t, in_use, scratch, tally, t.seats, True)
        for number in range(len(in_use) if len(log) else 0):
            lane = in_use[number]
            _write_log(lane, number, _result(t, lane, t.seats), log[played + number])


@inlined_bare
def _play_round(
    t: Lookups,
    lanes: Lanes,
    scratch: Scratch,
    tally: NDArray[np.int64],
    seats: int,
    is_unusual: bool,
) -> None:
    for number in range(len(lanes)):
        _place_bet(t, lanes[number], scratch, seats, is_unusual)
        _deal(t, lanes[number], seats, is_unusual)
    for seat in range(seats):
        _play_seat(t, lanes, seat, seats)
    _play_dealer(t, lanes)
    for number in range(len(lanes)):
        lane = lanes[number]
        scratch.cells[number] = lane.row * RESULTS + _result(t, lane, seats) - WORST_RESULT
    for number in range(len(lanes)):  # by itself, as a store to a late address holds up loads
        tally.flat[scratch.cells[number]] += 1


@inlined_bare
def _place_bet(t: Lookups, lane: Lane, scratch: Scratch, seats: int, is_unusual: bool) -> None:
    """A round that is watched, or that passes during a walk, is dealt to someone else."""
    comes_and_goes = is_unusual and t.comes_and_goes
    if comes_and_goes and _is_off_to_a_fresh_shoe(t, lane):
        lane.dealt = t.before_cut
    if _needs_a_shuffle(t, lane):
        lane.running, lane.refills, lane.entered = t.fresh_count, 0, 0
        shuffle(lane, len(t.deck), min(t.before_cut + SPARE_CARDS, len(t.deck)), scratch)
        lane.dealt = lane.hidden = 1  # the burn card
    lane.row = level = _level(t, lane)
    if comes_and_goes:
        lane.entered |= level >= t.enter_level
        lane.row = WALKED if lane.walking else level if lane.entered else WATCHED + level
    if seats > 1:
        lane.first_own = seats - (t.hands_bet[level] if lane.row < WATCHED else 1)


@inlined_bare
def _is_off_to_a_fresh_shoe(t: Lookups, lane: Lane) -> bool:
    if lane.walking:
        lane.walking -= 1
    elif _needs_a_shuffle(t, lane) or _level(t, lane) > t.leave_level:
        return False
    else:
        lane.walking = t.walk
    return not lane.walking


@inlined_bare
def _needs_a_shuffle(t: Lookups, lane: Lane) -> bool:
    return bool(lane.dealt >= t.before_cut or lane.refills)


@inlined_bare
def _deal(t: Lookups, lane: Lane, seats: int, may_run_short: bool) -> None:
    lane.round_start, lane.running_at_start = lane.dealt, lane.running
    lane.needs, lane.insured = t.always_needs, 0
    for seat in range(seats):
        if _is_taken(t, lane, seat, seats):
            lane.pair[seat] = _draw(t, lane, may_run_short)
    lane.dealer = lane.upcard = _draw(t, lane, may_run_short)
    for seat in range(seats):
        if _is_taken(t, lane, seat, seats):
            lane.openings[seat] = t.after[lane.pair[seat], _draw(t, lane, may_run_short)]
    if t.has_hole_card:
        lane.hole = _draw_unseen(t, lane, may_run_short)
        lane.hidden += 1
        lane.dealer = t.dealer_after[lane.upcard, lane.hole]
    for seat in range(seats if t.has_offers else 0):
        if _is_taken(t, lane, seat, seats):
            regime = _regime(t, lane, _is_the_counters(t, seat, seats))
            answer = t.offers[regime, lane.openings[seat], lane.upcard]
            lane.insured += answer == INSURE
            lane.openings[seat] = SURRENDERED if answer == SURRENDER else lane.openings[seat]


@inlined_bare
def _is_the_counters(t: Lookups, seat: int, seats: int) -> bool:
    return seat == seats - 1 or seat >= t.others


@inlined_bare
def _is_taken(t: Lookups, lane: Lane, seat: int, seats: int) -> bool:
    return bool(seat == seats - 1 or seat < t.others or seat >= lane.first_own)


@inlined_bare
def _play_seat(t: Lookups, lanes: Lanes, seat: int, seats: int) -> None:
    waiting, counts = NOBODY, _is_the_counters(t, seat, seats)
    for number in range(len(lanes)):
        lane, state = lanes[number], lanes[number].openings[seat]
        if not _is_taken(t, lane, seat, seats):
            continue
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
    for number in range(len(lanes) if seat < seats - 1 else 0):  # the last seat's stay in place
        if _is_taken(t, lanes[number], seat, seats):
            _set_aside(t, lanes[number], seat)


@inlined_bare
def _set_aside(t: Lookups, lane: Lane, seat: int) -> None:
    lane.needs |= t.needs[lane.states[0]]
    lane.earlier_hands[seat] = lane.hands
    for hand in range(lane.hands):
        lane.earlier_states[seat, hand] = lane.states[hand]
        lane.earlier_stakes[seat, hand] = lane.stakes[hand]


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
def _result(t: Lookups, lane: Lane, seats: int) -> int:
    """Of all the counter's seats, in tenths of one's bet."""
    first = t.results[lane.states[0], lane.dealer] * np.int64(lane.stakes[0])
    earlier = seats - 1 - np.int64(lane.first_own) if seats > 1 else 0
    if lane.hands + lane.insured + lane.refills + t.original_bets_only + earlier == 1:
        return int(first)  # one hand, and nothing else to reckon with
    won = _seat_result(t, lane, lane.hands, lane.states, lane.stakes)
    for seat in range(seats - 1 - earlier, seats - 1):
        states, stakes = lane.earlier_states[seat], lane.earlier_stakes[seat]
        won += _seat_result(t, lane, lane.earlier_hands[seat], states, stakes)
    blackjack = np.int64(t.dealer_blackjack[lane.dealer])
    insurance = np.int64(lane.insured) * (3 * blackjack - 1) * (TENTHS // 2)
    return int((won + insurance) * (lane.refills < 2))


@inlined_bare
def _seat_result(t: Lookups, lane: Lane, hands: int, states: Numbers, stakes: Numbers) -> int:
    won = lost = 0
    for hand in range(hands):
        result = t.results[states[hand], lane.dealer] * np.int64(stakes[hand])
        won, lost = won + max(result, 0), lost + min(result, 0)
    if t.original_bets_only and t.dealer_blackjack[lane.dealer]:
        lost = max(lost, -TENTHS)
    return won + lost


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
    row[LOG_LANE], row[LOG_ROW], row[LOG_RESULT] = number, lane.row, result
    row[LOG_FIRST_PLACE], row[LOG_SIZE] = lane.round_start, lane.dealt - lane.round_start
    for place in range(row[LOG_SIZE]):
        row[LOG_CARDS + place] = lane.cards[lane.round_start + place]
