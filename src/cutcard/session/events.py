"""What a page is told. Each becomes a JSON object, with its `type` and its fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from cutcard.strategy.true_count import Counting
from cutcard.table.frames import Frame
from cutcard.table.preferences import Preferences
from cutcard.table.scene import Scene

Json = dict[str, Any]


@dataclass_transform(frozen_default=True)
class PageEvent:
    """Each subclass is a frozen dataclass."""

    type: ClassVar[str]

    def __init_subclass__(cls, type: str) -> None:
        dataclass(frozen=True)(cls).type = type


class Reply(PageEvent, type="reply"):
    """Every request gets one, after whatever it changed."""

    id: int | None  # None if the request could not be read
    error: str | None = None
    result: object = None
    version: int | None = None  # of the table that the result is about


class Catalog(PageEvent, type="catalog"):
    catalog: Json


class You(PageEvent, type="you"):
    """Who this page is, whenever that changes."""

    is_host: bool
    name: str | None
    preferences: Preferences
    tags: str
    has_plan: bool
    has_ramp: bool
    draft: Json  # as the Plan page's boxes show it
    saved: bool
    invitations: list[str]
    players: list[str]  # whose scores and reports it may ask for
    guests: list[Json]


class TableUpdate(PageEvent, type="table"):
    frames: Sequence[Frame]
    scene: Scene
    counting: Counting
    status: Json  # like the three above, the same for many pages
    own: Json


class CoachWords(PageEvent, type="coach"):
    words: str
    held_back: bool  # they are about a move that has not been made
    round: int | None = None  # that they are about, if it is not the one on the felt


class Notice(PageEvent, type="notice"):
    """It stays in sight until it has been read."""

    words: str
    topic: str = ""  # of a passing one, which a later one on the same replaces
    offer: tuple[str, str] | None = None  # a button's label, and the request that it sends


class CountCheck(PageEvent, type="count_check"):
    prompt: str
    version: int  # of the table that it is about
    step: float  # of + and −
    is_required: bool = False


class Dismissal(PageEvent, type="dismissal"):
    """The last that a page is told, when its link has been closed."""


class Send(NamedTuple):
    """The effect that tells one page of an event."""

    page: int
    event: PageEvent
