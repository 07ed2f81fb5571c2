"""A run is cut into blocks, each seeded by its number. They are given back in order, so where
they ran cannot change the result."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from cutcard.analysis.ranks import Floats
from cutcard.engine.errors import CutcardError, quoted
from cutcard.kernels import builds
from cutcard.simulation.blocks import play_block, prepare
from cutcard.simulation.setup import Setup

BLOCK_ROUNDS = 4_000_000
CONNECT_SECONDS = 10
WORTH_COMPILING = 10**9  # rounds, which take longer than the native build does to make

Result = TypeVar("Result")


def blocks(
    setup: Setup, seed: int, rounds: int, threads: int | None, cluster: Any
) -> Generator[Floats]:
    """Each block's sums."""
    firsts = enumerate(range(0, rounds, BLOCK_ROUNDS))
    calls = ((setup, seed, block, min(BLOCK_ROUNDS, rounds - first)) for block, first in firsts)
    return in_order(play_block, calls, threads, cluster, rounds, lambda: prepare(setup))


def in_order(
    play: Callable[..., Result],
    calls: Iterable[tuple[Any, ...]],
    threads: int | None,
    cluster: Any,
    rounds: int,
    make_tables: Callable[[], object],
) -> Generator[Result]:
    """The result of each call, with only a few under way at once. They play so many rounds."""
    under_way: deque[Any] = deque()
    if cluster is None:
        make_tables()  # once for all the threads, as the build is loaded
        builds.current()
    with _workers(threads, cluster, is_long=rounds >= WORTH_COMPILING) as (submit, workers):
        try:
            for arguments in calls:
                under_way.append(submit(play, *arguments))
                while len(under_way) > 3 * workers():
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            for future in under_way:
                future.cancel()


@contextmanager
def _workers(
    threads: int | None, cluster: Any, is_long: bool
) -> Iterator[tuple[Callable[..., Any], Callable[[], int]]]:
    """A way to start a block, and to ask how many can run at once."""
    if cluster is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        size = threads or cores or 1
        if is_long:
            builds.start_compiling()
        with ThreadPoolExecutor(size) as pool:
            yield pool.submit, lambda: size
    elif isinstance(cluster, str):
        with _connect(cluster) as client, _workers(None, client, is_long) as workers:
            yield workers
    elif hasattr(cluster, "nthreads"):
        if is_long:
            cluster.run(builds.start_compiling)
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
