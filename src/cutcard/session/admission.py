"""Who is welcome at the table, and under which name."""

from collections.abc import Sequence
from hmac import compare_digest
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.game.players import Kind, parse_name
from cutcard.game.table import Table
from cutcard.store.save import Save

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

    def replace_invitation(self) -> None:
        self.invitation = self._save.secret(INVITATION, renew=True)

    def admits(self, held: Pass) -> bool:
        """A guest in a seat stays welcome when the invitation is replaced."""
        if held.is_host or not held.device:
            return held.is_host
        guest = self._save.guests.find(held.device)
        return matches(held.invitation, self.invitation) or bool(guest and guest.admitted)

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
        if self._save.guests.has_device(player.name):
            raise CutcardError(
                f"The name {player.name} is taken. If it is yours, ask the host to release it."
            )
        return player.name


def matches(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())
