"""What a page is told. Each becomes a JSON object, with its `type` and its fields."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from cutcard.table.preferences import Preferences

Json = dict[str, Any]


class News:
    type: ClassVar[str]


@dataclass(frozen=True)
class Reply(News):
    """Every request gets one, after whatever it changed."""

    type = "reply"
    id: int | None  # None if the request could not be read
    error: str | None = None
    result: object = None
    version: int | None = None  # of the table that the result is about


@dataclass(frozen=True)
class Catalog(News):
    type = "catalog"
    catalog: Json


@dataclass(frozen=True)
class You(News):
    """Who this page is, whenever that changes."""

    type = "you"
    is_host: bool
    name: str | None
    preferences: Preferences
    tags: str
    plan: Json  # as the Plan page's boxes show it
    saved: bool
    invitations: list[str]
    players: list[str]  # whose scores and reports it may ask for
    guests: list[Json]


@dataclass(frozen=True)
class TableUpdate(News):
    type = "table"
    common: Json  # the same object for every page that counts alike, so it is encoded once
    own: Json


@dataclass(frozen=True)
class CoachWords(News):
    type = "coach"
    words: str
    held_back: bool  # they are about a move that has not been made
    round: int | None = None  # that they are about, if it is not the one on the felt


@dataclass(frozen=True)
class CountCheck(News):
    type = "count_check"
    prompt: str
    round: int  # that it follows


@dataclass(frozen=True)
class Dismissal(News):
    """The last that a page is told, when its link has been closed."""

    type = "dismissal"


class Letter(NamedTuple):
    page: int
    news: News


Chore = Callable[[], Letter]


@dataclass
class Output:
    """What comes out of a session when a message or a tick goes in."""

    letters: list[Letter] = field(default_factory=list)
    # Slow work that changes nothing at the table. It may be done later, or on another thread.
    chores: list[Chore] = field(default_factory=list)
    deadline: float | None = None  # when to tick, if nothing else has come by then
