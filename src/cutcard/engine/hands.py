"""Hands and what they are worth."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple, Self

from cutcard.engine.cards import ACE, POINTS, Card
from cutcard.engine.changing import changed
from cutcard.engine.text.cards import Cards, parse_cards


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


@dataclass(frozen=True)
class Hand:
    """A player's hand or the dealer's. Money is in cents, and `bet` includes a double."""

    cards: tuple[Card, ...] = ()
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    outcome: Outcome | None = None
    net: int | None = None

    @cached_property
    def value(self) -> HandValue:
        return _value_of(self.cards, self.from_split)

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

    def take(self, card: Card) -> Self:
        hand = changed(self, cards=(*self.cards, card))
        vars(hand)["value"] = _value_of(hand.cards, hand.from_split)  # in place of the cached one
        return hand


def _value_of(cards: tuple[Card, ...], from_split: bool) -> HandValue:
    points = [POINTS[rank] for rank, _ in cards]
    return _value(sum(points), ACE in points, len(cards) == 2 and not from_split)


@cache
def _value(low: int, has_ace: bool, is_as_dealt: bool) -> HandValue:
    if low > 21:
        return HandValue(low, Qualifier.BUST)
    if not has_ace:
        return HandValue(low, None)
    if low > 11:
        return HandValue(low, Qualifier.HARD)
    if low == 11 and is_as_dealt:
        return HandValue(21, Qualifier.BLACKJACK)
    return HandValue(low + 10, Qualifier.SOFT)


def hand_value(cards: Cards) -> HandValue:
    """The total and qualifier of some cards: `hand_value("AS 5H")` is 16, "soft"."""
    return Hand(parse_cards(cards)).value
