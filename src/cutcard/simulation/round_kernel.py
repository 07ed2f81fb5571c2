"""The compiled round, for runs and trips. It is played at many tables, a stage at a time.

A mispredicted branch costs as much as a card. So each stage runs over the set of tables that
need it, and the next set is built by arithmetic. Only splits and surrenders branch.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import HIT, SPLIT, STAND, SURRENDER
from cutcard.analysis.ranks import Bytes
from cutcard.kernels.kernel import inlined, not_inlined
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

MOST_LANES, NOBODY = 64, np.uint64(0)  # a set of tables is the bits of one number

# The columns of a log, which a test reads to play the same rounds through the engine.
LOG_LANE, LOG_ROW, LOG_RESULT, LOG_FIRST_PLACE, LOG_SIZE, LOG_CARDS = range(6)
Log = Annotated[NDArray[np.int16], "round, column"]
NO_LOG = np.zeros((0, 0), np.int16)


@inlined
def play_round(lookups: Lookups, forecasts: Forecasts, depths: Bytes, lanes: Lanes) -> None:
    """From the deal, at tables where `start_round` has been called."""
    has_spare_cards = lookups.before_cut + SPARE_CARDS <= len(lookups.deck)
    if lookups.seats == 1 and has_spare_cards:
        _play_usual_round(lookups, forecasts, depths, lanes)
    else:
        _play_any_round(lookups, forecasts, depths, lanes)


# These two are not inlined, as a browser moves to its optimised code only between calls.
@not_inlined
def _play_usual_round(lookups: Lookups, forecasts: Forecasts, depths: Bytes, lanes: Lanes) -> None:
    """Compiled apart for its constants, which drop loops and checks."""
    _play_round(lookups, forecasts, depths, lanes, 1, False)


@not_inlined
def _play_any_round(lookups: Lookups, forecasts: Forecasts, depths: Bytes, lanes: Lanes) -> None:
    _play_round(lookups, forecasts, depths, lanes, lookups.seats, True)


@inlined
def _play_round(
    lookups: Lookups,
    forecasts: Forecasts,
    depths: Bytes,
    lanes: Lanes,
    seats: int,
    may_run_short: bool,
) -> None:
    for number in range(len(lanes)):
        lane = lanes[number]
        lane.depth, lane.luck, lane.count_luck = depths[lane.dealt], 0, 0
        _deal(lookups, forecasts, lane, seats, may_run_short)
    for seat in range(seats):
        _play_seat(lookups, forecasts, lanes, seat, seats)
    _play_dealer(lookups, forecasts, lanes, seats)


@inlined
def start_round(lookups: Lookups, forecasts: Forecasts, lane: Lane, scratch: ShuffleSpace) -> None:
    """Shuffles if need be, and takes the count to bet on.

    A round that is watched, or that passes during a walk, is dealt to someone else.
    """
    if lookups.comes_and_goes and _is_off_to_a_fresh_shoe(lookups, lane):
        lane.dealt = lookups.before_cut
    if needs_a_shuffle(lookups, lane):
        start_shoe(lookups, lane, scratch)
    lane.row = level = level_of(lookups, lane)
    lane.tier = forecasts.tiers[np.uint8(level)]
    if lookups.comes_and_goes:
        lane.entered |= level >= lookups.enter_level
        lane.row = WALKED if lane.walking else level if lane.entered else WATCHED + level
    if lookups.seats > 1:
        lane.first_own = lookups.seats - (lookups.hands_bet[level] if lane.row < WATCHED else 1)


@inlined
def _is_off_to_a_fresh_shoe(lookups: Lookups, lane: Lane) -> bool:
    if lane.walking:
        lane.walking -= 1
    elif needs_a_shuffle(lookups, lane) or level_of(lookups, lane) > lookups.leave_level:
        return False
    else:
        lane.walking = lookups.walk
    return not lane.walking


@inlined
def needs_a_shuffle(lookups: Lookups, lane: Lane) -> bool:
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
        _regime(lookups, forecasts, lane, True, 0)
        lane.hole = hole = draw_unseen(lookups, lane, may_run_short)
        lane.hidden += 1
        lane.dealer = lookups.dealer_after[upcard, hole]
        lane.situation = upcard * SITUATIONS_AN_UPCARD + hole
        for seat in range(_first_own(lane, seats), seats):
            by_card = forecasts.hole[lane.tier, lane.openings[seat], upcard]
            add_luck(lookups, forecasts, lane, by_card, hole)
    for seat in range(seats if lookups.has_offers else 0):
        if _is_taken(lookups, lane, seat, seats):
            counts, price = _is_the_counters(lookups, seat, seats), lane.bet // 2
            regime = _regime(lookups, forecasts, lane, counts, price)
            answer = lookups.offers[regime, lane.openings[seat], upcard]
            lane.insured += answer == INSURE
            lane.spare -= price * (answer == INSURE)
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
        regime = _regime(lookups, forecasts, lane, counts, lane.bet)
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
            move = lookups.moves[
                _regime(lookups, forecasts, lane, counts, lane.bet), state, lane.upcard
            ]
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
        _pay_for(lookups, lane, state, move)
        add_luck(lookups, forecasts, lane, forecasts.draw[lane.tier, state, lane.situation], card)
    return np.uint16(lookups.after[lookups.moved[state, move], last_code(lane)])


@inlined
def _pay_for(lookups: Lookups, lane: Lane, state: np.uint16, move: np.uint8) -> None:
    if lookups.has_bankroll:
        lane.spare -= lane.bet * lookups.costs[state, move]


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
                if counts:
                    _pay_for(lookups, lane, state, move)
                state, move = lookups.moved[state, SPLIT], np.uint8(HIT)
            state = _take_a_card(lookups, forecasts, lane, state, move, counts)
            moves = lookups.moves if lane.hands < lookups.max_hands else lookups.moves_unsplit
            move = moves[_regime(lookups, forecasts, lane, counts, lane.bet), state, lane.upcard]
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
def result_of(lookups: Lookups, lane: Lane, bet: int) -> int:
    """What all the counter's seats won, with that on each. Every payout is rounded down."""
    seats, first = lookups.seats, np.int64(lookups.results[lane.states[0], lane.dealer])
    earlier = seats - 1 - _first_own(lane, seats)
    if lane.hands + lane.insured + lane.refills + lookups.original_bets_only + earlier == 1:
        return _paid(first, bet)  # one hand, and nothing else to reckon with
    won = _seat_result(lookups, lane, lane.hands, lane.states, bet)
    for seat in range(seats - 1 - earlier, seats - 1):
        won += _seat_result(lookups, lane, lane.earlier_hands[seat], lane.earlier_states[seat], bet)
    blackjack = np.int64(lookups.dealer_blackjack[lane.dealer])
    insurance = np.int64(lane.insured) * (3 * blackjack - 1) * (bet // 2)
    return int((won + insurance) * (lane.refills < 2))


@inlined
def _seat_result(lookups: Lookups, lane: Lane, hands: int, states: Numbers, bet: int) -> int:
    won = lost = 0
    for hand in range(hands):
        result = _paid(np.int64(lookups.results[states[hand], lane.dealer]), bet)
        won, lost = won + max(result, 0), lost + min(result, 0)
    if lookups.original_bets_only and lookups.dealer_blackjack[lane.dealer]:
        lost = max(lost, -bet)
    return won + lost


@inlined
def _paid(tenths: np.int64, bet: int) -> int:
    return int(tenths if bet == TENTHS else tenths * bet // TENTHS)  # the first is for speed


@inlined
def _take_first(tables: np.uint64) -> tuple[int, np.uint64]:
    """The lowest number in a set of bits, and the set without it."""
    return trailing_zeros(tables), tables & (tables - np.uint64(1))


@inlined
def level_of(lookups: Lookups, lane: Lane) -> int:
    unseen = np.uint32(len(lookups.deck) - lane.dealt + lane.hidden)
    return int(lookups.levels[unseen, lane.running])


@inlined
def _regime(
    lookups: Lookups, forecasts: Forecasts, lane: Lane, counts: bool, cost: int
) -> np.uint8:
    """For a choice in which more money would `cost` so much. The forecasts follow, as they must
    know the move."""
    regime = np.uint8(BY_THE_CHART)
    if lookups.has_indices and counts:
        level = np.uint8(level_of(lookups, lane))
        lane.tier, regime = forecasts.tiers[level], np.uint8(lookups.regimes[level])
    if lookups.has_bankroll and counts and lane.bet and not 0 < cost <= lane.spare:
        regime = np.uint8(regime + lookups.when_short)
    return regime


@not_inlined
def write_log(lane: Lane, row: NDArray[np.int16]) -> None:
    row[LOG_LANE], row[LOG_ROW], row[LOG_RESULT] = lane.number, lane.row, lane.result
    row[LOG_FIRST_PLACE], row[LOG_SIZE] = lane.round_start, lane.dealt - lane.round_start
    for place in range(row[LOG_SIZE]):
        row[LOG_CARDS + place] = lane.cards[lane.round_start + place]
