"""The runs that a page has lately asked about, so that each answer adds to the one before."""

from collections.abc import Hashable
from typing import TypeVar

RUNS_KEPT = 8

Key = TypeVar("Key", bound=Hashable)
Run = TypeVar("Run")


def keep(runs: dict[Key, Run], key: Key, run: Run) -> None:
    runs.pop(key, None)
    runs[key] = run
    for oldest in [*runs][:-RUNS_KEPT]:
        del runs[oldest]
