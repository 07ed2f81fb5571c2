"""One page at the table: who is behind it, and what it may touch."""

from dataclasses import asdict, dataclass

from cutcard.engine.errors import CutcardError
from cutcard.game.game import Game
from cutcard.game.guests import find_guest
from cutcard.game.guide import tags_words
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
        own = self.game.table.players_at(self.screen)
        if not own or (name is not None and name not in own):
            raise CutcardError("That is not your player." if own else "Take a seat first.")
        return name or own[0]

    def tell_of_self(self, invitations: list[str]) -> None:
        """What only this page is told, whenever it changes."""
        game, is_host = self.game, self.held.is_host
        preferences, decks = game.preferences(self.screen), game.table.rules.decks
        hosting = {
            "invitations": invitations if is_host else [],
            "guests": game.table.guests if is_host else [],
        }
        if (facts := (self.screen, preferences, decks, hosting)) == self.last_told:
            return
        self.last_told = facts
        self.client.send(
            {
                "type": "you",
                "is_host": is_host,
                "name": None if is_host or self.screen == WATCHERS else self.screen,
                "preferences": asdict(preferences),
                "tags": tags_words(game.count_system(self.screen), decks),
                "saved": bool(game.save.path),
                **hosting,
            }
        )
