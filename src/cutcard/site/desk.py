"""The analyzer's worker. It works a step at a time, so that a hint can go before older jobs."""

import pickle
from typing import Any

from cutcard.analysis.stepping import Steps
from cutcard.engine.errors import CutcardError
from cutcard.site.remote import Bytes
from cutcard.training import jobs


class Desk:
    def __init__(self) -> None:
        self._begun: list[tuple[int, Steps[Any]]] = []  # the most urgent last

    @property
    def is_busy(self) -> bool:
        return bool(self._begun)

    def take(self, ticket: int, pickled: Bytes) -> None:
        job, arguments = pickle.loads(pickled.to_bytes())
        self._begun.insert(0 if job is jobs.grades else len(self._begun), (ticket, job(*arguments)))

    def step(self) -> tuple[int, bytes] | None:
        """A job's ticket and result, if this was its last step."""
        ticket, steps = self._begun[-1]
        try:
            next(steps)
        except StopIteration as end:
            result = end.value
        except CutcardError as error:
            result = CutcardError(str(error))
        else:
            return None
        self._begun.pop()
        return ticket, pickle.dumps(result)
