"""What a host tells its session."""

from collections.abc import Callable
from typing import NamedTuple

from cutcard.learning.report.pending import PendingRound
from cutcard.planning.in_force import IndexTables
from cutcard.session.admission import Credentials
from cutcard.session.events import Send
from cutcard.session.game import Game
from cutcard.session.protocol import Request
from cutcard.store.save import Save
from cutcard.workers.job_queue import JobDone, JobProgress


class Arrive(NamedTuple):
    page: int  # a number of the host's choosing
    credentials: Credentials


class Depart(NamedTuple):
    page: int


class Received(NamedTuple):
    page: int
    request: Request


class Tick(NamedTuple):
    pass


class PendingFound(NamedTuple):
    pending: PendingRound | None


class EditGame(NamedTuple):
    """Several changes at once, from one of the terminal's forms. A refusal is raised."""

    change: Callable[[Game], Game]


class LoadSave(NamedTuple):
    """Go on from another save. A refusal is raised."""

    loaded: Save
    index_tables: IndexTables


class NotSaved(NamedTuple):
    """What this message changed could not be written."""

    message: "Message"
    problem: str


Message = (
    Arrive | Depart | Received | Tick | JobDone | JobProgress | Send | PendingFound
    | EditGame | LoadSave | NotSaved
)  # fmt: skip
