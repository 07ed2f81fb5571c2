"""One page at the table: who is behind it, and what it may touch."""

from dataclasses import dataclass

from cutcard.engine.errors import CutcardError
from cutcard.game.guide import tags_words
from cutcard.game.players import Place
from cutcard.game.preferences import HOST
from cutcard.session.admission import Admission, Pass
from cutcard.session.news import You
from cutcard.store.save import SavedGame
from cutcard.training.coach import Coach
from cutcard.training.drills import Drill

WATCHERS = "\0"  # the screen of those with no name: nobody's, so its preferences stay as they come


@dataclass(eq=False)
class Visitor:
    page: int
    held: Pass
    game: SavedGame
    coach: Coach
    screen: str = WATCHERS
    drill: Drill | None = None
    last_told: You | None = None

    def identify(self) -> None:
        guest = None if self.held.is_host else self.game.save.guests.find(self.held.device)
        self.screen = self.coach.screen = (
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

    def news_of_self(self, admission: Admission) -> You | None:
        """Only if it has changed."""
        game, is_host = self.game, self.held.is_host
        you = You(
            is_host=is_host,
            name=None if is_host or self.screen == WATCHERS else self.screen,
            preferences=game.preferences(self.screen),
            tags=tags_words(game.count_system(self.screen), game.table.rules.decks),
            saved=bool(game.save.path),
            invitations=admission.invitation_links if is_host else [],
            guests=game.table.guests if is_host else [],
        )
        earlier, self.last_told = self.last_told, you
        return None if you == earlier else you
