"""The table's worker: it carries one page's messages to the session, as the server does many's."""

import json
import pickle
from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

import dacite

from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.host import Host
from cutcard.opening import open_game
from cutcard.session.admission import Credentials
from cutcard.session.encoding import encode
from cutcard.session.events import Send
from cutcard.session.messages import Arrive, Received
from cutcard.session.protocol import REQUESTS, Request
from cutcard.session.state import Hosting
from cutcard.session.waiting import chart_job
from cutcard.site import precomputed
from cutcard.store.faults import DamagedSaveError, NewerSaveError
from cutcard.store.transfer import exported, received
from cutcard.table.preferences import HOST
from cutcard.workers.job_queue import CANNOT_RUN, Job, JobDone

PAGE = 1
CONVERTED = "Your save was converted for this version of Cutcard. Settings has the old one."


class Bytes(Protocol):
    """JavaScript's, as Pyodide hands them over."""

    def to_bytes(self) -> bytes: ...


def read_request(text: str) -> Request:
    """Only the page can have sent it, so it is not checked as the server checks one."""
    sent, config = json.loads(text), dacite.Config(cast=[tuple, StrEnum], check_types=False)
    return dacite.from_dict(REQUESTS[sent["type"]], sent, config)


def open_table(path: str) -> "SiteHost | str":
    """The host of the saved game, or words on why the save cannot be opened."""
    try:
        return SiteHost(Path(path))
    except NewerSaveError:
        return "Your save is from a newer Cutcard than this one, and was left untouched."
    except DamagedSaveError:
        return "Your save is damaged, and was left untouched."
    except CutcardError as error:
        return str(error)


def describe_save(content: Bytes) -> str:
    """Words to tell one earlier save from another."""
    try:
        with received(content.to_bytes()) as save:
            table = save.table
    except CutcardError:
        return "Damaged"
    if table is None:
        return "Empty"
    player = table.players[table.players_at(HOST)[0]]
    rounds = "1 round" if table.rounds_played == 1 else f"{table.rounds_played:,} rounds"
    return f"{rounds}, {player.name} with {money(player.bankroll)}"


def warm_up_table() -> None:
    """A deal that is thrown away, as a browser compiles each function when it is first used."""
    with TemporaryDirectory() as folder, closing(SiteHost(Path(folder, "cutcard.db"))) as host:
        host.receive('{"type": "deal", "version": 0}')
        host.turn()


class SiteHost(Host):
    """After each call, the worker calls `turn`, stores the save, and only then tells the page."""

    def __init__(self, path: Path) -> None:
        self._held = ExitStack()
        save, game = self._held.enter_context(
            open_game(path=path, lock=nullcontext, copy_words=CONVERTED)
        )
        charts = {chart_job(rules): basics for rules, basics in precomputed.charts().items()}
        super().__init__(save, game, Hosting(precomputed.indices, True, precomputed=charts))
        self.inbox.put(Arrive(PAGE, Credentials(is_host=True)))
        self._events: list[Send] = []
        self._jobs: bytes | None = None  # pickled, for the coach's worker
        self._has_coach = True

    def close(self) -> None:
        self._held.close()

    def receive(self, text: str) -> None:
        self.inbox.put(Received(PAGE, read_request(text)))

    def take_report(self, pickled: Bytes) -> None:
        self.inbox.put(pickle.loads(pickled.to_bytes()))

    def do_without_the_coach(self) -> None:
        self._has_coach = False
        self.work(*self.state.work)

    def export(self) -> bytes:
        return exported(self.save)

    def load_file(self, content: Bytes) -> str:
        """A reply, as JSON."""
        try:
            with received(content.to_bytes()) as loaded:
                self.load(loaded)
        except CutcardError as error:
            return json.dumps({"error": str(error)})
        return json.dumps({"error": None, "result": " ".join(loaded.notices)})

    def turn(self) -> tuple[list[str], bytes | None, float | None]:
        """Do all that can be done. Gives the events, any new jobs, and seconds to the next turn."""
        self.take_messages()
        events, self._events, jobs, self._jobs = self._events, [], self._jobs, None
        return [*encode(events)], jobs, self.deadline and self.deadline - self.now()

    def deliver(self, events: list[Send]) -> None:
        self._events += events

    def work(self, jobs: Sequence[Job], is_urgent: bool) -> None:
        if self._has_coach:
            self._jobs = pickle.dumps(jobs)
        elif jobs:
            self.inbox.put(JobDone(jobs[0], CutcardError(CANNOT_RUN)))
