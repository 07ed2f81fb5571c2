"""Which device is which guest. A device is known by the hash of a token that it keeps."""

from hashlib import sha256
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.game.save import Save

MOST_GUESTS = 200


class Guest(NamedTuple):
    name: str
    admitted: bool  # False once the host has removed them


def find_guest(save: Save, token: str) -> Guest | None:
    with save.transaction() as database:
        query = "SELECT player, admitted FROM guests WHERE device = ?"
        row = database.execute(query, (_hashed(token),)).fetchone()
    return Guest(row["player"], bool(row["admitted"])) if row else None


def check_room_for_a_guest(save: Save) -> None:
    with save.transaction() as database:
        if database.execute("SELECT count(*) FROM guests").fetchone()[0] >= MOST_GUESTS:
            raise CutcardError(f"This table has had its {MOST_GUESTS} guests. You can still watch.")


def admit(save: Save, token: str, name: str) -> None:
    with save.transaction() as database:
        database.execute("REPLACE INTO guests VALUES (?, ?, 1)", (_hashed(token), name))


def turn_away(save: Save, name: str) -> None:
    with save.transaction() as database:
        database.execute("UPDATE guests SET admitted = 0 WHERE player = ?", (name,))


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
