"""The table's side of the analyzer's worker."""

import pickle
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, Protocol

from cutcard.analysis.pausable import Pausable, Result
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning import jobs
from cutcard.learning.analyst import Analyst, Arguments
from cutcard.site import precomputed
from cutcard.store.save import SavedGame

RESULTS_KEPT = 32
_LASTING = (jobs.basics, jobs.warm_up)


class Bytes(Protocol):
    """JavaScript's, as Pyodide hands them over."""

    def to_bytes(self) -> bytes: ...


class NotYetError(Exception):
    """The job has been sent. Try again when a result has come."""


class Errand(NamedTuple):
    job: Callable[..., Pausable[Any]]
    arguments: tuple[Hashable, ...]


class RemoteAnalyst(Analyst):
    def __init__(self, game: SavedGame, built_ahead: dict[Rules, jobs.Basics]) -> None:
        self._game, self._tickets = game, count(1)
        self._results: dict[Errand, Any] = {
            Errand(jobs.basics, (rules,)): basics for rules, basics in built_ahead.items()
        }
        self._sent: dict[int, Errand] = {}
        self.unsent: list[tuple[int, bytes]] = []

    def has_chart(self) -> bool:
        return self._has_done(jobs.basics)

    def is_ready(self) -> bool:
        return all([self._has_done(jobs.warm_up), self.has_chart()]) and not self.has_failed

    def work_out(
        self,
        job: Callable[Arguments, Pausable[Result]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        if (errand := Errand(job, args)) not in self._results:
            if self.has_failed:
                raise CutcardError("That needs the coach, which cannot run.")
            self._send(errand)
            raise NotYetError
        result: Result = self._results[errand]
        if isinstance(result, CutcardError):
            raise result
        return result

    def take_result(self, ticket: int, pickled: bytes) -> None:
        if errand := self._sent.pop(ticket, None):
            self._results[errand] = pickle.loads(pickled)
        passing = [errand for errand in self._results if errand.job not in _LASTING]
        for errand in passing[:-RESULTS_KEPT]:
            del self._results[errand]

    def work_on_indices(self) -> None:
        """Any that the game awaits. The coach's worker does only the latest that it was sent."""
        if subject := self._game.planner.indices_awaited:
            chart = self.basics(subject.rules).chart
            stale = (
                ticket
                for ticket, (job, arguments) in self._sent.items()
                if job is precomputed.indices and arguments[0] != subject
            )
            for ticket in list(stale):
                del self._sent[ticket]
            self._game.planner.shelf.add(
                subject, self.work_out(precomputed.indices, subject, chart)
            )
            self.index_progress = 0

    def _has_done(self, job: Callable[[Rules], Pausable[object]]) -> bool:
        try:
            with suppress(CutcardError):  # each asker is told
                self.work_out(job, self._game.table.rules)
        except NotYetError:
            return False
        return True

    def _send(self, errand: Errand) -> None:
        if errand not in self._sent.values():
            self._sent[ticket := next(self._tickets)] = errand
            self.unsent.append((ticket, pickle.dumps((*errand,))))
