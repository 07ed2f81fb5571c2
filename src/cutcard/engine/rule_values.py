"""The rules that have more than two settings. Each value is its token in the notation."""

from enum import StrEnum
from typing import NamedTuple


class Odds(NamedTuple):
    won: int
    staked: int

    def __str__(self) -> str:
        return f"{self.won} to {self.staked}"

    def on(self, bet: int) -> int:
        """The winnings, rounded down to the cent."""
        return bet * self.won // self.staked


class Payout(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    SEVEN_TO_FIVE = "7:5"
    EVEN = "1:1"
    TWO_TO_ONE = "2:1"

    def on(self, bet: int) -> int:
        return Odds(*map(int, self.split(":"))).on(bet)


class Doubling(StrEnum):
    ANY_TWO = "DA2"
    NINE_TO_ELEVEN = "D9"
    TEN_OR_ELEVEN = "D10"
    NEVER = "ND"


class Surrender(StrEnum):
    NONE = "NS"
    LATE = "LS"
    EARLY = "ES"
    EARLY_EXCEPT_ACE = "ES10"

    @property
    def is_early(self) -> bool:
        return self in (Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)


class HoleCard(StrEnum):
    PEEK = "PEEK"
    NO_PEEK = "NOPEEK"
    NONE = "ENHC"
    ORIGINAL_BETS_ONLY = "OBO"

    @property
    def is_dealt(self) -> bool:
        return self in (HoleCard.PEEK, HoleCard.NO_PEEK)
