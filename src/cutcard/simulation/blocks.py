"""One block of a run: some millions of rounds, from a seed of its own."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Floats
from cutcard.simulation import kernel
from cutcard.simulation.count_paths import CountPaths
from cutcard.simulation.forecasts import PARTS, SHARE_OF_ALL, Forecasts, forecasts_for
from cutcard.simulation.lanes import LANE, scratch_for
from cutcard.simulation.levels import TALLY_ROWS
from cutcard.simulation.lookups import TENTHS, Bytes, Lookups, lookups_for
from cutcard.simulation.setup import Setup
from cutcard.simulation.tally import BATCHES_A_BLOCK, LUCK, SUMS

_UNITS = (1, TENTHS, TENTHS**2, PARTS * SHARE_OF_ALL)  # of each of the kernel's sums
# Far coarser than the last bits of a matrix product, which differ with the number of threads.
_GRAIN = 2.0**-36


class Prepared(NamedTuple):
    lookups: Lookups
    forecasts: Forecasts
    depths: Bytes
    worth_of_count_luck: Floats  # [depth and row of the round, row of the rounds to come]


@lru_cache(maxsize=2)
def prepare(setup: Setup) -> Prepared:
    lookups = lookups_for(setup)
    paths = CountPaths(lookups)
    forecasts, edges = forecasts_for(lookups, paths)
    worth = paths.slopes() * np.concatenate([edges * lookups.hands_bet, edges, [0]])
    worth = np.round(worth / _GRAIN) * _GRAIN
    return Prepared(lookups, forecasts, paths.depths, worth.reshape(-1, TALLY_ROWS))


def play_block(setup: Setup, seed: int, block: int, rounds: int) -> Floats:
    shoes_a_batch = rounds // BATCHES_A_BLOCK // prepare(setup).lookups.longest_stay
    lanes = min(max(shoes_a_batch, 1), kernel.MOST_LANES)
    return play_lanes(setup, (seed, block), rounds, lanes, log=np.zeros((0, 0), np.int16))


def play_lanes(
    setup: Setup, seed: tuple[int, int], rounds: int, lanes: int, log: NDArray[np.int16]
) -> Floats:
    """[batch, row, sum]"""
    lookups, forecasts, depths, worth = prepare(setup)
    records, random = np.zeros(lanes, LANE), np.random.SeedSequence(seed[0], spawn_key=seed[1:])
    records["random"] = random.generate_state(lanes, np.uint64)
    whole = np.zeros((BATCHES_A_BLOCK, TALLY_ROWS, len(SUMS)), np.int64)
    count_luck = np.zeros((BATCHES_A_BLOCK, len(worth) // TALLY_ROWS, TALLY_ROWS), np.int64)
    scratch = scratch_for(lookups)
    kernel.play(lookups, forecasts, depths, records, scratch, rounds, whole, count_luck, log)

    sums, by_batch = whole / _UNITS, count_luck.reshape(BATCHES_A_BLOCK, -1)
    reached = by_batch.any(axis=0)
    # Not `@`, whose threads would spin on the cores that other blocks need.
    sums[..., LUCK] += np.einsum("bc,cr->br", by_batch[:, reached].astype(float), worth[reached])
    return sums
