"""Who is welcome at the table, and under which name."""

from collections.abc import Collection, Sequence
from functools import cached_property
from hmac import compare_digest
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.store.guests import Guest, Welcome
from cutcard.store.save import Save
from cutcard.table.players import Kind, parse_name
from cutcard.table.table import Table

INVITATION = "invitation"
MOST_GUESTS = 200


class Pass(NamedTuple):
    """What a visitor came in with."""

    is_host: bool = False
    invitation: str = ""
    device: str = ""  # a guest's own token


class Admission:
    def __init__(self, save: Save, urls: Sequence[str] | None = None) -> None:
        """`urls` are the table's addresses for guests. With None, it takes no guests."""
        self._save, self._urls = save, urls or ()
        self.invitation = "" if urls is None else save.secret(INVITATION)

    @property
    def invitation_links(self) -> list[str]:
        return [f"{url}?invitation={self.invitation}" for url in self._urls]

    @cached_property
    def guests(self) -> list[Guest]:
        """Until `refresh`: every update reads this, and few orders change it."""
        return self._save.guests.everyone()

    def refresh(self) -> None:
        vars(self).pop("guests", None)

    def admits(self, held: Pass) -> bool:
        if held.is_host or not held.device:
            return held.is_host
        guest = self._save.guests.find(held.device)
        is_invited = matches(held.invitation, self.invitation)
        return is_invited or (guest is not None and guest.welcome is Welcome.ALWAYS)

    def keeps_out(self, held: Pass) -> bool:
        guest = self._save.guests.find(held.device)
        return guest is not None and guest.is_kept_out

    def replace_invitation(self, seated: Collection[str]) -> None:
        """A guest in a seat stays welcome."""
        self.invitation = self._save.secret(INVITATION, renew=True)
        for guest in self.guests:
            if guest.welcome is Welcome.ALWAYS and guest.name not in seated:
                self._save.guests.set_welcome(guest.device, Welcome.INVITED)

    def remove(self, name: str) -> None:
        if guest := self._holder_of(name):
            self._save.guests.set_welcome(guest.device, Welcome.REMOVED)

    def release(self, device: str) -> None:
        """The next to give this guest's name gets their seat and bankroll."""
        self._save.guests.set_welcome(self._guest_at(device).device, Welcome.RELEASED)

    def allow(self, device: str) -> None:
        """One whose name was released comes back as a stranger, who may give any free name."""
        if not (guest := self._guest_at(device)).has_the_name:
            self._save.guests.forget(device)
        elif guest.welcome is Welcome.REMOVED:
            self._save.guests.set_welcome(device, Welcome.ALWAYS)

    def claim(self, table: Table, typed: str) -> str:
        """The name for an unknown device: a new one, or a guest's that the host has released."""
        name = parse_name(typed)
        if (player := table.find_player(name)) is None:
            if len(table.guests) >= MOST_GUESTS:
                raise CutcardError(
                    f"This table has had its {MOST_GUESTS} guests. You can still watch."
                )
            return name
        if player.kind is not Kind.GUEST:
            raise CutcardError(f"The name {player.name} is taken. Choose another.")
        if self._holder_of(player.name):
            raise CutcardError(
                f"The name {player.name} is taken. If it is yours, ask the host to release it."
            )
        return player.name

    def _holder_of(self, name: str) -> Guest | None:
        holders = (guest for guest in self.guests if guest.has_the_name)
        return next((guest for guest in holders if guest.name == name), None)

    def _guest_at(self, device: str) -> Guest:
        for guest in self.guests:
            if guest.device == device:
                return guest
        raise CutcardError("That guest is no longer known here.")


def matches(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())
