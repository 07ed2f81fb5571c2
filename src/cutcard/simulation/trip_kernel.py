"""The trips' kernel. Each table plays one visit after another, with a bankroll in cents."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Bytes, Floats, Ints
from cutcard.engine.money import DOLLAR
from cutcard.kernels.arguments import Kept
from cutcard.kernels.kernel import inlined, kernel
from cutcard.simulation.forecasts import Forecasts
from cutcard.simulation.lanes import Lane, Lanes, ShuffleSpace
from cutcard.simulation.levels import WATCHED
from cutcard.simulation.lookups import Lookups
from cutcard.simulation.round_kernel import Log, play_round, result_of, start_round, write_log

BROKE, GOAL, STOP_LOSS, TIME_UP = ENDINGS = range(4)  # the first that applies
GOES_ON = len(ENDINGS)
ENDING, BANKROLL, ROUNDS, TOTAL_BET = RECORD = range(4)  # the columns of a trip's record


class BetSchedule(NamedTuple):
    """Money is in cents. A step is a betting system's, or for a counter the count's level."""

    bets: NDArray[np.int32]  # [step]: within the table's limits, or 0 to sit out
    after_a_win: NDArray[np.int32]  # [step], as is the next
    after_a_loss: NDArray[np.int32]
    goes_by_the_count: bool
    bankroll: int
    least_bet: int
    goal: int
    stop_at: int  # the bankroll
    rounds: int
    rounds_a_point: int  # of a path


@kernel
def play_trips(
    lookups: Kept[Lookups],
    forecasts: Kept[Forecasts],
    depths: Kept[Bytes],
    betting: Kept[BetSchedule],
    lanes: Lanes,
    scratch: ShuffleSpace,
    records: Annotated[Ints, "trip, column"],
    luck: Floats,
    paths: Annotated[Ints, "trip, point"],
    log: Log,
) -> None:
    """Plays a trip to its end for each record. `paths` gets the first few trips' bankrolls."""
    begun = still = min(len(lanes), len(records))
    logged = 0
    for number in range(begun):
        _begin(lookups, betting, lanes[number], number)
    while still:
        for number in range(still):
            start_round(lookups, forecasts, lanes[number], scratch)
            _place_bet(lookups, betting, lanes[number])
        play_round(lookups, forecasts, depths, lanes[:still])
        for number in range(still - 1, -1, -1):
            lane = lanes[number]
            _settle(lookups, betting, lane)
            if lane.number < len(paths):
                point = (lane.rounds + betting.rounds_a_point - 1) // betting.rounds_a_point
                paths[lane.number, point] = lane.bankroll
            if logged < len(log):
                write_log(lane, log[logged])
                logged += 1
            ending = _ending(betting, lane)
            if ending == GOES_ON:
                continue
            record, luck[lane.number] = records[lane.number], lane.cents_of_luck
            record[ENDING], record[BANKROLL] = ending, lane.bankroll
            record[ROUNDS], record[TOTAL_BET] = lane.rounds, lane.total_bet
            if begun < len(records):
                _begin(lookups, betting, lane, begun)
                begun += 1
            else:
                still -= 1
                lanes[number] = lanes[still]


@inlined
def _begin(lookups: Lookups, betting: BetSchedule, lane: Lane, trip: int) -> None:
    lane.number, lane.bankroll, lane.cents_of_luck = trip, betting.bankroll, 0.0
    lane.step = lane.rounds = lane.total_bet = 0
    lane.dealt, lane.walking = lookups.before_cut, 0  # so that it starts with a shuffle


@inlined
def _place_bet(lookups: Lookups, betting: BetSchedule, lane: Lane) -> None:
    bet, hands = 0, 1
    if lane.row < WATCHED:
        step = np.int64(lane.row) if betting.goes_by_the_count else lane.step
        bet = int(np.int64(betting.bets[step]))
    if bet + DOLLAR > lane.bankroll:
        bet = min(bet, max(lane.bankroll - lane.bankroll % DOLLAR, betting.least_bet))
    if lookups.seats > 1 and bet:
        hands = min(lookups.seats - int(np.int64(lane.first_own)), lane.bankroll // bet)
        lane.first_own = lookups.seats - hands
    lane.bet, lane.spare = bet, lane.bankroll - hands * bet
    lane.total_bet += hands * bet


@inlined
def _settle(lookups: Lookups, betting: BetSchedule, lane: Lane) -> None:
    lane.result = won = result_of(lookups, lane, lane.bet)
    lane.bankroll, lane.rounds = lane.bankroll + won, lane.rounds + 1
    lane.cents_of_luck += np.float64(lane.bet) * np.float64(lane.luck)
    step = np.uint64(lane.step)
    after_a_win, after_a_loss = betting.after_a_win[step], betting.after_a_loss[step]
    lane.step = (won > 0) * after_a_win + (won < 0) * after_a_loss + (won == 0) * lane.step


@inlined
def _ending(betting: BetSchedule, lane: Lane) -> int:
    if lane.bankroll < betting.least_bet:
        return BROKE
    if lane.bankroll >= betting.goal:
        return GOAL
    if lane.bankroll <= betting.stop_at:
        return STOP_LOSS
    return TIME_UP if lane.rounds == betting.rounds else GOES_ON
