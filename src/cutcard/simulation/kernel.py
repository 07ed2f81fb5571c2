"""The compiled game. It plays one round at each of many tables, a stage at a time.

A mispredicted branch costs as much as a card. So each stage runs over a list of the tables that
need it, and the next list is built by arithmetic. Only splits and surrenders branch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.compiling import bare_kernel, inlined_bare
from cutcard.engine.card_text import MOST_CARDS
from cutcard.engine.round import MOST_SEATS
from cutcard.simulation.automata import FIRST_SPLIT_STATE, SURRENDERED
from cutcard.simulation.tables import (
    BY_THE_CHART,
    DOUBLE,
    INSURE,
    SECOND_CARD,
    SPLIT,
    STAND,
    SURRENDER,
    TENTHS,
    TOTAL,
    Tables,
)

MOST_HANDS = 4
WORST_RESULT = -(2 * MOST_HANDS * TENTHS + TENTHS // 2)
RESULTS = 2 * MOST_HANDS * TENTHS + TENTHS - WORST_RESULT + 1

# One table. The fields are unsigned because a signed index is checked for counting from the end.
_FIELDS = (
    "dealt",  # the cards before this place in `cards` are out
    "round_start",
    "hidden",  # cards out but not seen: the burn card and the hole card
    "running",  # the count, as a column of Tables.levels
    "running_at_start",
    "refills",  # since the shuffle; a second one in a round voids it
    "level",  # that the bet was made on
    "upcard",
    "dealer",  # state, the hole card included
    "hole",
    "needs",
    "move",
    "insured",
    "hands",  # of the seat in play, and so in the end the counter's
)
LANE = np.dtype(
    [(name, np.uint32) for name in _FIELDS]
    + [("openings", np.uint32, (MOST_SEATS,)), ("pair", np.uint32, (MOST_SEATS,))]
    + [("states", np.uint32, (MOST_HANDS,)), ("stakes", np.uint32, (MOST_HANDS,))]
    + [("cards", np.uint8, (MOST_CARDS,))],
    align=True,
)
Lane = Any  # a record of that type
Random = np.uint64
Lanes = NDArray[np.void]
Numbers = NDArray[np.uint32]

# The columns of a log, which a test reads to play the same rounds through the engine.
LOG_LANE, LOG_LEVEL, LOG_RESULT, LOG_FIRST_PLACE, LOG_SIZE, LOG_CARDS = range(6)


@bare_kernel
def play(
    t: Tables,
    lanes: Lanes,
    waiting: Numbers,
    random: Random,
    rounds: int,
    tally: NDArray[np.int64],
    log: NDArray[np.int16],
) -> None:
    """Add each round to tally[level, result - WORST_RESULT]. `waiting` is room for a list."""
    for lane in lanes:
        for place, kind in enumerate(t.deck):
            lane.cards[place] = kind
        lane.refills = 1
    for played in range(0, rounds, len(lanes)):
        in_use = lanes[: rounds - played]
        for number in range(len(in_use)):
            random = _deal(t, in_use[number], random)
        for seat in range(t.seats):
            random = _play_seat(t, in_use, waiting, seat, random)
        random = _play_dealer(t, in_use, waiting, random)
        for number in range(len(in_use)):
            lane = in_use[number]
            result = _result(t, lane)
            tally[lane.level, np.uint64(result - WORST_RESULT)] += 1
            if len(log):
                _write_log(lane, number, result, log[played + number])


@inlined_bare
def _deal(t: Tables, lane: Lane, random: Random) -> Random:
    if lane.dealt >= t.before_cut or lane.refills:
        lane.dealt, lane.running, lane.refills, lane.hidden = 0, t.fresh_count, 0, 1
        _, random = _draw_unseen(t, lane, random)
    lane.round_start, lane.running_at_start = lane.dealt, lane.running
    lane.level, lane.needs, lane.insured = _level(t, lane), t.always_needs, 0
    for seat in range(t.seats):
        lane.pair[seat], random = _draw(t, lane, random)
    lane.upcard, random = _draw(t, lane, random)
    for seat in range(t.seats):
        card, random = _draw(t, lane, random)
        lane.openings[seat] = t.after[lane.pair[seat], card]
    lane.dealer = lane.upcard
    if t.has_hole_card:
        lane.hole, random = _draw_unseen(t, lane, random)
        lane.hidden += 1
        lane.dealer = t.dealer_after[lane.upcard, lane.hole]
    for seat in range(t.seats if t.has_offers else 0):
        answer = t.offers[_plan(t, lane, seat), lane.openings[seat], lane.upcard]
        lane.insured = answer == INSURE
        lane.openings[seat] = SURRENDERED if answer == SURRENDER else lane.openings[seat]
    return random


@inlined_bare
def _play_seat(t: Tables, lanes: Lanes, waiting: Numbers, seat: int, random: Random) -> Random:
    count = 0
    for number in range(len(lanes)):
        lane = lanes[number]
        lane.states[0], lane.stakes[0], lane.hands = lane.openings[seat], 1, 1
        is_over = t.peeks & t.dealer_blackjack[lane.dealer]
        lane.move = t.moves[_plan(t, lane, seat), lane.states[0], lane.upcard] * (1 - is_over)
        waiting[np.uint64(count)] = number
        count += lane.move != STAND
    while count:
        listed, count = count, 0
        for place in range(listed):
            lane = lanes[waiting[place]]
            if lane.move >= SPLIT:
                random = _split_or_surrender(t, lane, seat, random)
                continue
            card, random = _draw(t, lane, random)
            lane.states[0] = t.after[lane.states[0], card]
            doubled = lane.move == DOUBLE
            lane.stakes[0] += doubled
            lane.move = t.moves[_plan(t, lane, seat), lane.states[0], lane.upcard] * (1 - doubled)
            waiting[np.uint64(count)] = waiting[place]
            count += lane.move != STAND
    for number in range(len(lanes)):
        lanes[number].needs |= t.needs[lanes[number].states[0]]
    return random


@inlined_bare
def _split_or_surrender(t: Tables, lane: Lane, seat: int, random: Random) -> Random:
    if lane.move == SURRENDER:
        lane.states[0] = SURRENDERED
        return random
    lane.hands, hand = 2, 0
    while hand < lane.hands:
        card, random = _draw(t, lane, random)
        state, move, stake = t.after[FIRST_SPLIT_STATE + lane.pair[seat], card], -1, 1
        while move != STAND and stake == 1:
            moves = t.moves if lane.hands < t.max_hands else t.moves_unsplit
            move = moves[_plan(t, lane, seat), state, lane.upcard]
            if move == SPLIT:
                lane.hands += 1
                state = np.uint16(FIRST_SPLIT_STATE + lane.pair[seat])
            if move != STAND:
                card, random = _draw(t, lane, random)
                state, stake = t.after[state, card], 1 + (move == DOUBLE)
        lane.states[hand], lane.stakes[hand] = state, stake
        lane.needs |= t.needs[state]
        hand += 1
    return random


@inlined_bare
def _play_dealer(t: Tables, lanes: Lanes, waiting: Numbers, random: Random) -> Random:
    count = 0
    for number in range(len(lanes)):
        lane = lanes[number]
        if t.has_hole_card:
            lane.running += t.tags[lane.hole]
            lane.hidden -= 1
        elif lane.needs & SECOND_CARD or lane.insured:
            card, random = _draw(t, lane, random)
            lane.dealer = t.dealer_after[lane.dealer, card]
        waiting[np.uint64(count)] = number
        count += t.dealer_draws[lane.dealer] & (lane.needs >= TOTAL)
    while count:
        listed, count = count, 0
        for place in range(listed):
            lane = lanes[waiting[place]]
            card, random = _draw(t, lane, random)
            lane.dealer = t.dealer_after[lane.dealer, card]
            waiting[np.uint64(count)] = waiting[place]
            count += t.dealer_draws[lane.dealer]
    return random


@inlined_bare
def _result(t: Tables, lane: Lane) -> int:
    """The counter's, in tenths of the bet."""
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
def _level(t: Tables, lane: Lane) -> int:
    return int(t.levels[np.uint32(len(t.deck) - lane.dealt + lane.hidden), lane.running])


