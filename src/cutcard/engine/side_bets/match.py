"""Match the Dealer: each of the seat's two cards that has the upcard's rank."""

from cutcard.engine.cards import Card
from cutcard.engine.side_bets.side_game import SideGame

SUITED, UNSUITED = "suited match", "match"
BOTH_CARDS: dict[str, tuple[str, ...]] = {
    "two suited matches": (SUITED, SUITED),
    "two matches, one suited": (SUITED, UNSUITED),
    "two matches": (UNSUITED, UNSUITED),
}
_LINE_OF = {matches: name for name, matches in BOTH_CARDS.items()}


def line(first: Card, second: Card, upcard: Card) -> str | None:
    suited = (first, second).count(upcard)
    unsuited = (first.rank, second.rank).count(upcard.rank) - suited
    matches = (SUITED,) * suited + (UNSUITED,) * unsuited
    return _LINE_OF.get(matches) or next(iter(matches), None)


MATCH = SideGame(
    "match",
    "Each of your first two cards that has the rank of the dealer's upcard wins, and more if it "
    "has its suit too.",
    {SUITED: 9, UNSUITED: 4},
    line,
    sees_upcard=True,
    sums=BOTH_CARDS,
)
