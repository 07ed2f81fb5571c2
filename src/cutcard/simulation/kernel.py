"""The compiled game. It plays one round at each of many tables, a stage at a time.

A mispredicted branch costs as much as a card. So each stage runs over the set of tables that
need it, and the next set is built by arithmetic. Only splits and surrenders branch.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import HIT, SPLIT, STAND, SURRENDER
from cutcard.analysis.ranks import Bytes, Ints
from cutcard.kernels.arguments import Kept
from cutcard.kernels.kernel import inlined, kernel, not_inlined
from cutcard.kernels.vectors import trailing_zeros
from cutcard.simulation.drawing import (
    SPARE_CARDS,
    add_luck,
    draw,
    draw_unseen,
    last_code,
    start_shoe,
)
from cutcard.simulation.forecasts import NO_HOLE, SITUATIONS_AN_UPCARD, Forecasts
from cutcard.simulation.lanes import Lane, Lanes, Numbers, ShuffleSpace
from cutcard.simulation.levels import WALKED, WATCHED
from cutcard.simulation.lookups import (
    BY_THE_CHART,
    INSURE,
    SECOND_CARD,
    TENTHS,
    TOTAL,
    Lookups,
)
from cutcard.simulation.tally import LUCK, ROUNDS, SQUARES, WON

MOST_LANES, NOBODY = 64, np.uint64(0)  # a set of tables is the bits of one number

# The columns of a log, which a test reads to play the same rounds through the engine.
LOG_LANE, LOG_ROW, LOG_RESULT, LOG_FIRST_PLACE, LOG_SIZE, LOG_CARDS = range(6)


@kernel
def play(
    lookups: Kept[Lookups],
    forecasts: Kept[Forecasts],
    depths: Kept[Bytes],
    lanes: Lanes,
    scratch: ShuffleSpace,
    rounds: int,
    sums: Annotated[Ints, "batch, row, sum"],
    count_luck: Annotated[Ints, "batch, depth, row"],
    log: Annotated[NDArray[np.int16], "round, column"],
) -> None:
    """Add each round to `sums` and `count_luck`.

    A shoe left unfinished would favour early rounds, so only the last of all ever is.
    """
    played = 0
    for batch in range(len(sums)):
        in_use, batch_end = lanes, rounds * (batch + 1) // len(sums)
        for number in range(len(lanes)):
            lanes[number].number, lanes[number].walking = number, 0
            lanes[number].dealt = lookups.before_cut  # so that each starts with a shuffle
        while played < rounds:
            if played >= batch_end or rounds - played < len(in_use) * lookups.longest_stay:
                in_use = lanes[: _still_open(lookups, in_use, played < batch_end, rounds - played)]
            if not len(in_use):
                break
            if (
                lookups.seats == 1
                and not lookups.comes_and_goes
                and lookups.before_cut + SPARE_CARDS <= len(lookups.deck)
            ):
                _play_usual_round(lookups, forecasts, depths, in_use, scratch)
            else:
                _play_any_round(lookups, forecasts, depths, in_use, scratch)
            _add_up(in_use, sums[batch], count_luck[batch])
            for number in range(len(in_use) if len(log) else 0):
                _write_log(in_use[number], log[played + number])
            played += len(in_use)


# These two are not inlined, as a browser moves to its optimised code only between calls.
@not_inlined
def _play_usual_round(
    lookups: Lookups, forecasts: Forecasts, depths: Bytes, lanes: Lanes, scratch: ShuffleSpace
) -> None:
    """Compiled apart for its constants, which drop loops and checks."""
    _play_round(lookups, forecasts, depths, lanes, scratch, 1, False)


@not_inlined
def _play_any_round(
    lookups: Lookups, forecasts: Forecasts, depths: Bytes, lanes: Lanes, scratch: ShuffleSpace
) -> None:
    _play_round(lookups, forecasts, depths, lanes, scratch, lookups.seats, True)


@inlined
def _still_open(lookups: Lookups, lanes: Lanes, is_more_wanted: bool, rounds_left: int) -> int:
    """A table closes between shoes, unless there are surely the rounds to finish another."""
    still = len(lanes)
    for number in range(len(lanes) - 1, -1, -1):
        goes_on = is_more_wanted and (still == 1 or rounds_left >= still * lookups.longest_stay)
        if not goes_on and _is_between_shoes(lookups, lanes[number]):
            still, random = still - 1, lanes[number].random
            lanes[number] = lanes[still]
            lanes[still].random = random
    return still


@inlined
def _is_between_shoes(lookups: Lookups, lane: Lane) -> bool:
    if lane.walking:
        return bool(lane.walking == 1)
    return _needs_a_shuffle(lookups, lane) or (
        not lookups.walk and _level(lookups, lane) <= lookups.leave_level
    )


@inlined
def _play_round(
    lookups: Lookups,
    forecasts: Forecasts,
    depths: Bytes,
    lanes: Lanes,
    scratch: ShuffleSpace,
    seats: int,
    is_unusual: bool,
) -> None:
    for number in range(len(lanes)):
        lane = lanes[number]
        _place_bet(lookups, forecasts, lane, scratch, seats, is_unusual)
        lane.depth, lane.luck, lane.count_luck = depths[lane.dealt], 0, 0
        _deal(lookups, forecasts, lane, seats, is_unusual)
    for seat in range(seats):
        _play_seat(lookups, forecasts, lanes, seat, seats)
    _play_dealer(lookups, forecasts, lanes, seats)
    for number in range(len(lanes)):
        lanes[number].result = _result(lookups, lanes[number], seats)


@inlined
def _add_up(lanes: Lanes, sums: Ints, count_luck: Ints) -> None:
    """This is a pass of its own for speed: a store to a late address holds up loads."""
    for number in range(len(lanes)):
        lane = lanes[number]
        row, result = lane.row, lane.result
        sums[row, ROUNDS] += 1
        sums[row, WON] += result
        sums[row, SQUARES] += result * result
        sums[row, LUCK] += lane.luck
        count_luck[lane.depth, row] += lane.count_luck


@inlined
def _place_bet(
    lookups: Lookups,
    forecasts: Forecasts,
    lane: Lane,
    scratch: ShuffleSpace,
    seats: int,
    is_unusual: bool,
) -> None:
    """A round that is watched, or that passes during a walk, is dealt to someone else."""
    comes_and_goes = is_unusual and lookups.comes_and_goes
    if comes_and_goes and _is_off_to_a_fresh_shoe(lookups, lane):
        lane.dealt = lookups.before_cut
    if _needs_a_shuffle(lookups, lane):
        start_shoe(lookups, lane, scratch)
    lane.row = level = _level(lookups, lane)
    lane.tier = forecasts.tiers[np.uint8(level)]
    if comes_and_goes:
        lane.entered |= level >= lookups.enter_level
        lane.row = WALKED if lane.walking else level if lane.entered else WATCHED + level
    if seats > 1:
        lane.first_own = seats - (lookups.hands_bet[level] if lane.row < WATCHED else 1)


@inlined
def _is_off_to_a_fresh_shoe(lookups: Lookups, lane: Lane) -> bool:
    if lane.walking:
        lane.walking -= 1
    elif _needs_a_shuffle(lookups, lane) or _level(lookups, lane) > lookups.leave_level:
        return False
    else:
        lane.walking = lookups.walk
    return not lane.walking


@inlined
def _needs_a_shuffle(lookups: Lookups, lane: Lane) -> bool:
    return bool(lane.dealt >= lookups.before_cut or lane.refills)


@inlined
def _deal(
    lookups: Lookups, forecasts: Forecasts, lane: Lane, seats: int, may_run_short: bool
) -> None:
    lane.round_start, lane.running_at_start = lane.dealt, lane.running
    lane.needs, lane.insured = lookups.always_needs, 0
    for seat in range(seats):
        if _is_taken(lookups, lane, seat, seats):
            lane.first_cards[seat] = card = draw(lookups, lane, may_run_short)
            lane.openings[seat] = last_code(lane)
            if _is_the_counters(lookups, seat, seats):
                add_luck(lookups, forecasts, lane, forecasts.first[lane.tier], card)
    lane.dealer = lane.upcard = upcard = draw(lookups, lane, may_run_short)
    for seat in range(_first_own(lane, seats), seats):
        add_luck(
            lookups, forecasts, lane, forecasts.upcard[lane.tier, lane.first_cards[seat]], upcard
        )
    for seat in range(seats):
        if _is_taken(lookups, lane, seat, seats):
            card = draw(lookups, lane, may_run_short)
            lane.openings[seat] = lookups.after[lane.openings[seat], last_code(lane)]
            if _is_the_counters(lookups, seat, seats):
                by_card = forecasts.second[lane.tier, lane.first_cards[seat], upcard]
                add_luck(lookups, forecasts, lane, by_card, card)
    lane.situation = upcard * SITUATIONS_AN_UPCARD + NO_HOLE
    if lookups.has_hole_card:
        _regime(lookups, forecasts, lane, True)
        lane.hole = hole = draw_unseen(lookups, lane, may_run_short)
        lane.hidden += 1
        lane.dealer = lookups.dealer_after[upcard, hole]
        lane.situation = upcard * SITUATIONS_AN_UPCARD + hole
        for seat in range(_first_own(lane, seats), seats):
            by_card = forecasts.hole[lane.tier, lane.openings[seat], upcard]
            add_luck(lookups, forecasts, lane, by_card, hole)
    for seat in range(seats if lookups.has_offers else 0):
        if _is_taken(lookups, lane, seat, seats):
            regime = _regime(lookups, forecasts, lane, _is_the_counters(lookups, seat, seats))
            answer = lookups.offers[regime, lane.openings[seat], upcard]
            lane.insured += answer == INSURE
            if answer == SURRENDER:
                lane.openings[seat] = lookups.moved[lane.openings[seat], SURRENDER]


@inlined
def _first_own(lane: Lane, seats: int) -> int:
    return int(np.int64(lane.first_own)) if seats > 1 else 0


@inlined
def _is_the_counters(lookups: Lookups, seat: int, seats: int) -> bool:
    return seat == seats - 1 or seat >= lookups.others


@inlined
def _is_taken(lookups: Lookups, lane: Lane, seat: int, seats: int) -> bool:
    return bool(seat == seats - 1 or seat < lookups.others or seat >= lane.first_own)


@inlined
def _play_seat(lookups: Lookups, forecasts: Forecasts, lanes: Lanes, seat: int, seats: int) -> None:
    waiting, counts = NOBODY, _is_the_counters(lookups, seat, seats)
    for number in range(len(lanes)):
        lane, state = lanes[number], lanes[number].openings[seat]
        if not _is_taken(lookups, lane, seat, seats):
            continue
        is_over = lookups.peeks & lookups.dealer_blackjack[lane.dealer]
        regime = _regime(lookups, forecasts, lane, counts)
        move = lookups.moves[regime, state, lane.upcard] * (1 - is_over)
        lane.move, lane.states[0], lane.hands = move, state, 1
        waiting |= np.uint64(move != STAND) << np.uint64(number)
    while waiting:
        unserved, waiting = waiting, NOBODY
        while unserved:
            number, unserved = _take_first(unserved)
            lane = lanes[number]
            if lane.move >= SPLIT:
                _split_or_surrender(lookups, forecasts, lane, counts)
                continue
            state = _take_a_card(lookups, forecasts, lane, lane.states[0], lane.move, counts)
            move = lookups.moves[_regime(lookups, forecasts, lane, counts), state, lane.upcard]
            lane.move, lane.states[0] = move, state
            waiting |= np.uint64(move != STAND) << np.uint64(number)
    for number in range(len(lanes) if seat < seats - 1 else 0):  # the last seat's stay in place
        if _is_taken(lookups, lanes[number], seat, seats):
            _set_aside(lookups, lanes[number], seat)


@inlined
def _take_a_card(
    lookups: Lookups,
    forecasts: Forecasts,
    lane: Lane,
    state: np.uint16,
    move: np.uint8,
    counts: bool,
) -> np.uint16:
    card = draw(lookups, lane)
    if counts:
        add_luck(lookups, forecasts, lane, forecasts.draw[lane.tier, state, lane.situation], card)
    return np.uint16(lookups.after[lookups.moved[state, move], last_code(lane)])


@inlined
def _set_aside(lookups: Lookups, lane: Lane, seat: int) -> None:
    lane.needs |= lookups.needs[lane.states[0]]
    lane.earlier_hands[seat] = lane.hands
    for hand in range(lane.hands):
        lane.earlier_states[seat, hand] = lane.states[hand]


@inlined
def _split_or_surrender(lookups: Lookups, forecasts: Forecasts, lane: Lane, counts: bool) -> None:
    if lane.move == SURRENDER:
        lane.states[0] = lookups.moved[lane.states[0], SURRENDER]
        return
    hand = 0
    while hand < lane.hands:
        # Each later hand is one card of the pair, which takes a second.
        state, move = np.uint16(lane.states[hand]), np.uint8(HIT if hand else SPLIT)
        while move != STAND and move != SURRENDER:
            if move == SPLIT:
                for later in range(lane.hands, hand + 1, -1):
                    lane.states[later] = lane.states[later - 1]
                lane.states[hand + 1], lane.hands = lookups.split_off[state], lane.hands + 1
                state, move = lookups.moved[state, SPLIT], np.uint8(HIT)
            state = _take_a_card(lookups, forecasts, lane, state, move, counts)
            moves = lookups.moves if lane.hands < lookups.max_hands else lookups.moves_unsplit
            move = moves[_regime(lookups, forecasts, lane, counts), state, lane.upcard]
        lane.states[hand] = state = lookups.moved[state, move]
        lane.needs |= lookups.needs[state]
        hand += 1


@inlined
def _play_dealer(lookups: Lookups, forecasts: Forecasts, lanes: Lanes, seats: int) -> None:
    waiting = NOBODY
    for number in range(len(lanes)):
        lane = lanes[number]
        needs = lane.needs | lookups.needs[lane.states[0]]
        lane.ending = forecasts.endings[lane.states[0]]
        if lookups.has_hole_card:
            lane.running += lookups.tags[lane.hole]
            lane.hidden -= 1
        elif needs & SECOND_CARD or lane.insured:
            card = _draw_for_dealer(lookups, forecasts, lane, seats)
            for _ in range(lane.insured):
                add_luck(lookups, forecasts, lane, forecasts.insurance, card)
        draws = lookups.dealer_draws[lane.dealer] & (needs >= TOTAL)
        waiting |= np.uint64(draws) << np.uint64(number)
    while waiting:
        unserved, waiting = waiting, NOBODY
        while unserved:
            number, unserved = _take_first(unserved)
            lane = lanes[number]
            _draw_for_dealer(lookups, forecasts, lane, seats)
            waiting |= np.uint64(lookups.dealer_draws[lane.dealer]) << np.uint64(number)


@inlined
def _draw_for_dealer(lookups: Lookups, forecasts: Forecasts, lane: Lane, seats: int) -> np.uint8:
    card, before = draw(lookups, lane), lane.dealer
    add_luck(lookups, forecasts, lane, forecasts.dealer[lane.tier, lane.ending, before], card)
    for hand in range(1, lane.hands):
        ending = forecasts.endings[lane.states[hand]]
        add_luck(lookups, forecasts, lane, forecasts.dealer[lane.tier, ending, before], card)
    for seat in range(_first_own(lane, seats), seats - 1):
        for hand in range(lane.earlier_hands[seat]):
            ending = forecasts.endings[lane.earlier_states[seat, hand]]
            add_luck(lookups, forecasts, lane, forecasts.dealer[lane.tier, ending, before], card)
    lane.dealer = lookups.dealer_after[before, card]
    return card


@inlined
def _result(lookups: Lookups, lane: Lane, seats: int) -> int:
    """What all the counter's seats won, in tenths of one's bet."""
    first = np.int64(lookups.results[lane.states[0], lane.dealer])
    earlier = seats - 1 - _first_own(lane, seats)
    if lane.hands + lane.insured + lane.refills + lookups.original_bets_only + earlier == 1:
        return int(first)  # one hand, and nothing else to reckon with
    won = _seat_result(lookups, lane, lane.hands, lane.states)
    for seat in range(seats - 1 - earlier, seats - 1):
        won += _seat_result(lookups, lane, lane.earlier_hands[seat], lane.earlier_states[seat])
    blackjack = np.int64(lookups.dealer_blackjack[lane.dealer])
    insurance = np.int64(lane.insured) * (3 * blackjack - 1) * (TENTHS // 2)
    return int((won + insurance) * (lane.refills < 2))


@inlined
def _seat_result(lookups: Lookups, lane: Lane, hands: int, states: Numbers) -> int:
    won = lost = 0
    for hand in range(hands):
        result = int(np.int64(lookups.results[states[hand], lane.dealer]))
        won, lost = won + max(result, 0), lost + min(result, 0)
    if lookups.original_bets_only and lookups.dealer_blackjack[lane.dealer]:
        lost = max(lost, -TENTHS)
    return won + lost


@inlined
def _take_first(tables: np.uint64) -> tuple[int, np.uint64]:
    """The lowest number in a set of bits, and the set without it."""
    return trailing_zeros(tables), tables & (tables - np.uint64(1))


@inlined
def _level(lookups: Lookups, lane: Lane) -> int:
    unseen = np.uint32(len(lookups.deck) - lane.dealt + lane.hidden)
    return int(lookups.levels[unseen, lane.running])


@inlined
def _regime(lookups: Lookups, forecasts: Forecasts, lane: Lane, counts: bool) -> np.uint8:
    """The forecasts follow, as they must know the move."""
    if lookups.has_indices and counts:
        level = np.uint8(_level(lookups, lane))
        lane.tier = forecasts.tiers[level]
        return np.uint8(lookups.regimes[level])
    return np.uint8(BY_THE_CHART)


@not_inlined
def _write_log(lane: Lane, row: NDArray[np.int16]) -> None:
    row[LOG_LANE], row[LOG_ROW], row[LOG_RESULT] = lane.number, lane.row, lane.result
    row[LOG_FIRST_PLACE], row[LOG_SIZE] = lane.round_start, lane.dealt - lane.round_start
    for place in range(row[LOG_SIZE]):
        row[LOG_CARDS + place] = lane.cards[lane.round_start + place]
