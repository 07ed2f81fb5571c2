"""The thread that does an installed table's jobs, and the one job that only it can do."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from cutcard.analysis.pausable import Pausable
from cutcard.engine.errors import CutcardError
from cutcard.strategy.index_table import IndexKey
from cutcard.workers.job_queue import CANNOT_RUN, Job, JobDone, JobProgress, JobQueue


class ThreadWorker:
    def __init__(self, report: Callable[[JobDone | JobProgress], object], delay: float = 0) -> None:
        """It starts after `delay` seconds, unless a job is urgent. It reports from its thread."""
        self._report, self._delay, self._queue = report, delay, JobQueue()
        self._lists: SimpleQueue[Sequence[Job] | None] = SimpleQueue()  # None ends the thread
        self._hurried = threading.Event()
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

    def _run(self) -> None:
        self._hurried.wait(self._delay)
        patience: float | None = None
        while self._takes_lists(patience):
            if job := self._queue.first:
                self._step()
            elif patience == 0:  # the first jobs are done, and a table lasts long enough to gain
                from cutcard.kernels.builds import start_compiling

                start_compiling()
            patience = 0 if job else None

    def _takes_lists(self, patience: float | None) -> bool:
        """Waits so long for the first. False once the thread is to end."""
        with suppress(Empty):
            while (jobs := self._lists.get(timeout=patience)) is not None:
                self._queue.take(jobs)
                patience = 0
            return False
        return True

    def _step(self) -> None:
        try:
            report = self._queue.step()
        except Exception:  # a bug must not leave a table waiting for ever
            logging.getLogger("cutcard").exception("The coach failed.")
            report = self._queue.finish(CutcardError(CANNOT_RUN))
        if report:
            self._report(report)


def cached_indices(key: IndexKey) -> Pausable[str]:
    from cutcard.analysis.analysis import computed_chart
    from cutcard.analysis.index_cache import indices_in_steps

    return (yield from indices_in_steps(key, computed_chart(key.rules))).to_json(key)
