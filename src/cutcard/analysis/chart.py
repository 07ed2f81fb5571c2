"""A strategy chart, and the move that it gives a hand. It needs no NumPy."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cutcard.engine.actions import Action
from cutcard.engine.cards import ACE, Card
from cutcard.engine.hands import Hand, Qualifier

UPCARDS = tuple("23456789TA")
HARD_ROWS = tuple(f"H{total}" for total in range(4, 21))
SOFT_ROWS = tuple(f"S{total}" for total in range(12, 21))
PAIR_ROWS = tuple(f"P{card}" for card in UPCARDS)
SECTIONS = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS

# Each cell's moves, in the order to try them.
CELLS = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
CELL_WORDS = {cell: ", else ".join(moves).capitalize() for cell, moves in CELLS.items()}


@dataclass(frozen=True)
class Chart:
    """`rows["H16"]` is that row's cells, against upcards 2 to 9, T and A."""

    rows: Mapping[str, tuple[str, ...]]

    def __hash__(self) -> int:
        return hash(frozenset(self.rows.items()))

    def cell(self, row: str, upcard: str) -> str:
        return self.rows[row][UPCARDS.index(upcard)]

    def move(self, hand: Hand, upcard: Card, legal: Collection[Action]) -> Action:
        """The chart's choice among the legal moves. It never insures."""
        if Action.DECLINE in legal:
            early = (
                self.cell(row_for(hand, hand.is_pair), card_letter(upcard))
                if hand.value.total < 21
                else ""
            )
            surrenders = early.startswith("R") and Action.SURRENDER in legal
            return Action.SURRENDER if surrenders else Action.DECLINE
        cell = self.cell(row_for(hand, Action.SPLIT in legal), card_letter(upcard))
        return next((move for move in CELLS[cell] if move in legal), Action.STAND)

    def to_csv(self) -> str:
        lines = [("hand", *UPCARDS), *((row, *self.rows[row]) for row in ROWS)]
        return "".join(",".join(line) + "\n" for line in lines)


def row_for(hand: Hand, can_split: bool) -> str:
    """A pair that cannot be split uses its total's row."""
    if can_split:
        return f"P{card_letter(hand.cards[0])}"
    total, qualifier = hand.value
    return f"{'S' if qualifier is Qualifier.SOFT else 'H'}{total}"


def card_letter(card: Card) -> str:
    return "A" if card.points == ACE else UPCARDS[card.points - 2]


def row_label(row: str) -> str:
    """As a printed chart has it: 16, A,7 or 8,8."""
    if row in PAIR_ROWS:
        return f"{row[1]},{row[1]}".replace("T", "10")
    return {"S12": "A,A"}.get(row, f"A,{int(row[1:]) - 11}") if row in SOFT_ROWS else row[1:]
