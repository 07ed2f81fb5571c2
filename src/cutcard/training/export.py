"""Past rounds as rows for a spreadsheet, one for each seat. Money is in dollars."""

import csv
import re
import sqlite3
from collections.abc import Iterator
from typing import Any, TextIO

from cutcard.engine.card_text import spell
from cutcard.engine.money import DOLLAR, dollars
from cutcard.game.codec import read_hands, read_moves
from cutcard.game.database import NONSENSE

ALL = -1  # as SQLite's LIMIT takes it
COLUMNS = (
    *("round", "played_at", "player", "seat", "rules", "bet", "insurance", "hands", "dealer"),
    *("moves", "outcomes", "net", "expected", "mistakes", "cards"),
)
_DATE_OR_TRUTH = re.compile(r"(?i)true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*\d.*")


def write_csv(file: TextIO, database: sqlite3.Connection, player: str | None, latest: int) -> None:
    writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        row | {"player": as_text(row["player"])} for row in round_rows(database, player, latest)
    )


def round_rows(
    database: sqlite3.Connection, player: str | None, latest: int
) -> Iterator[dict[str, Any]]:
    """So many of the latest, or ALL; oldest first."""
    rows = database.execute(
        "SELECT * FROM (SELECT * FROM seats WHERE coalesce(player = ?, 1)"
        " ORDER BY round DESC, seat DESC LIMIT ?)"
        " JOIN rounds ON number = round ORDER BY round, seat",
        (player, latest),
    )
    for row in rows:
        try:
            hands, moves = read_hands(row["hands"]), read_moves(row["moves"])
        except NONSENSE:  # a damaged round still has its bet and result
            hands, moves = (), ()
        valued = row["expected"] is not None
        yield {
            **{name: row[name] for name in ("round", "played_at", "player")},
            "seat": row["place"] + 1,
            "rules": row["rules"],
            "bet": dollars(row["bet"]),
            "insurance": dollars(row["insurance"]),
            "hands": " | ".join(spell(hand.cards) for hand in hands),
            "dealer": row["dealer"],
            "moves": " ".join(move.action for move in moves if move.seat == row["seat"]),
            "outcomes": " ".join(str(hand.outcome) for hand in hands),
            "net": dollars(row["net"]),
            "expected": round(row["expected"] / DOLLAR, 4) if valued else None,
            "mistakes": round(0 - row["mistakes"] / DOLLAR, 4) if valued else None,
            "cards": row["cards"],
        }


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, number or date."""
    return name if name[0].isalpha() and not _DATE_OR_TRUTH.fullmatch(name) else f"'{name}"
