"""21+3: the seat's two cards and the upcard, as a poker hand."""

from cutcard.engine.cards import Card, Rank
from cutcard.engine.side_bets.side_game import SideGame

LINES = ("suited three of a kind", "straight flush", "three of a kind", "straight", "flush")
SUITED_TRIPS, STRAIGHT_FLUSH, TRIPS, STRAIGHT, FLUSH = LINES

_RUN = [*Rank, Rank.ACE]  # an ace is low or high, but K-A-2 is no straight
_STRAIGHTS = {frozenset(_RUN[low : low + 3]) for low in range(len(_RUN) - 2)}


def line(first: Card, second: Card, upcard: Card) -> str | None:
    ranks = frozenset((first.rank, second.rank, upcard.rank))
    is_suited = first.suit == second.suit == upcard.suit
    if len(ranks) == 1:
        return SUITED_TRIPS if is_suited else TRIPS
    if ranks in _STRAIGHTS:
        return STRAIGHT_FLUSH if is_suited else STRAIGHT
    return FLUSH if is_suited else None


TWENTY_ONE_PLUS_THREE = SideGame(
    "21+3",
    "Your first two cards and the dealer's upcard share a suit or a rank, or run in order.",
    dict.fromkeys(LINES, 9),
    line,
    sees_upcard=True,
)
