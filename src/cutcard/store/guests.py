"""Which device is which guest. A device is known by the hash of a token that it keeps."""

from hashlib import sha256
from typing import NamedTuple

from cutcard.store.database import Database


class Guest(NamedTuple):
    name: str
    admitted: bool  # False once the host has removed them


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, token: str) -> Guest | None:
        query = "SELECT player, admitted FROM guests WHERE device = :device"
        rows = self._database.run(query, device=_hashed(token))
        return Guest(rows[0]["player"], bool(rows[0]["admitted"])) if rows else None

    def has_device(self, name: str) -> bool:
        return bool(self._database.run("SELECT device FROM guests WHERE player = :name", name=name))

    def admit(self, token: str, name: str) -> None:
        self._database.insert(
            "guests", verb="REPLACE", device=_hashed(token), player=name, admitted=True
        )

    def turn_away(self, name: str) -> None:
        self._database.run("UPDATE guests SET admitted = 0 WHERE player = :name", name=name)

    def release(self, name: str) -> None:
        """Forget a guest's device. The next to give their name gets their seat and bankroll."""
        self._database.run("DELETE FROM guests WHERE player = :name", name=name)


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
