"""A session's state: the game, the pages that are open at it, and what they are waiting for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from cutcard.analysis.pausable import Pausable
from cutcard.session.effects import Effect, Work
from cutcard.session.events import PageEvent, Send
from cutcard.session.game import Game
from cutcard.session.messages import Received
from cutcard.session.pace import Pace, Timeouts
from cutcard.session.visitor import Visitor
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import PlanInForce
from cutcard.workers.job_queue import Job


class Hosting(NamedTuple):
    """What differs from one host to another."""

    indices: Callable[[IndexKey], Pausable[str]]
    is_saved: bool
    urls: tuple[str, ...] = ()  # for guests
    timeouts: Timeouts = Timeouts()
    precomputed: Mapping[Job, Any] = MappingProxyType({})


@dataclass(frozen=True)
class State:
    game: Game
    hosting: Hosting
    notices: tuple[str, ...] = ()  # for the host, when they first look
    visitors: Mapping[int, Visitor] = field(default_factory=dict)  # by page
    pace: Pace = Pace()  # noqa: RUF009
    offers_the_course: bool = False  # in a notice that is still up
    practice_deadline: float | None = None  # for a choice in the casino test
    rng: Random = field(default_factory=Random)  # for drills and count checks

    waiting: tuple[Received, ...] = ()  # each for a job
    results: Mapping[Job, Any] = field(default_factory=dict)  # of the jobs that are still wanted
    work: Work = Work()  # noqa: RUF009  # as the host was last told
    indices_asked: Mapping[str, IndexKey] = field(default_factory=dict)  # to be shown, by screen
    guests_indices: IndexKey | None = None  # begun, and so to be finished and never begun again
    index_progress: float = 0
    last_simulated: PlanInForce | None = None  # whose indices stand in while others are worked out
    grading: Job | None = None
    grade_at: float | None = 0  # when to look for a round to grade

    # These two last for one update.
    effects: tuple[Effect, ...] = ()
    cannot_save: str | None = None

    @property
    def present(self) -> set[str]:
        return {visitor.screen for visitor in self.visitors.values()}

    def result_of(self, job: Job) -> Any:
        """A job's result, or None while it is not done."""
        return self.results.get(job, self.hosting.precomputed.get(job))

    def index_job(self, key: IndexKey) -> Job:
        return Job(self.hosting.indices, (key,), is_long=True)

    def with_game(self, game: Game) -> Self:
        return replace(self, game=game)

    def with_visitor(self, visitor: Visitor) -> Self:
        return replace(self, visitors={**self.visitors, visitor.page: visitor})

    def doing(self, *effects: Effect) -> Self:
        return replace(self, effects=(*self.effects, *effects))

    def telling(self, visitor: Visitor, event: PageEvent) -> Self:
        return self.doing(Send(visitor.page, event))

    def telling_screen(self, screen: str, event: PageEvent) -> Self:
        pages = (page for page, visitor in self.visitors.items() if visitor.screen == screen)
        return self.doing(*(Send(page, event) for page in pages))
