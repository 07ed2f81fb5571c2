"""A strategy chart."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from warnings import warn

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.engine.view import View
from cutcard.strategy.cell_codes import Moves, read_cell
from cutcard.strategy.chart_rows import (
    ALL_ROWS,
    MORE_THAN_CELLS,
    UPCARDS,
    Choose,
    Rows,
    card_letter,
    cell_move,
    cells_of,
    rows_in,
)
from cutcard.strategy.legend import chart_html
from cutcard.text.cards import parse_cards

_ROW_NAMED = {row.upper(): row for row in ALL_ROWS}


@dataclass(frozen=True)
class Chart:
    """`rows["H16"]` is that row's cells, against upcards 2 to 9, T and A.

    A game with bonuses, rescue or free hands has more rows: see `chart_rows.py`.
    """

    rows: Rows
    # For a chart made from a function, whose answers the cells alone cannot hold.
    player: Choose | None = field(default=None, repr=False)
    # The same where they hold them only until a game has later doubles, rescue or free hands.
    player_in_variants: Choose | None = field(default=None, repr=False, compare=False)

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
        row = _ROW_NAMED.get(str(row).upper().replace("P10", "PT"), "")
        upcard = card_letter(upcard) if isinstance(upcard, Card) else upcard
        letter = upcard if upcard in UPCARDS else "".join(map(card_letter, parse_cards([upcard])))
        if not row or letter not in UPCARDS:
            raise CutcardError("A cell has a row such as H16, S18 or P8, and one upcard.")
        return cells_of(self.rows, row)[UPCARDS.index(letter)]

    def moves(self, row: str, upcard: str) -> Moves:
        """Those of a cell, for two cards."""
        return read_cell(self.cell(row, upcard)).moves()

    @cached_property
    def counts_cards(self) -> bool:
        return any(read_cell(code).changes for code in {*chain(*self.rows.values())})

    def under(self, rules: Rules) -> "Chart":
        """Without the rows that this game has no use for."""
        rows = {row: self.rows[row] for row in rows_in(rules) if row in self.rows}
        return self if len(rows) == len(self.rows) else replace(self, rows=rows)

    def player_under(self, rules: Rules) -> Choose | None:
        """What plays in place of the cells, if anything."""
        doubles_more = rules.double_any_cards or rules.double_split_aces
        is_a_variant = doubles_more or rules.rescue or rules.free_bets
        return self.player or (self.player_in_variants if is_a_variant else None)

    def move(self, view: View) -> Action:
        """The chart's choice for the hand whose turn it is. It never insures."""
        if not isinstance(view, View) or view.hand is None:
            raise CutcardError(
                "This takes `view(round)` while a hand is waiting for a move. "
                "If its `legal` is empty, none is."
            )
        choose = self.player_under(view.rules) or partial(cell_move, self.under(view.rules).rows)
        return choose(view.hand, view.dealer.cards[0], view.legal)

    def _repr_html_(self) -> str:
        return chart_html(self.rows) + (f"<p>{MORE_THAN_CELLS}</p>" if self.player else "")

    def to_csv(self) -> str:
        if self.player:
            warn(f"{MORE_THAN_CELLS} The file holds only the cells.", stacklevel=2)
        lines = [
            ("hand", *UPCARDS),
            *((row, *self.rows[row]) for row in ALL_ROWS if row in self.rows),
        ]
        return "".join(",".join(line) + "\n" for line in lines)
