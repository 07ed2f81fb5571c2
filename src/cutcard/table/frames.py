"""The moments that lead from one scene to the next, and how long each is shown."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.steps import EventKind
from cutcard.table.dealing import Advance
from cutcard.table.narration import tell
from cutcard.table.scene import Scene, scene_at
from cutcard.table.table import Table

SHUFFLE = "shuffle"
# In the time that one card takes.
_BEATS: dict[str, float] = {
    EventKind.CARD: 1,
    EventKind.HOLE_CARD: 1,
    EventKind.REVEAL: 1.5,
    EventKind.SIDE_BETS: 1,
    EventKind.MOVE: 0.3,
    EventKind.PEEK: 2.5,
    EventKind.SETTLE: 0,
    EventKind.REFILL: 4.5,
    SHUFFLE: 4.5,
}
_BEATS_TO_SPLIT, _BEATS_FOR_A_HIT = 1.3, 6


class Frame(NamedTuple):
    """One moment to show on the way to the table's new scene."""

    kind: str  # SHUFFLE, or an EventKind
    words: str
    scene: Scene
    action: Action | None = None

    @property
    def has_a_side_hit(self) -> bool:
        seats = (
            self.scene.round.seats if self.scene.round and self.kind == EventKind.SIDE_BETS else ()
        )
        return any(wager.hit for seat in seats for wager in seat.side_bets)

    @property
    def beats(self) -> float:
        if self.has_a_side_hit:
            return _BEATS_FOR_A_HIT
        return _BEATS_TO_SPLIT if self.action is Action.SPLIT else _BEATS[self.kind]


def ends_a_round(frames: Iterable[Frame]) -> bool:
    return any(frame.kind == EventKind.SETTLE for frame in frames)


def frames_of(before: Table, advance: Advance, follow_hands: bool = True) -> list[Frame]:
    # Someone who left as the round ended is still in its last frames.
    leavers = (place for place in before.places if place.leaving)
    table, frames = reduce(Table.with_place, leavers, advance.table), []
    for event in advance.events:
        scene = scene_at(table, event.view, event.at if follow_hands else None)
        frames.append(Frame(event.kind, tell(event, scene), scene, event.action))
    return frames
