"""The simulator's kernel. It plays whole shoes at many tables, and adds up their rounds."""

from typing import Annotated

from cutcard.analysis.ranks import Bytes, Ints
from cutcard.kernels.arguments import Kept
from cutcard.kernels.kernel import inlined, kernel
from cutcard.simulation.forecasts import Forecasts
from cutcard.simulation.lanes import Lane, Lanes, ShuffleSpace
from cutcard.simulation.lookups import TENTHS, Lookups
from cutcard.simulation.round_kernel import (
    Log,
    level_of,
    needs_a_shuffle,
    play_round,
    result_of,
    start_round,
    write_log,
)
from cutcard.simulation.tally import BLACKJACKS, LUCK, PUSHES, ROUNDS, SQUARES, WINS, WON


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
    log: Log,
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
            for number in range(len(in_use)):
                start_round(lookups, forecasts, in_use[number], scratch)
            play_round(lookups, forecasts, depths, in_use)
            for number in range(len(in_use)):
                in_use[number].result = result_of(lookups, in_use[number], TENTHS)
            _add_up(lookups, in_use, sums[batch], count_luck[batch])
            for number in range(len(in_use) if len(log) else 0):
                write_log(in_use[number], log[played + number])
            played += len(in_use)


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
    return needs_a_shuffle(lookups, lane) or (
        not lookups.walk and level_of(lookups, lane) <= lookups.leave_level
    )


@inlined
def _add_up(lookups: Lookups, lanes: Lanes, sums: Ints, count_luck: Ints) -> None:
    """This is a pass of its own for speed: a store to a late address holds up loads."""
    for number in range(len(lanes)):
        lane = lanes[number]
        row, result = lane.row, lane.result
        sums[row, ROUNDS] += 1
        sums[row, WON] += result
        sums[row, SQUARES] += result * result
        sums[row, LUCK] += lane.luck
        sums[row, WINS] += result > 0
        sums[row, PUSHES] += result == 0
        sums[row, BLACKJACKS] += lookups.is_blackjack[lane.states[0]]
        count_luck[lane.depth, row] += lane.count_luck
