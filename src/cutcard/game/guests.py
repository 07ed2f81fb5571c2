"""Which device is which guest. A device is known by the hash of a token that it keeps."""

from hashlib import sha256
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.game.players import Kind, parse_name
from cutcard.game.save import Save
from cutcard.game.table import Table

MOST_GUESTS = 200


class Guest(NamedTuple):
    name: str
    admitted: bool  # False once the host has removed them


def find_guest(save: Save, token: str) -> Guest | None:
    with save.transaction() as database:
        query = "SELECT player, admitted FROM guests WHERE device = ?"
        row = database.execute(query, (_hashed(token),)).fetchone()
    return Guest(row["player"], bool(row["admitted"])) if row else None


def claim(save: Save, table: Table, typed: str) -> str:
    """The name for an unknown device: a new one, or a guest's that the host has released."""
    name = parse_name(typed)
    if (player := table.find_player(name)) is None:
        if len(table.guests) >= MOST_GUESTS:
            raise CutcardError(f"This table has had its {MOST_GUESTS} guests. You can still watch.")
        return name
    if player.kind is not Kind.GUEST:
        raise CutcardError(f"The name {player.name} is taken. Choose another.")
    with save.transaction() as database:
        if database.execute("SELECT 1 FROM guests WHERE player = ?", (player.name,)).fetchone():
            raise CutcardError(
                f"The name {player.name} is taken. If it is yours, ask the host to release it."
            )
    return player.name


def release(save: Save, name: str) -> None:
    """Forget a guest's device. The next to give their name gets their seat and bankroll."""
    with save.transaction() as database:
        database.execute("DELETE FROM guests WHERE player = ?", (name,))


def admit(save: Save, token: str, name: str) -> None:
    with save.transaction() as database:
        database.execute("REPLACE INTO guests VALUES (?, ?, 1)", (_hashed(token), name))


def turn_away(save: Save, name: str) -> None:
    with save.transaction() as database:
        database.execute("UPDATE guests SET admitted = 0 WHERE player = ?", (name,))


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
