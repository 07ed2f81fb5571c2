"""The portable build of the kernels against the native one, and a first run against a later one."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.analysis import best_seconds, whole_analysis
from benchmarks.measure import (
    make_native_build,
    portable_build,
    print_hardware,
    report,
    scratch_home,
    seconds,
)
from benchmarks.simulation import COUNTING
from cutcard import simulate

TURNS = 5


def compare_builds(what: str, work: Callable[[], object], tries: int) -> None:
    shares = []
    for _ in range(TURNS):
        native = best_seconds(work, tries)
        with portable_build():
            shares.append(native / best_seconds(work, tries))
    report(
        f"Portable against native: {what}", f"{median(shares):.2f}", "0.6", median(shares) >= 0.6
    )


def compare_runs(*arguments: str) -> None:
    def timed(**variables: str) -> float:
        command, env = [sys.executable, "-m", "cutcard", *arguments], os.environ | variables
        return seconds(partial(subprocess.run, command, env=env, check=True, capture_output=True))

    turns = []
    for _ in range(TURNS):
        with scratch_home() as empty:
            turns.append((timed(NUMBA_CACHE_DIR=str(empty)), timed()))
    first, later = map(median, zip(*turns, strict=True))
    figure = f"{first:.2f} s and {later:.2f} s: {first / later:.2f} times"
    report(f"A first `{' '.join(arguments)}`, and a later one", figure, "2", first < 2 * later)


def main() -> None:
    print_hardware(), make_native_build()
    compare_builds("a whole analysis", whole_analysis, tries=30)
    for what, options in (("flat play", {}), ("counting", COUNTING)):
        compare_builds(what, partial(simulate, rounds=8e6, seed=1, threads=1, **options), tries=1)
    compare_runs("edge")
    compare_runs("simulate", "--rounds", "10M")


if __name__ == "__main__":
    main()
