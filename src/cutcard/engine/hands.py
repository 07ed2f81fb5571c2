"""Hands and what they are worth."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.cards import ACE, POINTS, Card


class Qualifier(StrEnum):
    BLACKJACK = "blackjack"
    BUST = "bust"
    SOFT = "soft"  # an ace counts 11
    HARD = "hard"  # it holds an ace, and every ace counts 1


_BLACKJACK = Qualifier.BLACKJACK  # looking a member up is slow before Python 3.12


class HandValue(NamedTuple):
    total: int
    qualifier: Qualifier | None

    def __str__(self) -> str:
        """As a dealer calls it: "17", "soft 18", "bust 23", "blackjack"."""
        if self.qualifier is Qualifier.BLACKJACK:
            return self.qualifier.value
        return f"{self.qualifier or ''} {self.total}".strip()


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BLACKJACK = "blackjack"
    SURRENDER = "surrender"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's hand or the dealer's. Money is in cents, and includes a double.

    `bet` is the player's own, and `free_bet` what the house has put up.
    """

    cards: tuple[Card, ...] = ()
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    outcome: Outcome | None = None
    net: int | None = None
    free_bet: int = 0
    value: HandValue = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", _value(self.cards, self.from_split))

    @property
    def stake(self) -> int:
        """All that a win is paid on."""
        return self.bet + self.free_bet

    @property
    def is_free(self) -> bool:
        """Whether all its stake is the house's, so that losing it costs nothing."""
        return self.free_bet > 0 and not self.bet

    @property
    def has_ace(self) -> bool:
        return any(card.points == ACE for card in self.cards)

    @property
    def is_blackjack(self) -> bool:
        return self.value.qualifier is _BLACKJACK

    @property
    def is_bust(self) -> bool:
        return self.value.total > 21

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].points == ACE

    def take(self, card: Card) -> "Hand":
        cards = (*self.cards, card)
        return Hand(cards, self.bet, self.from_split, self.doubled, free_bet=self.free_bet)

    def settled(self, outcome: Outcome, net: int) -> "Hand":
        played = self.from_split, self.doubled, self.stood, self.surrendered
        return Hand(self.cards, self.bet, *played, outcome, net, self.free_bet)


@lru_cache(maxsize=2**14)
def _value(cards: tuple[Card, ...], from_split: bool) -> HandValue:
    points = [POINTS[rank] for rank, _ in cards]
    low, has_ace, is_as_dealt = sum(points), ACE in points, len(cards) == 2 and not from_split
    if low > 21:
        return HandValue(low, Qualifier.BUST)
    if not has_ace:
        return HandValue(low, None)
    if low > 11:
        return HandValue(low, Qualifier.HARD)
    if low == 11 and is_as_dealt:
        return HandValue(21, Qualifier.BLACKJACK)
    return HandValue(low + 10, Qualifier.SOFT)
