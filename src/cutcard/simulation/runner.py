"""A run is cut into blocks, each seeded by its number. Their tallies are integers, so neither the
order of adding them nor where they ran can change the result."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Ints
from cutcard.engine.errors import CutcardError, quoted
from cutcard.simulation import kernel
from cutcard.simulation.lanes import LANE, scratch_for
from cutcard.simulation.levels import TALLY_ROWS
from cutcard.simulation.lookups import RESULTS, lookups_for
from cutcard.simulation.setup import Setup

BLOCK_ROUNDS = 4_000_000
# Each lane stops in the middle of a shoe, which would favour early rounds if it played few.
LEAST_ROUNDS_A_LANE = 10_000
CONNECT_SECONDS = 10


def play_block(setup: Setup, seed: int, block: int, rounds: int) -> Ints:
    lanes = min(max(rounds // LEAST_ROUNDS_A_LANE, 1), kernel.MOST_LANES)
    return play_lanes(setup, (seed, block), rounds, lanes, log=np.zeros((0, 0), np.int16))


def play_lanes(
    setup: Setup, seed: tuple[int, int], rounds: int, lanes: int, log: NDArray[np.int16]
) -> Ints:
    """The rounds played, by [row, result - WORST_RESULT]."""
    random = np.random.SeedSequence(seed[0], spawn_key=seed[1:]).generate_state(lanes, np.uint64)
    tally = np.zeros((TALLY_ROWS, RESULTS), np.int64)
    lookups, records = lookups_for(setup), np.zeros(lanes, LANE)
    records["random"] = random
    kernel.play(lookups, records, scratch_for(lookups, lanes), rounds, tally, log)
    return tally


def tallies(
    setup: Setup, seed: int, rounds: int, threads: int | None, cluster: Any
) -> Iterator[Ints]:
    """Each block's tally, in order, with only a few under way at once."""
    under_way: deque[Any] = deque()
    with _workers(setup, threads, cluster) as (submit, workers):
        try:
            for block, first in enumerate(range(0, rounds, BLOCK_ROUNDS)):
                under_way.append(
                    submit(play_block, setup, seed, block, min(BLOCK_ROUNDS, rounds - first))
                )
                while len(under_way) > 3 * workers():
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            for future in under_way:
                future.cancel()


@contextmanager
def _workers(
    setup: Setup, threads: int | None, cluster: Any
) -> Iterator[tuple[Callable[..., Any], Callable[[], int]]]:
    """A way to start a block, and to ask how many can run at once."""
    if cluster is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        size = threads or cores or 1
        play_block(setup, 0, 0, 1)  # the lookups and the kernel are made once, not by each thread
        with ThreadPoolExecutor(size) as pool:
            yield pool.submit, lambda: size
    elif isinstance(cluster, str):
        with _connect(cluster) as client, _workers(setup, None, client) as workers:
            yield workers
    elif hasattr(cluster, "nthreads"):
        yield cluster.submit, lambda: max(sum(cluster.nthreads().values()), 1)
    else:
        raise CutcardError(f"A cluster is an address or a Dask client, not {quoted(cluster)}.")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise CutcardError("A cluster needs Dask: pip install 'dask[distributed]'.") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise CutcardError(
            f"No Dask scheduler answers at {quoted(address)}. Start one there."
        ) from error
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise CutcardError(
            f"The scheduler at {quoted(address)} has no workers. Start one."
        ) from None
    return client
