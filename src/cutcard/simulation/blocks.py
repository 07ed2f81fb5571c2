"""One block of a run: some millions of rounds, from a seed of its own."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import Bytes, Floats
from cutcard.kernels import builds
from cutcard.kernels.vectors import Shorts
from cutcard.simulation import kernel
from cutcard.simulation.count_paths import CountPaths
from cutcard.simulation.forecasts import PARTS, SHARE_OF_ALL, Forecasts, forecasts_for
from cutcard.simulation.lanes import new_lanes, scratch_for
from cutcard.simulation.levels import TALLY_ROWS
from cutcard.simulation.lookups import TENTHS, Lookups, lookups_for
from cutcard.simulation.round_kernel import MOST_LANES, NO_LOG
from cutcard.simulation.setup import Setup
from cutcard.simulation.tally import BATCHES_A_BLOCK, COLUMNS, LUCK

LUCK_A_BET = PARTS * SHARE_OF_ALL
_UNITS = (1, TENTHS, TENTHS**2, LUCK_A_BET, 1, 1, 1)  # of each of the kernel's sums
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


class Block:
    """The kernel's arguments for one block, and the sums that it leaves in them."""

    def __init__(
        self,
        setup: Setup,
        seed: int,
        number: int,
        rounds: int,
        lanes: int = 0,
        log: Shorts = NO_LOG,
    ) -> None:
        lookups, forecasts, depths, self._worth = prepare(setup)
        shoes_a_batch = rounds // BATCHES_A_BLOCK // lookups.longest_stay
        records = new_lanes(lanes or min(max(shoes_a_batch, 1), MOST_LANES), seed, number)
        self._whole = np.zeros((BATCHES_A_BLOCK, TALLY_ROWS, COLUMNS), np.int64)
        shape = BATCHES_A_BLOCK, len(self._worth) // TALLY_ROWS, TALLY_ROWS
        self._count_luck = np.zeros(shape, np.int64)
        tables, own = (lookups, forecasts, depths), (records, scratch_for(lookups), rounds)
        self.arguments = *tables, *own, self._whole, self._count_luck, log

    def sums(self) -> Floats:
        """[batch, row, sum]"""
        sums, by_batch = self._whole / _UNITS, self._count_luck.reshape(BATCHES_A_BLOCK, -1)
        reached = by_batch.any(axis=0)
        luck, worth = by_batch[:, reached].astype(float), self._worth[reached]
        # Not `@`, whose threads would spin on the cores that other blocks need.
        sums[..., LUCK] += np.einsum("bc,cr->br", luck, worth)
        return sums

    def play(self) -> Floats:
        kernel.play(*self.arguments)
        return self.sums()


def play_block(setup: Setup, seed: int, number: int, rounds: int) -> Floats:
    return Block(setup, seed, number, rounds).play()


def play_next_blocks(setup: Setup, seed: int, first: int, rounds: int) -> Pausable[list[Floats]]:
    """As many as the build can play side by side."""
    numbers = range(first, first + builds.current().calls_at_once)
    blocks = [Block(setup, seed, number, rounds) for number in numbers]
    yield from kernel.play.run_each([block.arguments for block in blocks])
    return [block.sums() for block in blocks]
