"""What anyone at the table can see. These types have no field for the hole card or the shoe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.count import Count, count
from cutcard.engine.hands import Hand, HandValue
from cutcard.engine.legality import legal_actions
from cutcard.engine.money import dollars
from cutcard.engine.round import Round, Seat, Stage, Turn, check_round
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.wagers import Wager
from cutcard.text.tags import read_system


@dataclass(frozen=True)
class ShoeView:
    cards_left: int
    behind_cut: int
    discarded: int
    seen: tuple[Card, ...]  # every card shown since the shuffle


@dataclass(frozen=True)
class View:
    """A round as the players see it. Money is in cents here, and in dollars in `to_dict`."""

    rules: Rules
    stage: Stage
    seats: tuple[Seat, ...]
    dealer: Hand  # face-up cards only
    shoe: ShoeView
    has_hole_card: bool = False
    turn: Turn | None = None
    legal: tuple[Action, ...] = ()

    @property
    def hand(self) -> Hand | None:
        """The hand whose turn it is."""
        return self.turn and self.seats[self.turn.seat].hands[self.turn.hand]

    @property
    def dealer_cards(self) -> tuple[Card | None, ...]:
        """The dealer's cards, with None for one that lies face down."""
        return (*self.dealer.cards, None) if self.has_hole_card else self.dealer.cards

    @property
    def dealer_value(self) -> HandValue | None:
        return None if self.stage is Stage.PLAYER or self.has_hole_card else self.dealer.value

    def count(self, system: str | Sequence[float] = "Hi-Lo") -> Count:
        """The running and true count of the cards seen since the shuffle."""
        return count(self.shoe.seen, self.rules, read_system(system))

    def to_dict(self) -> dict[str, Any]:
        return {
            "stage": self.stage.value,
            "legal": [action.value for action in self.legal],
            "turn": self.turn and self.turn._asdict(),
            "dealer": {"cards": [card and str(card) for card in self.dealer_cards]}
            | _value_dict(self.dealer_value),
            "seats": [_seat_dict(seat) for seat in self.seats],
        }


def public_view(round: Round, turn: Turn | None = None, legal: tuple[Action, ...] = ()) -> View:
    shoe, has_hole_card = round.shoe, round.hole is not None
    seen = ShoeView(len(shoe.cards), shoe.behind_cut, len(shoe.discards), shoe.seen + round.face_up)
    return View(
        round.rules, round.stage, round.seats, round.dealer, seen, has_hole_card, turn, legal
    )


def view(round: Round) -> View:
    """The public side of a round."""
    check_round(round)
    return public_view(round, round.turn, legal_actions(round))


def view_shoe(shoe: Shoe) -> ShoeView:
    return ShoeView(len(shoe.cards), shoe.behind_cut, len(shoe.discards), shoe.seen)


def _seat_dict(seat: Seat) -> dict[str, Any]:
    return {
        "insurance": dollars(seat.insurance),
        "net": seat.net and dollars(seat.net),
        "hands": [_hand_dict(hand) for hand in seat.hands],
    } | ({"side_bets": [*map(_wager_dict, seat.side_bets)]} if seat.side_bets else {})


def _hand_dict(hand: Hand) -> dict[str, Any]:
    return {
        "cards": [*map(str, hand.cards)],
        **_value_dict(hand.value),
        "bet": dollars(hand.bet),
        "free_bet": dollars(hand.free_bet),
        "outcome": hand.outcome and hand.outcome.value,
    }


def _wager_dict(wager: Wager) -> dict[str, Any]:
    net = wager.net and dollars(wager.net)
    return {"name": wager.name, "bet": dollars(wager.bet), "hit": wager.hit, "net": net}


def _value_dict(value: HandValue | None) -> dict[str, Any]:
    total, qualifier = value or (None, None)
    return {"total": total, "qualifier": qualifier and qualifier.value}
