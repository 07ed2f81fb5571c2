"""A bar on standard error for a long job, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WORKING_OUT = "Working out the indices"


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives the function to tell the share done. The bar appears when that is first called."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(doing, total=1)

    def advance(share: float) -> None:
        bar.update(task, completed=share)
        if sys.stderr.isatty():
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
