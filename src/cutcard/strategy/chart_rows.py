"""A chart's rows and cells, and the move that they give a hand."""

from collections.abc import Callable, Collection, Mapping

from cutcard.engine.actions import Action
from cutcard.engine.cards import ACE, Card
from cutcard.engine.hands import Hand, Qualifier

UPCARDS = tuple("23456789TA")
HARD_ROWS = tuple(f"H{total}" for total in range(4, 21))
SOFT_ROWS = tuple(f"S{total}" for total in range(12, 21))
PAIR_ROWS = tuple(f"P{card}" for card in UPCARDS)
SECTIONS = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS

Rows = Mapping[str, tuple[str, ...]]  # each with its cells against the upcards
Moves = tuple[Action, ...]  # in the order to try them
Choose = Callable[[Hand, Card, tuple[Action, ...]], Action]  # one of those legal moves

MORE_THAN_CELLS = "The function plays some hands otherwise than these cells, by their cards."

CELLS: dict[str, Moves] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
CELL_OF = {moves: cell for cell, moves in CELLS.items()}
CELL_WORDS = {cell: ", else ".join(moves).capitalize() for cell, moves in CELLS.items()}


def first_legal(moves: Moves, legal: Collection[Action]) -> Action:
    """The first legal one of these moves, or else a stand. An offer is taken only by the first."""
    if Action.DECLINE in legal:
        return moves[0] if moves[0] in legal else Action.DECLINE
    return next((move for move in moves if move in legal), Action.STAND)


def cell_move(rows: Rows, hand: Hand, upcard: Card, legal: Collection[Action]) -> Action:
    is_offer = Action.DECLINE in legal
    if is_offer and Action.SURRENDER not in legal:
        return Action.DECLINE
    row = row_for(hand, hand.is_pair if is_offer else Action.SPLIT in legal)
    moves = (move for move in CELLS[rows[row][UPCARDS.index(card_letter(upcard))]] if move in legal)
    return next(moves, Action.DECLINE if is_offer else Action.STAND)


def row_for(hand: Hand, can_split: bool) -> str:
    """A pair that cannot be split uses its total's row."""
    if can_split:
        return f"P{card_letter(hand.cards[0])}"
    total, qualifier = hand.value
    return f"{'S' if qualifier is Qualifier.SOFT else 'H'}{total}"


def total_row(row: str) -> str:
    """The row that a pair uses when it is not split."""
    if row not in PAIR_ROWS:
        return row
    return "S12" if row == "PA" else f"H{2 * (UPCARDS.index(row[1]) + 2)}"


def card_letter(card: Card) -> str:
    return "A" if card.points == ACE else UPCARDS[card.points - 2]


def row_label(row: str) -> str:
    """As a printed chart has it: 16, A,7 or 8,8."""
    if row in PAIR_ROWS:
        return f"{row[1]},{row[1]}".replace("T", "10")
    return {"S12": "A,A"}.get(row, f"A,{int(row[1:]) - 11}") if row in SOFT_ROWS else row[1:]
