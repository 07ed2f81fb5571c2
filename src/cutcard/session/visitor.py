"""One page at the table: who is behind it, and what it may touch."""

from enum import StrEnum
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.session.admission import Admission, Credentials
from cutcard.session.events import You
from cutcard.store.guests import Guest
from cutcard.table.players import Place
from cutcard.table.preferences import HOST
from cutcard.table.table import Table

WATCHERS = "\0"  # the screen of those with no name: nobody's, so its preferences stay as they come


class Presence(StrEnum):
    WATCHING = "watching"
    SEATED = "seated"
    AWAY = "away"  # has a seat, but is dealt no cards
    REMOVED = "removed"


class Visitor(NamedTuple):
    page: int
    credentials: Credentials
    screen: str = WATCHERS
    guest: Guest | None = None
    last_told: You | None = None
    warned_of: object = None  # what the coach held back, which goes ahead if it is asked for again

    def identified(self, admission: Admission) -> "Visitor":
        if self.credentials.is_host:
            return self._replace(screen=HOST)
        guest = admission.guest_with(self.credentials.device)
        return self._replace(
            guest=guest, screen=guest.name if guest and guest.has_the_name else WATCHERS
        )

    def presence(self, table: Table) -> Presence:
        if self.guest and self.guest.is_kept_out:
            return Presence.REMOVED
        places = [place for place in table.places_at(self.screen) if not place.leaving]
        if not places:
            return Presence.WATCHING
        return Presence.AWAY if all(place.sitting_out for place in places) else Presence.SEATED

    def check_host(self) -> None:
        if not self.credentials.is_host:
            raise CutcardError("Only the host can do that.")

    def own_place(self, table: Table, id: int) -> Place:
        if table.screen_of(place := table.place_with(id)) != self.screen:
            raise CutcardError("That is not your seat.")
        return place

    def own_player(self, table: Table, name: str | None = None) -> str:
        """The named player, if they are this screen's. With no name, the screen's first."""
        own = table.players_at(self.screen)
        if not own or (name is not None and name not in own):
            raise CutcardError("That is not your player." if own else "Take a seat first.")
        return name or own[0]
