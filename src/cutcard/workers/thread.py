"""The thread that does an installed table's jobs, and the two jobs that only it can do."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from cutcard.analysis.pausable import Pausable
from cutcard.engine.errors import CutcardError
from cutcard.kernels.background import is_compiled, stop_compilers
from cutcard.libraries import check_installed, is_installed
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import PlanInForce
from cutcard.workers.job_queue import CANNOT_RUN, Job, JobDone, JobProgress, JobQueue

LOOK_AGAIN = 0.25  # seconds, for another process to have compiled the kernels


class ThreadWorker:
    def __init__(self, report: Callable[[JobDone | JobProgress], object], delay: float = 0) -> None:
        """It starts after `delay` seconds, unless a job is urgent. It reports from its thread."""
        self._report, self._delay, self._queue = report, delay, JobQueue()
        self._lists: SimpleQueue[Sequence[Job] | None] = SimpleQueue()  # None ends the thread
        self._hurried = threading.Event()
        self._has_numba: bool | None = None  # once that is known
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def take(self, jobs: Sequence[Job], is_urgent: bool) -> None:
        self._lists.put(jobs)
        if is_urgent:
            self.hurry()

    def hurry(self) -> None:
        self._hurried.set()

    def close(self) -> None:
        self._lists.put(None)
        self.hurry()
        self._thread.join()
        stop_compilers()

    def _run(self) -> None:
        self._hurried.wait(self._delay)
        patience: float | None = None
        while self._takes_lists(patience):
            job = self._queue.first
            if self._has_numba is None and (job is None or job.is_long):
                self._has_numba = _has_numbas_kernels()
            if job:
                self._step()
            patience = 0 if job else LOOK_AGAIN if self._has_numba is None else None

    def _takes_lists(self, patience: float | None) -> bool:
        """Waits so long for the first. False once the thread is to end."""
        with suppress(Empty):
            while (jobs := self._lists.get(timeout=patience)) is not None:
                self._queue.take(jobs)
                patience = 0
            return False
        return True

    def _step(self) -> None:
        from cutcard.analysis.backend import using_numpy_kernels

        try:
            with using_numpy_kernels(not self._has_numba):
                report = self._queue.step()
        except Exception:  # a bug must not leave a table waiting for ever
            logging.getLogger("cutcard").exception("The coach failed.")
            report = self._queue.finish(CutcardError(CANNOT_RUN))
        if report:
            self._report(report)


def _has_numbas_kernels() -> bool | None:
    """None while another process is compiling them. Until then the NumPy ones serve."""
    if not is_installed("numba"):
        return False
    from cutcard.analysis.analysis import analyze
    from cutcard.kernels.compiling import runs_from_cache

    def use() -> object:
        return analyze().hand("T T", "T")

    return runs_from_cache(use) if is_compiled("analyze().basic_ev", use) else None


def cached_indices(key: IndexKey) -> Pausable[str]:
    from cutcard.analysis.analysis import computed_chart
    from cutcard.analysis.index_cache import indices_in_steps

    return (yield from indices_in_steps(key, computed_chart(key.rules))).to_json(key)


def simulated_figures(
    plan: PlanInForce, is_provisional: bool, pinned: PlanInForce | None
) -> Pausable[dict[str, Any]]:
    check_installed("numba", "The simulator")
    from cutcard.planning.plan_figures import plan_figures

    yield None
    return plan_figures(plan, is_provisional, pinned)
