"""A chart's rows, and the move that they give a hand."""

from collections.abc import Callable, Collection, Mapping

from cutcard.engine.actions import Action
from cutcard.engine.cards import ACE, Card, Suit
from cutcard.engine.hands import Hand, Qualifier
from cutcard.engine.rule_values import Doubling
from cutcard.engine.rules import Rules
from cutcard.strategy.cell_codes import Moves, read_cell

UPCARDS = tuple("23456789TA")
HARD_ROWS = tuple(f"H{total}" for total in range(4, 21))
SOFT_ROWS = tuple(f"S{total}" for total in range(12, 21))
PAIR_ROWS = tuple(f"P{card}" for card in UPCARDS)
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS  # which every chart has

FREE_ROWS = tuple(f"free {row}" for row in HARD_ROWS + SOFT_ROWS)
LOWEST_RESCUE = 16  # whose row is for lower totals too, as they all win only against a bust
RESCUE_ROWS = tuple(f"doubled {total}" for total in range(LOWEST_RESCUE, 21))
# Each row of two cards that may make a bonus, and the row that it is an exception to.
BONUS_ROWS = {
    "6-7 any": "H13", "6-7 suited": "6-7 any", "6-7 spades": "6-7 suited",
    "6-8 any": "H14", "6-8 suited": "6-8 any", "6-8 spades": "6-8 suited",
    "7-8 any": "H15", "7-8 suited": "7-8 any", "7-8 spades": "7-8 suited",
    "7-7 suited": "P7", "7-7 spades": "7-7 suited",
}  # fmt: skip
ALL_ROWS = (*ROWS, *BONUS_ROWS, *RESCUE_ROWS, *FREE_ROWS)
INDEXED_ROWS = (*ROWS, *RESCUE_ROWS, *FREE_ROWS)  # that an index can be for
SECTIONS = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
ALL_SECTIONS = SECTIONS | {
    "Bonus": tuple(BONUS_ROWS),
    "Doubled": RESCUE_ROWS,
    "Free hard": FREE_ROWS[: len(HARD_ROWS)],
    "Free soft": FREE_ROWS[len(HARD_ROWS) :],
}
_USUAL_ROW = BONUS_ROWS | {row: row.removeprefix("free ") for row in FREE_ROWS}
_BONUS_DRAWS = {(6, 7): "6-7", (6, 8): "6-8", (7, 8): "7-8", (7, 7): "7-7"}
_STANDS = ("S",) * len(UPCARDS)

Rows = Mapping[str, tuple[str, ...]]  # each with its cells against the upcards
Choose = Callable[[Hand, Card, tuple[Action, ...]], Action]  # one of those legal moves

MORE_THAN_CELLS = "The function plays some hands otherwise than these cells, by their cards."


def rows_in(rules: Rules) -> tuple[str, ...]:
    """All that a chart for this game can have."""
    bonus = tuple(BONUS_ROWS) * rules.bonuses
    rescue = RESCUE_ROWS * (rules.rescue and rules.doubling is not Doubling.NEVER)
    return ROWS + bonus + rescue + FREE_ROWS * (rules.free_bets and rules.max_hands > 1)


def counts_cards(rules: Rules) -> bool:
    """Whether this game's chart goes by the number of cards too."""
    return bool(rules.charlie or rules.max_cards or rules.bonuses or rules.double_any_cards)


def sections_of(rows: Collection[str]) -> dict[str, list[str]]:
    sections = {title: [row for row in own if row in rows] for title, own in ALL_SECTIONS.items()}
    return {title: own for title, own in sections.items() if own}


def first_legal(moves: Moves, legal: Collection[Action]) -> Action:
    """The first legal one of these moves, or else a stand. An offer is taken only by the first."""
    if Action.DECLINE in legal:
        return moves[0] if moves[0] in legal else Action.DECLINE
    return next((move for move in moves if move in legal), Action.STAND)


def cell_move(rows: Rows, hand: Hand, upcard: Card, legal: Collection[Action]) -> Action:
    is_offer = Action.DECLINE in legal
    if is_offer and Action.SURRENDER not in legal:
        return Action.DECLINE
    row = nearest_row(hand, hand.is_pair if is_offer else Action.SPLIT in legal)
    moves = (move for move in moves_at(rows, row, upcard, len(hand.cards)) if move in legal)
    return next(moves, Action.DECLINE if is_offer else Action.STAND)


def moves_at(rows: Rows, row: str, upcard: Card, cards: int = 2) -> Moves:
    return read_cell(cells_of(rows, row)[UPCARDS.index(card_letter(upcard))]).moves(cards)


def cells_of(rows: Rows, row: str) -> tuple[str, ...]:
    """A chart that lacks a row plays it as the usual one, and never rescues."""
    if row in rows:
        return rows[row]
    return cells_of(rows, _USUAL_ROW[row]) if row in _USUAL_ROW else _STANDS


def row_for(hand: Hand, can_split: bool) -> str:
    """The row of the hand's total or pair. A pair that cannot be split uses its total's."""
    if can_split:
        return f"P{card_letter(hand.cards[0])}"
    total, qualifier = hand.value
    if hand.doubled:
        return f"doubled {max(total, LOWEST_RESCUE)}"
    return f"{'free ' * hand.is_free}{'S' if qualifier is Qualifier.SOFT else 'H'}{total}"


def nearest_row(hand: Hand, can_split: bool) -> str:
    """That row, or a bonus row that is an exception to it."""
    row = row_for(hand, can_split)
    if len(hand.cards) != 2 or row not in BONUS_ROWS.values():
        return row
    low, high = sorted(hand.cards, key=lambda card: card.points)
    draw = _BONUS_DRAWS.get((low.points, high.points))
    if not draw or (hand.is_pair and (hand.from_split or not can_split)):
        return row
    suits = "any" if low.suit != high.suit else "spades" if low.suit is Suit.SPADES else "suited"
    return bonus_row if (bonus_row := f"{draw} {suits}") in BONUS_ROWS else row


def may_make_a_bonus(hand: Hand) -> bool:
    """Whether it is two cards of a 6-7-8 or a 7-7-7."""
    return tuple(sorted(card.points for card in hand.cards)) in _BONUS_DRAWS


def is_a_pair(row: str) -> bool:
    return row in PAIR_ROWS or (row in BONUS_ROWS and is_a_pair(BONUS_ROWS[row]))


def total_row(row: str) -> str:
    """The row that a pair uses when it is not split."""
    if not is_a_pair(row):
        return row
    if row in BONUS_ROWS:
        return total_row(BONUS_ROWS[row])
    return "S12" if row == "PA" else f"H{2 * (UPCARDS.index(row[1]) + 2)}"


def card_letter(card: Card) -> str:
    return "A" if card.points == ACE else UPCARDS[card.points - 2]


def row_label(row: str) -> str:
    """As a printed chart has it, under its section's title: 16, A,7 or 8,8."""
    if row in BONUS_ROWS:
        return row.removesuffix(" any")
    if row in RESCUE_ROWS:
        return f"≤{LOWEST_RESCUE}" if row == RESCUE_ROWS[0] else row.removeprefix("doubled ")
    if (row := row.removeprefix("free ")) in PAIR_ROWS:
        return f"{row[1]},{row[1]}".replace("T", "10")
    return {"S12": "A,A"}.get(row, f"A,{int(row[1:]) - 11}") if row in SOFT_ROWS else row[1:]


def row_name(row: str) -> str:
    """The same where it has no title over it."""
    if row == RESCUE_ROWS[0]:
        return f"{row} or less"
    return row if row in RESCUE_ROWS else "free " * (row in FREE_ROWS) + row_label(row)
