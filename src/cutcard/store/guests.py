"""Which device is which guest. A device is known by the hash of a token that it keeps."""

from collections.abc import Collection
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from cutcard.store.database import Database


class Welcome(StrEnum):
    ALWAYS = "always"  # even once the invitation has been replaced
    INVITED = "invited"  # only with the current invitation
    REMOVED = "removed"  # may watch, but not sit until the host allows it
    RELEASED = "released"  # the same, and the name is no longer this device's
    BARRED = "barred"  # removed from a game that has since been started afresh


class Guest(NamedTuple):
    device: str  # the hash, which is no use as a token
    name: str
    welcome: Welcome

    @property
    def is_kept_out(self) -> bool:
        return self.welcome not in (Welcome.ALWAYS, Welcome.INVITED)

    @property
    def has_the_name(self) -> bool:
        return self.welcome not in (Welcome.RELEASED, Welcome.BARRED)


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everyone(self) -> list[Guest]:
        rows = self._database.run("SELECT device, player, welcome FROM guests ORDER BY rowid")
        return [Guest(device, name, Welcome(welcome)) for device, name, welcome in rows]

    def find(self, token: str) -> Guest | None:
        query = "SELECT device, player, welcome FROM guests WHERE device = :device"
        rows = self._database.run(query, device=_hashed(token))
        return (
            Guest(rows[0]["device"], rows[0]["player"], Welcome(rows[0]["welcome"]))
            if rows
            else None
        )

    def admit(self, token: str, name: str) -> None:
        self._database.insert(
            "guests", verb="REPLACE", device=_hashed(token), player=name, welcome=Welcome.ALWAYS
        )

    def set_welcome(self, device: str, welcome: Welcome) -> None:
        update = "UPDATE guests SET welcome = :welcome WHERE device = :device"
        self._database.run(update, device=device, welcome=welcome)

    def forget(self, device: str) -> None:
        self._database.run("DELETE FROM guests WHERE device = :device", device=device)

    def take_from(self, other: "Guests", names: Collection[str]) -> None:
        """Its guests who have one of these names, and those that it keeps out."""
        for guest in other.everyone():
            if guest.name in names or guest.is_kept_out:
                welcome = guest.welcome if guest.name in names else Welcome.BARRED
                self._database.insert(
                    "guests", device=guest.device, player=guest.name, welcome=welcome
                )

    def forget_names(self) -> None:
        """Those who were kept out stay out."""
        self._database.run("DELETE FROM guests WHERE welcome IN ('always', 'invited')")
        self._database.run("UPDATE guests SET welcome = 'barred' WHERE welcome = 'removed'")


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
