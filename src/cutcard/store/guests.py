"""Which device is which guest. A device is known by the hash of a token that it keeps."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from cutcard.store.codec import member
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


def read_guests(database: Database) -> tuple[Guest, ...]:
    rows = database.run("SELECT device, player, welcome FROM guests ORDER BY rowid")
    return tuple(Guest(device, name, member(Welcome, welcome)) for device, name, welcome in rows)


def write_guests(database: Database, guests: Iterable[Guest]) -> None:
    with database.transaction():
        database.run("DELETE FROM guests")
        for device, name, welcome in guests:
            database.insert("guests", device=device, player=name, welcome=welcome)


def device_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
