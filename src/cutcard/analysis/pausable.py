"""Slow work that can be paused, for a browser's worker, which has no threads."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Pausable = Generator[float | None, None, Result]  # a yield is a pause, and may say the share done


def finished(steps: Pausable[Result], progress: Callable[[float], object] | None = None) -> Result:
    try:
        while True:
            if (share := next(steps)) is not None and progress:
                progress(share)
    except StopIteration as end:
        result: Result = end.value
        return result
