"""A running game: each change is worked out, then saved, and only then shown."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any, Concatenate, Final, Generic, ParamSpec, Protocol, TypeVar

from cutcard.engine.actions import Action
from cutcard.engine.count import CountSystem, parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.engine.view import View
from cutcard.planning.bets import BetAdvice, PlannedRound
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import Plan
from cutcard.table import dealing, seating
from cutcard.table.betting import match_hands, set_limits, set_plan_bankroll
from cutcard.table.frames import SHUFFLE, Frame
from cutcard.table.index_shelf import IndexKeeper, IndexShelf
from cutcard.table.narration import SHUFFLE_WORDS, tell
from cutcard.table.planner import Planner
from cutcard.table.players import DEFAULT_NAME, Kind, parse_name
from cutcard.table.preferences import HOST, Preferences, Standard
from cutcard.table.scene import Scene, scene_at, scene_now
from cutcard.table.syllabus import ChangeOfStandard
from cutcard.table.table import Table

_USUAL = Preferences()
Arguments = ParamSpec("Arguments")


class Keeper(IndexKeeper, Protocol):
    """What a game is saved with. A write is whole, or it raises and has changed nothing."""

    def write_table(
        self, table: Table, standards: Mapping[str, Standard], planned: Sequence[PlannedRound]
    ) -> None:
        """`standards` is what each person, by name, is graded against. A deal has `planned`."""

    def write_leaving(self, table: Table, advised: Mapping[str, BetAdvice]) -> None:
        """A table with a fresh shoe, and what each player's plan said of the old one."""

    def write_preferences(
        self, screen: str, preferences: Preferences, changes: Sequence[ChangeOfStandard]
    ) -> None: ...

    def rename(self, table: Table, old: str, new: str) -> None: ...

    def start_afresh(self, table: Table) -> None: ...


Kept = TypeVar("Kept", bound=Keeper, covariant=True)


