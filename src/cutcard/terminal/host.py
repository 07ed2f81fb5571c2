"""The terminal as a session's one page. It keeps what it is told until the screen takes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Self, cast

from cutcard.engine.errors import CutcardError
from cutcard.host import Host
from cutcard.session import protocol
from cutcard.session.admission import Credentials
from cutcard.session.events import CoachWords, CountCheck, Json, Notice, Reply, Send, TableUpdate
from cutcard.session.game import Game
from cutcard.session.messages import Arrive, EditGame, Received
from cutcard.session.state import Hosting
from cutcard.store.save import Save
from cutcard.table.frames import Frame
from cutcard.workers.job_queue import Job
from cutcard.workers.thread import ThreadWorker, cached_indices

PAGE = 1
START_AFTER = 1.5  # seconds, so that loading the analyzer does not slow the first hand


class TerminalHost(Host):
    def __init__(self, save: Save, game: Game) -> None:
        super().__init__(save, game, Hosting(cached_indices, bool(save.path)))
        self.coach_says = self.count_check = self.problem = ""
        self.frames: list[Frame] = []
        self.practice: Json | None = None  # the banner of the practice table, while it is in use
        self.notices: dict[str, str] = {}  # by topic, until a key is pressed after them
        self.offers: dict[str, str] = {}  # by topic: any request that answers its notice
        self._replies: dict[int | None, Reply] = {}
        self._ids = count(1)

    def __enter__(self) -> Self:
        self._worker = ThreadWorker(self.inbox.put, START_AFTER)
        self.send(Arrive(PAGE, Credentials(is_host=True)))
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    @property
    def game(self) -> Game:
        """With the table that is on the screen, which may be the practice table."""
        return self.state.game.at_practice

    def start_asking(self, request: protocol.Request) -> int:
        self.send(Received(PAGE, replace(request, id=(id := next(self._ids)))))
        return id

    def reply_to(self, id: int) -> Reply | None:
        """The reply to a request, once it has come. A refusal is raised."""
        if (reply := self._replies.pop(id, None)) and reply.error:
            raise CutcardError(reply.error)
        return reply

    def ask(self, request: protocol.Request) -> Any:
        id = self.start_asking(request)
        self.wait_until(lambda: id in self._replies)
        return cast(Reply, self.reply_to(id)).result

    def edit(self, change: Callable[[Game], Game]) -> None:
        self.send(EditGame(change))

    def wait_until(self, is_done: Callable[[], object]) -> None:
        self.take_messages()
        while not is_done():
            self._worker.hurry()
            self.take_messages(patience=0.05)

    @property
    def offer(self) -> str | None:
        """The request that U sends."""
        return next(filter(None, self.offers.values()), None)

    def clear_notices(self, is_answered: bool) -> None:
        """One with an offer stays until that is answered."""
        self.offers = {} if is_answered else self.offers
        self.notices = {
            each: words for each, words in self.notices.items() if self.offers.get(each)
        }

    def take_frames(self) -> list[Frame]:
        frames, self.frames = self.frames, []
        return frames

    def deliver(self, events: list[Send]) -> None:
        for _, event in events:
            match event:
                case Reply(id):
                    self._replies[id] = event
                case CoachWords(words):
                    self.coach_says = words
                case Notice("", topic):
                    self.notices.pop(topic, None), self.offers.pop(topic, None)
                case Notice(words, topic, offer):
                    self.notices[topic] = f"{words} U: {offer[0]}." if offer else words
                    self.offers = {**self.offers, topic: offer[1] if offer else ""}
                case CountCheck(prompt):
                    self.count_check = prompt
                case TableUpdate(frames, status=status, own=own):
                    self.practice = own.get("practice")
                    self.frames += frames
                    self.problem = status["problem"] or ""

    def work(self, jobs: Sequence[Job], is_urgent: bool) -> None:
        self._worker.take(jobs, is_urgent)
