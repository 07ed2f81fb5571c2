"""Pairs: the seat's two cards are of one rank."""

from cutcard.engine.cards import Card
from cutcard.engine.side_bets.side_game import SideGame

SUITED, COLOURED, MIXED = "suited pair", "coloured pair", "mixed pair"


def line(first: Card, second: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return SUITED
    return COLOURED if first.suit.is_red == second.suit.is_red else MIXED


PAIRS = SideGame(
    "pairs",
    "Your first two cards are of one rank: in one suit, in one colour, or mixed.",
    {SUITED: 25, COLOURED: 12, MIXED: 6},
    line,
)
