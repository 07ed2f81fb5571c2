"""What a step gives back: the new round, and the events that led to it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.round import Round, Turn
from cutcard.engine.view import View, public_view


class EventKind(StrEnum):
    CARD = "card"  # dealt face up, to the hand `at` or else to the dealer
    HOLE_CARD = "hole_card"  # dealt face down
    REVEAL = "reveal"  # the hole card is turned
    SIDE_BETS = "side_bets"  # are paid or taken, but for any that wait for the dealer
    MOVE = "move"
    PEEK = "peek"  # the dealer looked, and has no blackjack
    REFILL = "refill"  # the shoe ran dry and the discards went back in
    SETTLE = "settle"


@dataclass(frozen=True, slots=True)
class Event:
    """Something everyone saw, with the view just after it: a table needs no rules to show it."""

    kind: EventKind
    view: View
    at: Turn | None = None
    card: Card | None = None
    action: Action | None = None


class Step(NamedTuple):
    round: Round
    events: tuple[Event, ...] = ()


class EventLog:
    """Collects the events of one step, unless the caller wants none."""

    def __init__(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._events: list[Event] = []

    def add(
        self,
        kind: EventKind,
        round: Round,
        at: Turn | None = None,
        card: Card | None = None,
        action: Action | None = None,
    ) -> Round:
        if self._is_wanted:
            self._events.append(Event(kind, public_view(round), at, card, action))
        return round

    def step_to(self, round: Round) -> Step:
        return Step(round, tuple(self._events))
