"""A strategy chart."""

from collections.abc import Callable
from dataclasses import dataclass, field
from warnings import warn

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.view import View
from cutcard.strategy.chart_rows import (
    MORE_THAN_CELLS,
    ROWS,
    UPCARDS,
    Choose,
    Rows,
    card_letter,
    cell_move,
)
from cutcard.strategy.legend import chart_html
from cutcard.text.cards import parse_cards


@dataclass(frozen=True)
class Chart:
    """`rows["H16"]` is that row's cells, against upcards 2 to 9, T and A."""

    rows: Rows
    # For a chart made from a function, whose answers the cells alone cannot hold.
    player: Choose | None = field(default=None, repr=False)

    def __hash__(self) -> int:
        return hash(frozenset(self.rows.items()))

    @classmethod
    def from_function(cls, choose: Callable[[Hand, Card], Action | str | int]) -> "Chart":
        """`choose` gets a hand and the upcard, and gives a move or a cell such as "Ds".

        The cells are its answers for two cards. `move` and `value_of` follow it on every hand.
        """
        from cutcard.strategy.recording import recorded

        return cls(*recorded(choose))

    def cell(self, row: str, upcard: Card | str | int) -> str:
        row = str(row).upper().replace("P10", "PT")
        upcard = card_letter(upcard) if isinstance(upcard, Card) else upcard
        letter = upcard if upcard in UPCARDS else "".join(map(card_letter, parse_cards([upcard])))
        if row not in self.rows or letter not in UPCARDS:
            raise CutcardError("A cell has a row such as H16, S18 or P8, and one upcard.")
        return self.rows[row][UPCARDS.index(letter)]

    def move(self, view: View) -> Action:
        """The chart's choice for the hand whose turn it is. It never insures."""
        if not isinstance(view, View) or view.hand is None:
            raise CutcardError(
                "This takes `view(round)` while a hand is waiting for a move. "
                "If its `legal` is empty, none is."
            )
        if self.player:
            return self.player(view.hand, view.dealer.cards[0], view.legal)
        return cell_move(self.rows, view.hand, view.dealer.cards[0], view.legal)

    def _repr_html_(self) -> str:
        return chart_html(self.rows) + (f"<p>{MORE_THAN_CELLS}</p>" if self.player else "")

    def to_csv(self) -> str:
        if self.player:
            warn(f"{MORE_THAN_CELLS} The file holds only the cells.", stacklevel=2)
        lines = [("hand", *UPCARDS), *((row, *self.rows[row]) for row in ROWS)]
        return "".join(",".join(line) + "\n" for line in lines)
