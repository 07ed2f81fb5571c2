"""Suits, ranks and cards."""

from enum import StrEnum
from typing import NamedTuple, Self

from cutcard.engine.errors import CutcardError

ACE, TEN = 1, 10  # in points; hands.py knows when an ace is worth more


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"["SHDC".index(self)]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


POINTS = {rank: min(place, TEN) for place, rank in enumerate(Rank, start=ACE)}


class _RankAndSuit(NamedTuple):
    rank: Rank
    suit: Suit


class Card(_RankAndSuit):
    __slots__ = ()

    def __new__(cls, rank: Rank | str | int, suit: Suit | str) -> Self:
        try:
            return super().__new__(cls, Rank(str(rank).upper()), Suit(str(suit).upper()))
        except ValueError:
            raise CutcardError(
                "A rank is A, 2 to 10, J, Q or K, and a suit S, H, D or C."
            ) from None

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def points(self) -> int:
        return POINTS[self.rank]

    @property
    def name(self) -> str:
        """As it is read aloud: "8 of spades", "king of hearts"."""
        rank = self.rank if self.rank.isdigit() else self.rank.name
        return f"{rank} of {self.suit.name}".lower()

    @property
    def glyph(self) -> str:
        """The card's own Unicode character."""
        place = list(Rank).index(self.rank)
        if self.rank in (Rank.QUEEN, Rank.KING):
            place += 1  # Unicode has a knight after the jack
        return chr(ord("🂡") + 16 * list(Suit).index(self.suit) + place)


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
SPANISH_DECK = tuple(card for card in DECK if card.rank is not Rank.TEN)
MOST_DECKS = 8
