"""The analyzer's worker. It works a step at a time, so that a hint can go before older jobs."""

import pickle
from typing import Any, NamedTuple

from cutcard.analysis.pausable import Pausable
from cutcard.engine.errors import CutcardError
from cutcard.learning import jobs
from cutcard.site import precomputed
from cutcard.site.remote import Bytes

_PATIENT = (jobs.grades, precomputed.indices)  # the first the most so


class Work(NamedTuple):
    ticket: int
    job: object
    steps: Pausable[Any]

    @property
    def urgency(self) -> int:
        return _PATIENT.index(self.job) if self.job in _PATIENT else len(_PATIENT)


class Desk:
    def __init__(self) -> None:
        self._begun: list[Work] = []  # the most urgent last
        self.percent = 0  # done of the latest indices

    @property
    def is_busy(self) -> bool:
        return bool(self._begun)

    def take(self, ticket: int, pickled: Bytes) -> None:
        job, arguments = pickle.loads(pickled.to_bytes())
        if job is precomputed.indices:  # any others are no longer wanted
            self._begun, self.percent = [work for work in self._begun if work.job is not job], 0
        self._begun.append(Work(ticket, job, job(*arguments)))
        self._begun.sort(key=lambda work: work.urgency)

    def step(self) -> tuple[int, bytes] | None:
        """A job's ticket and result, if this was its last step."""
        ticket, _, steps = self._begun[-1]
        try:
            self.percent = self.percent if (share := next(steps)) is None else int(100 * share)
        except StopIteration as end:
            result = end.value
        except CutcardError as error:
            result = CutcardError(str(error))
        else:
            return None
        self._begun.pop()
        return ticket, pickle.dumps(result)
