"""Who is welcome at the table, and under which name."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from hmac import compare_digest
from secrets import token_urlsafe
from typing import NamedTuple, Self

from cutcard.engine.errors import CutcardError
from cutcard.store.guests import Guest, Welcome, device_of
from cutcard.table.players import Kind, name_key, parse_name
from cutcard.table.table import Table

MOST_GUESTS = 200


class Credentials(NamedTuple):
    """What a visitor came in with."""

    is_host: bool = False
    invitation: str = ""
    device: str = ""  # a guest's own token


@dataclass(frozen=True)
class Admission:
    guests: tuple[Guest, ...]
    invitation: str = ""  # a secret; with none, the table takes no guests
    # Each name that a guest has given up, and their device. An earlier save may still have it.
    former_names: tuple[tuple[str, str], ...] = ()

    def guest_with(self, token: str) -> Guest | None:
        device = device_of(token)
        return next((guest for guest in self.guests if guest.device == device), None)

    def admits(self, credentials: Credentials) -> bool:
        if credentials.is_host or not credentials.device:
            return credentials.is_host
        guest = self.guest_with(credentials.device)
        is_invited = matches(credentials.invitation, self.invitation)
        return is_invited or (guest is not None and guest.welcome is Welcome.ALWAYS)

    def welcome_for(self, credentials: Credentials) -> Welcome | None:
        guest = self.guest_with(credentials.device)
        return guest.welcome if guest else None

    def with_guest(self, token: str, name: str) -> Self:
        guest = Guest(device_of(token), name, Welcome.ALWAYS)
        return replace(self, guests=(*self._without(guest.device).guests, guest))

    def with_new_invitation(self, seated: Collection[str]) -> Self:
        """A guest in a seat stays welcome."""
        admission = replace(self, invitation=token_urlsafe(16))
        for guest in self.guests:
            if guest.welcome is Welcome.ALWAYS and guest.name not in seated:
                admission = admission._with_welcome(guest, Welcome.INVITED)
        return admission

    def remove(self, name: str) -> Self:
        guest = self.holder_of(name)
        return self._with_welcome(guest, Welcome.REMOVED) if guest else self

    def release(self, device: str) -> Self:
        """The next to give this guest's name gets their seat and bankroll."""
        return self._with_welcome(self._guest_at(device), Welcome.RELEASED)

    def allow(self, device: str) -> Self:
        """One whose name was released comes back as a stranger, who may give any free name."""
        if not (guest := self._guest_at(device)).has_the_name:
            return self._without(device)
        return self._with_welcome(guest, Welcome.ALWAYS) if guest.is_kept_out else self

    def for_another_game(self, names: Collection[str]) -> Self:
        """Only the guests with these names keep them. Those who were kept out stay out."""
        earlier = {device: name for name, device in self.former_names if name in names}
        guests = []
        for guest in self.guests:
            if (
                name := guest.name if guest.name in names else earlier.get(guest.device)
            ) is not None:
                guests.append(guest._replace(name=name))
            elif guest.is_kept_out:
                guests.append(
                    guest._replace(welcome=Welcome.BARRED) if guest.has_the_name else guest
                )
        return replace(self, guests=tuple(guests))

    def claim(self, table: Table, typed: str) -> str:
        """The name for an unknown device: a new one, or a guest's that the host has released."""
        name = parse_name(typed)
        if (player := table.find_player(name)) is None:
            if len(table.guests) >= MOST_GUESTS:
                raise CutcardError(
                    f"This table has had its {MOST_GUESTS} guests. You can still watch."
                )
            self._check_not_given_up(name)
            return name
        if player.kind is not Kind.GUEST:
            raise CutcardError(table.why_taken(player, Kind.GUEST))
        if (holder := self.holder_of(player.name)) and holder.is_kept_out:
            raise CutcardError(
                f"{player.name} was removed by the host, and the name is kept with its bankroll. "
                "Choose another, or ask the host to release it."
            )
        if holder:
            raise CutcardError(
                f"The name {player.name} is taken. If it is yours, ask the host to release it."
            )
        return player.name

    def renamed(self, old: str, new: str) -> Self:
        if (holder := self.holder_of(old)) is None:
            return self
        self._check_not_given_up(new, holder.device)
        guests = (each._replace(name=new) if each.name == old else each for each in self.guests)
        former = (*self.former_names[-MOST_GUESTS:], (old, holder.device))
        return replace(self, guests=tuple(guests), former_names=former)

    def _check_not_given_up(self, name: str, device: str = "") -> None:
        if any(name_key(name) == name_key(own) and by != device for own, by in self.former_names):
            raise CutcardError(f"The name {name} was another guest's. Choose another.")

    def has_removed(self, name: str) -> bool:
        """Whether whoever last had this name was removed, and not moved to another device."""
        welcomes = {guest.welcome for guest in self.guests if guest.name == name}
        is_welcome = welcomes & {Welcome.ALWAYS, Welcome.INVITED}
        return not is_welcome and bool(welcomes & {Welcome.REMOVED, Welcome.BARRED})

    def holder_of(self, name: str) -> Guest | None:
        holders = (guest for guest in self.guests if guest.has_the_name)
        return next((guest for guest in holders if guest.name == name), None)

    def _guest_at(self, device: str) -> Guest:
        for guest in self.guests:
            if guest.device == device:
                return guest
        raise CutcardError("That guest is no longer known here.")

    def _with_welcome(self, guest: Guest, welcome: Welcome) -> Self:
        guests = (each._replace(welcome=welcome) if each == guest else each for each in self.guests)
        return replace(self, guests=tuple(guests))

    def _without(self, device: str) -> Self:
        return replace(self, guests=tuple(each for each in self.guests if each.device != device))


def matches(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())