@inlined_bare
def _plan(t: Tables, lane: Lane, seat: int) -> np.uint8:
    if t.has_indices and seat == t.seats - 1:
        return np.uint8(t.plans[np.uint8(_level(t, lane))])
    return np.uint8(BY_THE_CHART)


@inlined_bare
def _draw(t: Tables, lane: Lane, random: Random) -> tuple[np.uint8, Random]:
    card, random = _draw_unseen(t, lane, random)
    lane.running += t.tags[card]
    return card, random


@inlined_bare
def _draw_unseen(t: Tables, lane: Lane, random: Random) -> tuple[np.uint8, Random]:
    """One step of a Fisher-Yates shuffle, so that cards behind the cut card cost nothing."""
    if lane.dealt == len(t.deck):
        _refill(lane, t.fresh_count)
    random += np.uint64(0x9E3779B97F4A7C15)  # SplitMix64; its last shift only changes low bits
    bits = (random ^ (random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    top = np.uint64(lane.dealt)
    pick = top + (((bits >> np.uint64(10)) * (np.uint64(len(t.deck)) - top)) >> np.uint64(54))
    card = lane.cards[pick]
    lane.cards[pick], lane.cards[top] = lane.cards[top], card
    lane.dealt = top + np.uint64(1)
    return card, random


@bare_kernel
def _refill(lane: Lane, fresh_count: int) -> None:
    """The round's own cards move to the front, and the discards behind them are dealt again."""
    on_table = lane.dealt - lane.round_start
    for place in range(on_table):
        other = lane.round_start + place
        lane.cards[place], lane.cards[other] = lane.cards[other], lane.cards[place]
    if lane.refills:  # there are no discards, so the round is void and any cards will end it
        on_table, lane.running, lane.running_at_start = 0, 0, 0
    else:
        lane.hidden -= 1
    lane.running += fresh_count - lane.running_at_start
    lane.dealt, lane.round_start = on_table, 0
    lane.refills += 1


@bare_kernel
def _write_log(lane: Lane, number: int, result: int, row: NDArray[np.int16]) -> None:
    row[LOG_LANE], row[LOG_LEVEL], row[LOG_RESULT] = number, lane.level, result
    row[LOG_FIRST_PLACE], row[LOG_SIZE] = lane.round_start, lane.dealt - lane.round_start
    for place in range(row[LOG_SIZE]):
        row[LOG_CARDS + place] = lane.cards[lane.round_start + place]
