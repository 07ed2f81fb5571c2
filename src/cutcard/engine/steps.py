"""What a step gives back: the new round, and the events that led to it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, cast

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.changing import changed
from cutcard.engine.round import Round, Turn
from cutcard.engine.shoe import Shoe
from cutcard.engine.view import Glimpse, View, glimpse


class EventKind(StrEnum):
    CARD = "card"  # dealt face up, to the hand `at` or else to the dealer
    HOLE_CARD = "hole_card"  # dealt face down
    REVEAL = "reveal"  # the hole card is turned
    SIDE_BETS = "side_bets"  # are paid or taken, but for any that wait for the dealer
    MOVE = "move"
    PEEK = "peek"  # the dealer looked, and has no blackjack
    REFILL = "refill"  # the shoe ran dry and the discards went back in
    SETTLE = "settle"


class _MadeWhenRead:
    """A field that may be given a glimpse in place of a view, as a bot never looks at it."""

    def __get__(self, event: object, _: type | None = None) -> View:
        if event is None:
            raise AttributeError("it has no default")
        if isinstance(given := vars(event)["view"], Glimpse):
            vars(event)["view"] = given = given.view()
        return cast(View, given)

    def __set__(self, event: object, given: View | Glimpse) -> None:
        vars(event)["view"] = given


@dataclass(frozen=True)
class Event:
    """Something everyone saw, with the view just after it: a table needs no rules to show it."""

    kind: EventKind
    view: _MadeWhenRead = _MadeWhenRead()
    at: Turn | None = None
    card: Card | None = None
    action: Action | None = None


class Step(NamedTuple):
    round: Round
    events: tuple[Event, ...] = ()

    def then(
        self,
        kind: EventKind,
        round: Round,
        *,
        at: Turn | None = None,
        card: Card | None = None,
        action: Action | None = None,
    ) -> "Step":
        return Step(round, (*self.events, Event(kind, glimpse(round), at, card, action)))

    def quietly(self, round: Round) -> "Step":
        return Step(round, self.events)


class UntoldStep(Step):
    """One that keeps no events."""

    __slots__ = ()

    def then(self, kind: EventKind, round: Round, **_: object) -> Step:
        return UntoldStep(round)

    def quietly(self, round: Round) -> Step:
        return UntoldStep(round)


def begin(round: Round, with_events: bool) -> Step:
    return Step(round) if with_events else UntoldStep(round)


class OutOfCardsError(Exception):
    """Neither the shoe nor the tray has a card left. `step` is how far the round got."""

    def __init__(self, step: Step) -> None:
        self.step = step


def card_to_hand(step: Step, at: Turn) -> Step:
    step, card, shoe = _draw(step)
    seats = step.round.seats_with(at, step.round.hand(at).take(card))
    return step.then(EventKind.CARD, changed(step.round, shoe=shoe, seats=seats), at=at, card=card)


def card_to_dealer(step: Step) -> Step:
    step, card, shoe = _draw(step)
    round = changed(step.round, shoe=shoe, dealer=step.round.dealer.take(card))
    return step.then(EventKind.CARD, round, card=card)


def card_face_down(step: Step) -> Step:
    step, card, shoe = _draw(step)
    return step.then(EventKind.HOLE_CARD, changed(step.round, shoe=shoe, hole=card))


def turn_hole_card(step: Step) -> Step:
    round, card = step.round, step.round.hole
    if card is None:
        return step
    round = changed(round, dealer=round.dealer.take(card), hole=None)
    return step.then(EventKind.REVEAL, round, card=card)


def _draw(step: Step) -> tuple[Step, Card, Shoe]:
    """The step as far as any refill, the next card, and the shoe without it."""
    shoe = step.round.shoe
    if not shoe.cards:
        if not shoe.discards:
            raise OutOfCardsError(step)
        step = step.then(EventKind.REFILL, changed(step.round, shoe=shoe.refilled()))
    return step, *step.round.shoe.draw()
