"""One page at the table: who is behind it, and what it may touch."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from cutcard.engine.errors import CutcardError
from cutcard.learning.coach.coach import Coach
from cutcard.learning.coach.plan_words import NONE_CHOSEN, USUAL_CHOSEN, plan_boxes
from cutcard.session.admission import Admission, Pass
from cutcard.session.events import Json, You
from cutcard.store.guests import Guest
from cutcard.store.save import SavedGame
from cutcard.strategy.plan import Plan
from cutcard.table.guide import counting_words
from cutcard.table.planner import Prospect
from cutcard.table.players import Place
from cutcard.table.preferences import HOST, Standard

WATCHERS = "\0"  # the screen of those with no name: nobody's, so its preferences stay as they come


class Standing(StrEnum):
    WATCHING = "watching"
    SEATED = "seated"
    AWAY = "away"  # has a seat, but is dealt no cards
    REMOVED = "removed"
    SHUT_OUT = "shut_out"


@dataclass(eq=False)
class Visitor:
    page: int
    held: Pass
    game: SavedGame
    coach: Coach
    screen: str = WATCHERS
    guest: Guest | None = None
    is_admitted: bool = True
    last_told: You | None = None

    def identify(self, admission: Admission) -> None:
        self.is_admitted = admission.admits(self.held)
        self.guest = None if self.held.is_host else self.game.save.guests.find(self.held.device)
        if self.guest and self.guest.has_the_name:
            self.screen = self.guest.name
        else:
            self.screen = HOST if self.held.is_host else WATCHERS
        self.coach.screen = self.screen

    @property
    def standing(self) -> Standing:
        if not self.is_admitted:
            return Standing.SHUT_OUT
        if self.guest and self.guest.is_kept_out:
            return Standing.REMOVED
        places = [place for place in self.game.table.places_at(self.screen) if not place.leaving]
        if not places:
            return Standing.WATCHING
        return Standing.AWAY if all(place.sitting_out for place in places) else Standing.SEATED

    def check_host(self) -> None:
        if not self.held.is_host:
            raise CutcardError("Only the host can do that.")

    def own_place(self, id: int) -> Place:
        place = self.game.table.place_with(id)
        if self.game.table.screen_of(place) != self.screen:
            raise CutcardError("That is not your seat.")
        return place

    def own_player(self, name: str | None) -> str:
        """That player of this screen, or with no name its first."""
        own = self.game.table.players_at(self.screen)
        if not own or (name is not None and name not in own):
            raise CutcardError("That is not your player." if own else "Take a seat first.")
        return name or own[0]

    def introduction(self, admission: Admission) -> You:
        game, is_host = self.game, self.held.is_host
        return You(
            is_host=is_host,
            name=None if is_host or self.screen == WATCHERS else self.screen,
            preferences=replace(
                game.preferences(self.screen),
                plan=None,
                count_system=game.count_system(self.screen).name,
            ),
            plan=_plan_boxes(
                game.plan(self.screen),
                game.planner.prospect(self.screen),
                game.preferences(self.screen).standard,
            ),
            tags=counting_words(game.plan(self.screen).counting, game.table.rules.decks),
            saved=bool(game.save.path),
            invitations=admission.invitation_links if is_host else [],
            players=game.table.players_at(self.screen),
            guests=[*map(_described, admission.guests)] if is_host else [],
        )


def _described(guest: Guest) -> Json:
    return guest._asdict() | {"kept_out": guest.is_kept_out, "has_the_name": guest.has_the_name}


@lru_cache(maxsize=16)
def _plan_boxes(plan: Plan, prospect: Prospect, standard: Standard) -> Json:
    boxes = plan_boxes(replace(plan, **prospect._asdict()))
    unnamed = USUAL_CHOSEN if standard is Standard.INDICES else NONE_CHOSEN
    is_in_dollars = bool(plan.ramp and plan.ramp.is_in_dollars)
    return {**boxes, "indices": boxes["indices"] or unnamed, "is_in_dollars": is_in_dollars}
