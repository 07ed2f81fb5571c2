"""The state of one round. It holds the hole card and the shoe, so players get a view instead."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.wagers import INSURANCE, Wager

MOST_SEATS = 7


class Stage(StrEnum):
    PLAYER = "player"
    DEALER = "dealer"
    DONE = "done"


class Turn(NamedTuple):
    seat: int
    hand: int


class Bet(NamedTuple):
    """An opening bet. Seats with the same owner share one bankroll, which None leaves unlimited."""

    cents: int
    owner: str = ""
    bankroll: int | None = None  # before the deal


@dataclass(frozen=True, slots=True)
class Seat:
    bet: Bet
    hands: tuple[Hand, ...]
    wagers: tuple[Wager, ...] = ()  # any insurance, and then the side bets

    @property
    def insurance(self) -> int:
        return sum(wager.bet for wager in self.wagers if wager.name == INSURANCE)

    @property
    def side_bets(self) -> tuple[Wager, ...]:
        return tuple(wager for wager in self.wagers if wager.name != INSURANCE)

    @property
    def net(self) -> int | None:
        """What its hands and wagers won, once the round is settled."""
        if self.hands[0].net is None:
            return None
        return sum(hand.net or 0 for hand in self.hands) + sum(w.net or 0 for w in self.wagers)

    @property
    def outlay(self) -> int:
        """What it has taken from the bankroll during play, less what side bets have won."""
        return sum(hand.bet for hand in self.hands) + sum(wager.outlay for wager in self.wagers)

    @property
    def insurance_price(self) -> int:
        return self.bet.cents // 2


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    shoe: Shoe
    seats: tuple[Seat, ...]
    dealer: Hand = Hand()  # noqa: RUF009  # face-up cards only
    hole: Card | None = field(default=None, repr=False)
    stage: Stage = Stage.PLAYER
    offering: bool = True  # insurance and early surrender come before any hand is played
    turn: Turn | None = None

    @property
    def upcard(self) -> Card:
        return self.dealer.cards[0]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple([hand for seat in self.seats for hand in seat.hands])

    @property
    def face_up(self) -> tuple[Card, ...]:
        return (*[card for hand in self.hands for card in hand.cards], *self.dealer.cards)

    def hand(self, turn: Turn) -> Hand:
        return self.seats[turn.seat].hands[turn.hand]

    def can_afford(self, seat: Seat, cents: int) -> bool:
        _, owner, bankroll = seat.bet
        if bankroll is None:
            return True
        return sum(s.outlay for s in self.seats if s.bet.owner == owner) + cents <= bankroll

    def with_cards(
        self, shoe: Shoe, seats: tuple[Seat, ...], dealer: Hand, hole: Card | None
    ) -> "Round":
        """Every card that is dealt comes this way, and `replace` takes over twice as long."""
        return Round(self.rules, shoe, seats, dealer, hole, self.stage, self.offering, self.turn)

    def with_stage(self, stage: Stage, turn: Turn | None = None, offering: bool = False) -> "Round":
        return Round(
            self.rules, self.shoe, self.seats, self.dealer, self.hole, stage, offering, turn
        )

    def with_seats(self, seats: tuple[Seat, ...]) -> "Round":
        return self.with_cards(self.shoe, seats, self.dealer, self.hole)

    def with_seat(self, index: int, seat: Seat) -> "Round":
        return self.with_seats((*self.seats[:index], seat, *self.seats[index + 1 :]))

    def seats_with(self, turn: Turn, *hands: Hand) -> tuple[Seat, ...]:
        """These hands in place of the one at `turn`."""
        seats, (index, hand) = list(self.seats), turn
        seat = seats[index]
        all_hands = (*seat.hands[:hand], *hands, *seat.hands[hand + 1 :])
        seats[index] = Seat(seat.bet, all_hands, seat.wagers)
        return tuple(seats)


def check_round(round: object) -> None:
    """A step or a view in a round's place is the likeliest slip in a program."""
    if not isinstance(round, Round):
        raise CutcardError(
            f"This takes a Round, such as `step.round`, not a {type(round).__name__}."
        )
