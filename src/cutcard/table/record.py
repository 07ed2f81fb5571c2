"""A finished round, kept as it was played so that no later engine can change its result."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.round import Seat, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.view import ShoeView, View


class Move(NamedTuple):
    seat: int
    action: Action
    was_away: bool = False  # the table made it for them


@dataclass(frozen=True)
class RoundRecord:
    number: int
    rules: Rules
    seen: tuple[Card, ...]  # since the shuffle, before this deal; sorted
    cards_left: int  # in the shoe, before this deal
    cards: tuple[Card, ...]  # in dealing order
    moves: tuple[Move, ...]
    places: tuple[int, ...]  # each seat's place number
    seats: tuple[Seat, ...]
    dealer: Hand

    def view(self, shoe: ShoeView) -> View:
        return View(self.rules, Stage.DONE, self.seats, self.dealer, shoe)

    def with_name(self, old: str, new: str) -> "RoundRecord":
        seats = (
            replace(seat, bet=seat.bet._replace(owner=new)) if seat.bet.owner == old else seat
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))
