"""What a host tells its session."""

from collections.abc import Callable
from typing import NamedTuple

from cutcard.learning.report.pending import PendingRound
from cutcard.planning.in_force import IndexTables
from cutcard.session.admission import Credentials
from cutcard.session.events import Reply
from cutcard.session.game import Game
from cutcard.session.protocol import Numbered
from cutcard.store.save import Save
from cutcard.workers.job_queue import JobDone, JobProgress


class Arrive(NamedTuple):
    page: int  # a number of the host's choosing
    held: Credentials


class Depart(NamedTuple):
    page: int


class Received(NamedTuple):
    page: int
    request: Numbered


class Tick(NamedTuple):
    pass


class Answered(NamedTuple):
    """A page's query, from the save."""

    page: int
    reply: Reply


class PendingFound(NamedTuple):
    pending: PendingRound | None


class EditGame(NamedTuple):
    """From the terminal's forms, which change several things at once. A refusal is raised."""

    change: Callable[[Game], Game]


class LoadSave(NamedTuple):
    """A refusal is raised."""

    loaded: Save
    index_tables: IndexTables


class NotSaved(NamedTuple):
    """What this message changed could not be written."""

    message: "Message"
    problem: str


Message = (
    Arrive | Depart | Received | Tick | JobDone | JobProgress | Answered | PendingFound
    | EditGame | LoadSave | NotSaved
)  # fmt: skip
