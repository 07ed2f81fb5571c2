"""Past rounds as rows for a spreadsheet, one for each seat. Money is in dollars."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from cutcard.engine.money import DOLLAR, dollars
from cutcard.store.history import PastSeat, PastSideBet
from cutcard.text.cards import spell

COLUMNS = (
    *("round", "played_at", "player", "seat", "rules", "bet", "insurance", "hands", "dealer"),
    *("moves", "outcomes", "net", "expected", "mistakes", "cards"),
    *("side_bets", "side_hits", "side_net", "side_expected"),
)
_DATE_OR_TRUTH = re.compile(r"(?i)true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*\d.*")
# Quotes protect a cell only from the comma. Split at anything else, a part of it may be a formula.
_FORMULA_AFTER_A_SEPARATOR = re.compile(r'(?:^|(?<=[\s;,:|]))(?="*[=+\-@])')


def write_csv(file: TextIO, seats: Iterable[PastSeat], *, header: bool = True) -> None:
    writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    if header:
        writer.writeheader()
    writer.writerows(_safe_row(seat) for seat in seats)


def _safe_row(seat: PastSeat) -> dict[str, Any]:
    """Escapes every column, as a save from someone else may have any text in any of them."""
    row = seat_row(seat) | {"player": as_text(seat.player)}
    return {
        column: _FORMULA_AFTER_A_SEPARATOR.sub("'", cell) if isinstance(cell, str) else cell
        for column, cell in row.items()
    }


def seat_row(seat: PastSeat) -> dict[str, Any]:
    return {
        "round": seat.round,
        "played_at": seat.played_at,
        "player": seat.player,
        "seat": seat.seat + 1,
        "rules": seat.rules,
        "bet": dollars(seat.bet),
        "insurance": dollars(seat.insurance),
        "hands": " | ".join(spell(hand.cards) for hand in seat.hands),
        "dealer": seat.dealer,
        "moves": " ".join(seat.moves),
        "outcomes": " ".join(str(hand.outcome) for hand in seat.hands),
        "net": dollars(seat.net),
        "expected": None if seat.expected is None else round(seat.expected / DOLLAR, 4),
        "mistakes": None if seat.mistakes is None else round(0 - seat.mistakes / DOLLAR, 4),
        "cards": seat.cards,
        **_side_columns(seat.side_bets),
    }


def _side_columns(bets: Sequence[PastSideBet]) -> dict[str, Any]:
    values = [bet.expected for bet in bets if bet.expected is not None]
    return {
        "side_bets": " ".join(f"{bet.name}:{dollars(bet.bet)}" for bet in bets),
        "side_hits": " | ".join(bet.hit for bet in bets if bet.hit),
        "side_net": dollars(sum(bet.net for bet in bets)),
        "side_expected": round(sum(values) / DOLLAR, 4) if len(values) == len(bets) else None,
    }


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, number or date."""
    return name if name[:1].isalpha() and not _DATE_OR_TRUTH.fullmatch(name) else f"'{name}"
