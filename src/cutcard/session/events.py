"""What a page is told. Each becomes a JSON object, with its `type` and its fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from cutcard.strategy.true_count import Counting
from cutcard.table.frames import Frame
from cutcard.table.preferences import Preferences
from cutcard.table.scene import Scene

Json = dict[str, Any]


class PageEvent:
    type: ClassVar[str]


@dataclass(frozen=True)
class Reply(PageEvent):
    """Every request gets one, after whatever it changed."""

    type = "reply"
    id: int | None  # None if the request could not be read
    error: str | None = None
    result: object = None
    version: int | None = None  # of the table that the result is about


@dataclass(frozen=True)
class Catalog(PageEvent):
    type = "catalog"
    catalog: Json


@dataclass(frozen=True)
class You(PageEvent):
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
class TableUpdate(PageEvent):
    type = "table"
    frames: Sequence[Frame]
    scene: Scene
    counting: Counting
    status: Json  # like the three above, the same for many pages
    own: Json


@dataclass(frozen=True)
class CoachWords(PageEvent):
    type = "coach"
    words: str
    held_back: bool  # they are about a move that has not been made
    round: int | None = None  # that they are about, if it is not the one on the felt


@dataclass(frozen=True)
class CountCheck(PageEvent):
    type = "count_check"
    prompt: str
    round: int  # that it follows


@dataclass(frozen=True)
class Dismissal(PageEvent):
    """The last that a page is told, when its link has been closed."""

    type = "dismissal"


class Send(NamedTuple):
    """The effect that tells one page of an event."""

    page: int
    event: PageEvent
