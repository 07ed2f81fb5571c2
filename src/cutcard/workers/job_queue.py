"""Jobs are done a step at a time, so that a hint can go before older and longer work."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from cutcard.analysis.pausable import Pausable
from cutcard.engine.errors import CutcardError

CANNOT_RUN = "That needs the coach, which cannot run."


class Job(NamedTuple):
    function: Callable[..., Pausable[Any]]
    arguments: tuple[Hashable, ...]
    is_long: bool = False  # and so nobody is kept waiting for it


class JobDone(NamedTuple):
    job: Job
    result: Any  # or the CutcardError that it raised


class JobProgress(NamedTuple):
    percent: int


class JobQueue:
    def __init__(self) -> None:
        self._begun: dict[Job, Pausable[Any]] = {}
        self._percent = 0

    @property
    def first(self) -> Job | None:
        return next(iter(self._begun), None)

    def take(self, jobs: Sequence[Job]) -> None:
        """Do these, in this order, and drop any others."""
        self._begun = {job: self._begun.get(job) or job.function(*job.arguments) for job in jobs}

    def step(self) -> JobDone | JobProgress | None:
        try:
            share = next(next(iter(self._begun.values())))
        except StopIteration as end:
            return self.finish(end.value)
        except CutcardError as error:
            return self.finish(CutcardError(str(error)))  # of a kind that can be pickled
        if share is None or int(100 * share) == self._percent:
            return None
        self._percent = int(100 * share)
        return JobProgress(self._percent)

    def finish(self, result: object) -> JobDone:
        del self._begun[job := next(iter(self._begun))]
        return JobDone(job, result)
