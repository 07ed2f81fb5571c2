"""One page at the table: who is behind it, and what it may touch."""

from dataclasses import dataclass

from cutcard.engine.errors import CutcardError
from cutcard.game.game import Game
from cutcard.game.guests import find_guest
from cutcard.game.players import Place
from cutcard.game.preferences import HOST
from cutcard.training.drills import Drill
from cutcard.training.tutor import Tutor
from cutcard.web.access import Pass
from cutcard.web.client import Client
from cutcard.web.limits import RateLimit

WATCHERS = "\0"  # the screen of those with no name: nobody's, so its preferences stay as they come


@dataclass(eq=False)
class Visitor:
    client: Client
    held: Pass
    game: Game
    tutor: Tutor
    rate: RateLimit
    screen: str = WATCHERS
    drill: Drill | None = None
    lessons_open: int = 0
    last_told: object = None

    def identify(self) -> None:
        guest = None if self.held.is_host else find_guest(self.game.save, self.held.device)
        self.screen = self.tutor.screen = (
            HOST if self.held.is_host else guest.name if guest else WATCHERS
        )

    def check_host(self) -> None:
        if not self.held.is_host:
            raise CutcardError("Only the host can do that.")

    def own_place(self, number: int) -> Place:
        place = self.game.table.place(number)
        if self.game.table.screen_of(place) != self.screen:
            raise CutcardError("That is not your seat.")
        return place

    def own_player(self, name: str | None) -> str:
        """That player of this screen, or with no name its first."""
        table = self.game.table
        everyone = [*(place.player for place in table.places), *table.players]
        own = [each for each in everyone if table.players[each].screen == self.screen]
        if not own or (name is not None and name not in own):
            raise CutcardError("That is not your player." if own else "Take a seat first.")
        return name or own[0]
