"""The table's worker: it carries one page's messages to the session, as the server does many's."""

import json
from collections import deque
from contextlib import ExitStack, closing, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from cutcard.engine.errors import CutcardError
from cutcard.learning.coach.coach import Coach
from cutcard.learning.report.pending import grade_round
from cutcard.session.admission import Admission, Pass
from cutcard.session.encoding import encode
from cutcard.session.events import Chore, Letter, Output
from cutcard.session.pace import Patience
from cutcard.session.protocol import Request
from cutcard.session.session import Session
from cutcard.site.page_requests import read_request
from cutcard.site.precomputed import built_ahead
from cutcard.site.remote import Bytes, NotYetError, RemoteAnalyst
from cutcard.store.faults import DamagedSaveError, NewerSaveError
from cutcard.store.opening import open_game
from cutcard.store.transfer import exported, received

PAGE = 1


def open_table(path: str) -> "Host | str":
    """Or why the save cannot be opened."""
    try:
        return Host(Path(path))
    except NewerSaveError:
        return "Your save is from a newer Cutcard than this one, and was left untouched."
    except DamagedSaveError:
        return "Your save is damaged, and was left untouched."
    except CutcardError as error:
        return str(error)


def limber_up() -> None:
    """A deal that is thrown away, as a browser compiles each function when it is first used."""
    with TemporaryDirectory() as folder, closing(Host(Path(folder, "cutcard.db"))) as host:
        host.receive('{"type": "deal", "version": 0}')
        host.turn()


class Host:
    """After each call, the worker calls `turn`, stores the save, and only then tells the page."""

    def __init__(self, path: Path) -> None:
        self._held = ExitStack()
        self._game = game = self._held.enter_context(open_game(path=path, lock=nullcontext))
        self._analyst = RemoteAnalyst(game, built_ahead())
        self._session = Session(game, self._analyst, Admission(game.save), Patience())
        self._requests: deque[Request] = deque()  # the first may be waiting for the coach
        self._chores: list[Chore] = []
        self._letters: list[Letter] = []
        self._deadline: float | None = None
        self._grading: int | None = None  # the round
        self._note(self._session.arrive(PAGE, Pass(is_host=True), monotonic()))

    def close(self) -> None:
        self._held.close()

    def receive(self, text: str) -> None:
        self._requests.append(read_request(text))

    def take_result(self, ticket: int, pickled: Bytes) -> None:
        self._analyst.take_result(ticket, pickled.to_bytes())

    def note_progress(self, percent: int) -> None:
        self._analyst.index_progress = percent / 100

    def do_without_the_coach(self) -> None:
        self._analyst.has_failed = True

    def export(self) -> bytes:
        return exported(self._game.save)

    def load(self, content: Bytes) -> str:
        """A reply, as JSON."""
        try:
            with received(content.to_bytes()) as loaded:
                self._note(self._session.load_save(loaded, monotonic()))
        except CutcardError as error:
            return json.dumps({"error": str(error)})
        self._grading = None
        return json.dumps({"error": None, "result": " ".join(loaded.notices)})

    def turn(self) -> tuple[list[str], list[tuple[int, bytes]], float | None]:
        """Do all that can be done. Gives the news, jobs to send, and seconds to the next turn."""
        with suppress(NotYetError):
            while self._requests:
                self._note(self._session.receive(PAGE, self._requests[0], monotonic()))
                self._requests.popleft()
        self._note(self._session.tick(monotonic()))
        self._chores = [chore for chore in self._chores if not self._does(chore)]
        if self._analyst.is_ready():
            with suppress(NotYetError, CutcardError):
                self._analyst.work_on_indices()
            self._think_ahead()
            self._grade()
        letters, self._letters = self._letters, []
        errands, self._analyst.unsent = self._analyst.unsent, []
        return [*encode(letters)], errands, self._deadline and self._deadline - monotonic()

    def _note(self, out: Output) -> None:
        self._letters += out.letters
        self._chores += out.chores
        self._deadline = out.deadline

    def _does(self, chore: Chore) -> bool:
        try:
            self._letters.append(chore())
        except NotYetError:
            return False
        return True

    def _think_ahead(self) -> None:
        """While the cards land, so that a move which the coach checks does not wait for it."""
        coach, view = Coach(self._game, self._analyst), self._game.scene.round
        if view and view.turn and coach.speaks_unasked:
            with suppress(NotYetError, CutcardError):
                coach.counsel(view)

    def _grade(self) -> None:
        save = self._game.save
        try:
            while number := self._grading or save.grades.newest_pending():
                self._grading = number
                grade_round(save, number, self._analyst)
                self._grading = None
        except NotYetError:
            return
        except CutcardError:
            self._grading = None
