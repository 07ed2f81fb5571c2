"""Ladies: the seat's two cards make 20."""

from cutcard.engine.cards import Card, Rank, Suit
from cutcard.engine.hands import Hand
from cutcard.engine.side_bets.side_game import SideGame

JACKPOT, QUEENS = "queens of hearts against a blackjack", "queens of hearts"
MATCHED, SUITED, ANY = "matched 20", "suited 20", "any 20"
_QUEEN_OF_HEARTS = Card(Rank.QUEEN, Suit.HEARTS)


def line(first: Card, second: Card) -> str | None:
    if Hand((first, second)).value.total != 20:
        return None
    if first == second:
        return QUEENS if first == _QUEEN_OF_HEARTS else MATCHED
    return SUITED if first.suit == second.suit else ANY


LADIES = SideGame(
    "ladies",
    "Your first two cards make 20. A matched 20 is the same rank and suit.",
    {JACKPOT: 1000, QUEENS: 125, MATCHED: 19, SUITED: 9, ANY: 4},
    line,
    against_blackjack={QUEENS: JACKPOT},
)
