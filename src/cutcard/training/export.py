"""Past rounds as rows for a spreadsheet, one for each seat. Money is in dollars."""

import json
import re
import sqlite3
from collections.abc import Iterator
from typing import Any

from cutcard.engine.money import DOLLAR, dollars

COLUMNS = (
    *("round", "played_at", "player", "seat", "rules", "bet", "insurance", "hands", "dealer"),
    *("moves", "outcomes", "net", "expected", "mistakes", "cards"),
)
_DATE_OR_TRUTH = re.compile(r"(?i)true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*\d.*")


def round_rows(
    database: sqlite3.Connection, player: str | None, latest: int = -1
) -> Iterator[dict[str, Any]]:
    """Oldest first: all of them, or only so many of the latest."""
    rows = database.execute(
        "SELECT * FROM (SELECT * FROM seats WHERE coalesce(player = ?, 1)"
        " ORDER BY round DESC, seat DESC LIMIT ?)"
        " JOIN rounds ON number = round ORDER BY round, seat",
        (player, latest),
    )
    for row in rows:
        hands, own = json.loads(row["hands"]), f"{row['seat']}:"
        valued = row["expected"] is not None
        yield {
            **{name: row[name] for name in ("round", "played_at", "player")},
            "seat": row["place"] + 1,
            "rules": row["rules"],
            "bet": dollars(row["bet"]),
            "insurance": dollars(row["insurance"]),
            "hands": " | ".join(hand["cards"] for hand in hands),
            "dealer": row["dealer"],
            "moves": " ".join(
                move.split(":")[1] for move in row["moves"].split() if move.startswith(own)
            ),
            "outcomes": " ".join(hand["outcome"] for hand in hands),
            "net": dollars(row["net"]),
            "expected": round(row["expected"] / DOLLAR, 4) if valued else None,
            "mistakes": round(0 - row["mistakes"] / DOLLAR, 4) if valued else None,
            "cards": row["cards"],
        }


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, number or date."""
    return name if name[0].isalpha() and not _DATE_OR_TRUTH.fullmatch(name) else f"'{name}"
