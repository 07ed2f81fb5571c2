"""The coach's worker: jobs come pickled from the table's, and their results go back pickled."""

import pickle

from cutcard.site.host import Bytes
from cutcard.workers.job_queue import JobQueue


class CoachWorker:
    def __init__(self) -> None:
        self._queue = JobQueue()

    @property
    def is_busy(self) -> bool:
        return self._queue.first is not None

    def take(self, pickled: Bytes) -> None:
        self._queue.take(pickle.loads(pickled.to_bytes()))

    def step(self) -> bytes | None:
        report = self._queue.step()
        return report and pickle.dumps(report)
