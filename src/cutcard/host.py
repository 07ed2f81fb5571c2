"""What the server, the site and the terminal share: passing messages in, and effects out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic

from cutcard.engine.errors import CutcardError
from cutcard.session.effects import Commit, Read, Wake, Work
from cutcard.session.events import Send
from cutcard.session.game import Game
from cutcard.session.messages import LoadSave, Message, NotSaved, Tick
from cutcard.session.state import Hosting, State
from cutcard.session.update import update
from cutcard.store.save import Save
from cutcard.workers.job_queue import Job


class Host(ABC):
    def __init__(self, save: Save, game: Game, hosting: Hosting) -> None:
        self.save, self.state = save, State(game, hosting, tuple(save.notices))
        self.inbox: SimpleQueue[Message] = SimpleQueue()  # which any thread may add to
        self.deadline: float | None = None  # of the next Tick

    @property
    def game(self) -> Game:
        return self.state.game

    def send(self, message: Message) -> None:
        """Nothing is shown, and the state is not changed, until the save has been written."""
        state, effects = update(self.state, message, self.now())
        if isinstance(commit := effects[0], Commit):
            try:
                self.save.commit(commit.writes)
            except CutcardError as error:
                state, effects = update(self.state, NotSaved(message, str(error)), self.now())
        self.state = state
        self.deliver([effect for effect in effects if isinstance(effect, Send)])
        for effect in effects:
            match effect:
                case Read(function):
                    self.read(partial(function, self.save))
                case Work(jobs, is_urgent):
                    self.work(jobs, is_urgent)
                case Wake(time):
                    self.wake(time)

    def load(self, loaded: Save) -> None:
        """Go on from another save. If this raises, nothing has changed."""
        self.send(LoadSave(loaded, loaded.index_tables()))

    def take_messages(self, patience: float = 0) -> None:
        """Send all that is in the inbox, after waiting `patience` seconds for the first."""
        with suppress(Empty):
            while True:
                if self.deadline is not None and self.deadline <= self.now():
                    self.send(Tick())
                self.send(self.inbox.get(timeout=patience))
                patience = 0

    def now(self) -> float:
        return monotonic()

    @abstractmethod
    def deliver(self, events: list[Send]) -> None: ...

    def read(self, function: Callable[[], Message]) -> None:
        """Its message is sent later, once this `send` is over."""
        self.inbox.put(function())

    @abstractmethod
    def work(self, jobs: Sequence[Job], is_urgent: bool) -> None: ...

    def wake(self, time: float | None) -> None:
        self.deadline = time