class Game(Generic[Kept]):
    def __init__(
        self, save: Kept, table: Table, preferences: Mapping[str, Preferences], rng: Random
    ) -> None:
        self.save: Final = save
        self.table, self._preferences, self._rng = table, dict(preferences), rng
        self.planner = Planner(self, save)
        self._scene: tuple[Table, Scene] | None = None
        self._commit(table)

    @property
    def scene(self) -> Scene:
        table, known = self.table, self._scene
        if known is None or known[0] is not table:
            known = self._scene = table, scene_now(table)
        return known[1]

    def deal(self, passing: Collection[str] = ()) -> list[Frame]:
        """`passing` screens sit this round out."""
        self.table.check_between_rounds("deal again")
        before, planned = self.table, list(self.planner.plans_for_a_deal(passing))
        advance = dealing.start_round(before, self._rng, passing)
        frames = self._show(advance, planned, follow_hands=False)
        if before.shoe.seen:
            return frames
        return [Frame(SHUFFLE, SHUFFLE_WORDS, scene_now(replace(before, last=None))), *frames]

    def act(self, action: Action) -> list[Frame]:
        return self._show(dealing.make_move(self.table, action, self._rng))

    @property
    def waits_on_nobody(self) -> bool:
        """Whether the move is a bot's, or that of someone who is away."""
        place = self.table.place_to_act
        return place is not None and (place.sitting_out or self.table.screen_of(place) is None)

    def play_unattended(self, bot: Callable[[View], Action]) -> list[Frame]:
        """Move for bots, and stand for those away, until a person is needed."""
        frames = []
        while (
            self.waits_on_nobody
            and (place := self.table.place_to_act)
            and (view := self.scene.round)
        ):
            idle = Action.DECLINE if Action.DECLINE in view.legal else Action.STAND
            frames += self.act(bot(view) if self.table.screen_of(place) is None else idle)
        return frames

    def change(
        self,
        how: Callable[Concatenate[Table, Arguments], Table],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Apply and save one of the functions in `seating` or `betting`."""
        if (table := how(self.table, *args, **kwargs)) is not self.table:
            self._commit(table)

    def bet(self, how: Callable[[Table, int, int], Table], number: int, cents: int) -> None:
        """Set or step a place's bet. A ramp bets the same on every hand."""
        table = how(self.table, number, cents)
        screen = table.screen_of(table.place(number))
        has_ramp = screen is not None and self.plan(screen).ramp
        self._commit(match_hands(table, number) if has_ramp else table)

    def rename(self, old: str, typed: str) -> None:
        new = parse_name(typed)
        table = seating.rename(self.table, old, new)
        self.save.rename(table, old, new)
        self.table = table

    def change_rules(self, rules: Rules) -> None:
        self._commit(dealing.change_rules(self.table, rules, self._rng))
        self.planner.considered.pop("rules", None)

    def change_limits(self, limits: Limits | None) -> None:
        self.change(set_limits, limits)
        self.planner.considered.pop("limits", None)

    def fresh_shoe(self) -> None:
        table = dealing.fresh_shoe(self.table, self._rng)
        self.save.write_leaving(table, self.planner.advice_on_leaving())
        self.table = table

    def start_afresh(self) -> None:
        """New bankrolls and no history."""
        table = self._fresh_table()
        self.save.start_afresh(table)
        self.table, self._preferences = table, {HOST: self.preferences()}

    def go_on_from(
        self,
        table: Table | None,
        preferences: Mapping[str, Preferences],
        write: Callable[[Table], None],
    ) -> None:
        """Go on from another save's table, once `write` has kept it. Its guests are away."""
        table = table or self._fresh_table()
        table = seating.sit_in(seating.sit_out(table, table.screens - {HOST}), HOST)
        table = replace(table, version=max(table.version, self.table.version) + 1)
        write(table)
        self.table, self._preferences = table, dict(preferences)
        self.planner.shelf, self.planner.considered = IndexShelf(self.save), {}

    def preferences(self, screen: str = HOST) -> Preferences:
        return self._preferences.get(screen, _USUAL)

    def plan(self, screen: str = HOST) -> Plan:
        """As it was given, within this table's limits."""
        plan, limits = self.preferences(screen).plan_in_force, self.table.limits
        return plan if plan.limits == limits else replace(plan, limits=limits)

    def count_system(self, screen: str = HOST) -> CountSystem:
        return self.preferences(screen).plan_in_force.counting.system

    def prefer(self, screen: str = HOST, **changes: Any) -> None:
        if not changes:
            return
        old = self.preferences(screen)
        new = replace(old, **changes)
        if new.plan and "count_system" in changes and "plan" not in changes:
            new = replace(new, plan=new.plan.with_system(parse_system(new.count_system)))
        self.planner.allowance.check_plan(screen, new.plan_in_force, self.table.rules)
        self.save.write_preferences(screen, new, self.planner.changes_of_standard(screen, new))
        self.planner.keep_as_dealt(screen)
        self._preferences[screen] = new
        if screen == HOST:
            self.change(set_plan_bankroll, new.plan_in_force.bankroll)

    def _fresh_table(self) -> Table:
        old = self.table
        rules = old.next_rules or old.rules
        names = [p.player for p in old.places if old.players[p.player].kind is Kind.LOCAL]
        table = Table(
            rules, shuffle(rules, self._rng), places_given=old.places_given, version=old.version + 1
        )
        terms = {
            name: vars(old)[name]
            for name in ("limits", "side_bets", "chosen_buy_in", "plan_buy_in")
        }
        table = replace(table, **terms)
        return seating.seat_locals(table, names or [DEFAULT_NAME])

    def _commit(self, table: Table, planned: Sequence[PlannedRound] = ()) -> None:
        dealt = (table.players[seat.bet.owner] for seat in table.last.seats) if table.last else ()
        standards = {
            player.name: self.preferences(screen).standard
            for player in dealt
            if (screen := player.screen) is not None
        }
        self.save.write_table(table, standards, planned)
        self.table = table

    def _show(
        self,
        advance: dealing.Advance,
        planned: Sequence[PlannedRound] = (),
        follow_hands: bool = True,
    ) -> list[Frame]:
        leavers = [place for place in self.table.places if place.leaving]
        self._commit(advance.table, planned)
        # Someone who left as the round ended is still in its last frames.
        table, frames = reduce(Table.with_place, leavers, self.table), []
        for event in advance.events:
            scene = scene_at(table, event.view, event.at if follow_hands else None)
            frames.append(Frame(event.kind, tell(event, scene), scene, event.action))
        return frames
