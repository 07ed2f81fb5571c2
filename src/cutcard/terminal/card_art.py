"""Cards and chips in characters. A card of None lies face down."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from cutcard.engine.cards import Card
from cutcard.engine.money import DOLLAR
from cutcard.table.preferences import CardStyle
from cutcard.terminal.blocks import Block, beside

PAPER = "#fbf8ef"
RED, BLACK, EDGE = f"bold #c1121f on {PAPER}", f"bold #15181c on {PAPER}", f"#8d897d on {PAPER}"
BACK = "#f0d9a8 on #7d1d2c"
CHIP_COLOURS = {1000: "#ffd166", 500: "#c39bff", 100: "#101418", 25: "#7be495", 5: "#ff6b6b"}
COVERED_WIDTH = 3  # of a card with another on top: room for the edge and "10"


class CardSize(NamedTuple):
    width: int
    height: int
    overlapping: bool = False


def boxed(cards: Sequence[Card | None], size: CardSize) -> Block:
    last = len(cards) - 1
    return beside(
        (_box(card, size, size.overlapping and i < last) for i, card in enumerate(cards)),
        gap=0 if size.overlapping else 1,
    )


def small(card: Card | None, style: CardStyle) -> Text:
    if card is None:
        return Text("🂠 " if style is CardStyle.GLYPHS else "??", BACK)
    spellings = {CardStyle.GLYPHS: f"{card.glyph} ", CardStyle.TEXT: str(card)}
    return Text(spellings.get(style, card.rank + card.suit.symbol), _ink(card))


def chips(cents: int, most: int = 4) -> Text:
    """The largest chips in a bet."""
    row, left = Text(), cents // DOLLAR
    for value, colour in CHIP_COLOURS.items():
        number, left = divmod(left, value)
        row.append("●" * min(number, most - len(row)), colour)
    return row or Text("●", PAPER)


def _box(card: Card | None, size: CardSize, covered: bool) -> Block:
    inner, rows = size.width - 2, size.height - 2
    edge, ink = (EDGE, _ink(card)) if card else (BACK, BACK)
    face = _face(card, inner, rows, covered) if card else ["▒" * inner] * rows
    lines = [
        Text(f"╭{'─' * inner}╮", edge),
        *(Text.assemble(("│", edge), (row, ink), ("│", edge)) for row in face),
        Text(f"╰{'─' * inner}╯", edge),
    ]
    return [line[:COVERED_WIDTH] for line in lines] if covered else lines


def _face(card: Card, columns: int, rows: int, covered: bool) -> list[str]:
    rank, suit = card.rank.value, card.suit.symbol
    middle = [suit.ljust(columns) if covered else suit.center(columns)]
    if rows > 3:
        middle = [suit.ljust(columns), suit.center(columns), suit.rjust(columns)]
    return [rank.ljust(columns), *middle, rank.rjust(columns) if not covered else " " * columns]


def _ink(card: Card) -> str:
    return RED if card.suit.is_red else BLACK
