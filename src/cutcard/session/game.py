"""All of a game that is saved, as one immutable value. Each change also notes what to write."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, Concatenate, NamedTuple, ParamSpec

from cutcard.engine.actions import Action
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.view import view
from cutcard.planning.bets import PlannedRound, advise_bet, bets_of
from cutcard.planning.in_force import (
    ChangeOfStandard,
    Coaching,
    IndexTables,
    coaching_for,
    plan_to_keep,
)
from cutcard.session.admission import Admission
from cutcard.session.allowance import Spent, spend
from cutcard.store.save import Save, Write
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import TABLES_KEPT, IndexKey
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import Plan
from cutcard.strategy.true_count import Counting
from cutcard.table import dealing, seating
from cutcard.table.betting import match_hands, set_limits, set_usual_buy_in
from cutcard.table.frames import SHUFFLE, Frame, frames_of
from cutcard.table.narration import SHUFFLE_WORDS
from cutcard.table.players import parse_name
from cutcard.table.preferences import HOST, Preferences, Standard
from cutcard.table.scene import Scene, scene_now
from cutcard.table.table import Table

Arguments = ParamSpec("Arguments")
_USUAL = Preferences()


class TableTerms(NamedTuple):
    rules: Rules
    limits: Limits | None


def plan_of(plan: Plan | None, preferences: Preferences | None) -> Plan:
    """A screen with no plan still has a count."""
    return plan or _plan_to_count((preferences or _USUAL).count_system)


@cache
def _plan_to_count(system: str) -> Plan:
    return Plan(counting=Counting(parse_system(system)))


@dataclass(frozen=True)
class Game:
    table: Table
    all_preferences: Mapping[str, Preferences]  # by screen, as are the plans
    plans: Mapping[str, Plan]
    admission: Admission
    index_tables: IndexTables
    rng: Random  # for shuffling
    plans_as_dealt: Mapping[str, Plan] = field(default_factory=dict)  # if changed since the deal
    draft: TableTerms | None = None  # the game on the host's Plan page, if it is not the table's
    spent: Spent = frozenset()
    unsaved: tuple[Write, ...] = ()

    @property
    def scene(self) -> Scene:
        return scene_now(self.table)

    def preferences(self, screen: str = HOST) -> Preferences:
        return self.all_preferences.get(screen, _USUAL)

    def plan(self, screen: str = HOST) -> Plan:
        """A screen's plan as it was asked for, within this table's limits."""
        plan, limits = plan_of(self.plans.get(screen), self.preferences(screen)), self.table.limits
        return plan if plan.limits == limits else replace(plan, limits=limits)

    def terms(self, screen: str = HOST) -> TableTerms:
        """The rules and limits that a screen's plan is being made for."""
        table = self.table
        own = self.draft if screen == HOST else None
        return own or TableTerms(table.next_rules or table.rules, table.limits)

    def coaching(self, screen: str = HOST) -> Coaching:
        """A round is coached, as it is graded, on the plan that it was dealt under."""
        standard, plan = self.preferences(screen).standard, self._plan_in_play(screen)
        return coaching_for(standard, plan, self.table.rules, self.index_tables)

    def deal(self, passing: Collection[str] = ()) -> tuple["Game", list[Frame]]:
        """`passing` screens sit this round out."""
        before, advance = self.table, dealing.start_round(self.table, self.rng, passing)
        game = replace(self, plans_as_dealt={}).with_table(advance.table, self._planned(passing))
        frames = frames_of(before, advance, follow_hands=False)
        if not before.shoe.seen:
            frames.insert(0, Frame(SHUFFLE, SHUFFLE_WORDS, scene_now(replace(before, last=None))))
        return game, frames

    def act(self, action: Action) -> tuple["Game", list[Frame]]:
        advance = dealing.make_move(self.table, action, self.rng)
        return self.with_table(advance.table), frames_of(self.table, advance)

    def play_unattended(self, chart: Chart | None) -> tuple["Game", list[Frame]]:
        """Bots follow the chart, and those who are away stand, until a person is needed."""
        game, frames = self, list[Frame]()
        while (table := game.table).waits_on_nobody and table.play and table.place_to_act:
            seen = view(table.play.round)
            if table.screen_of(table.place_to_act) is not None:
                move = Action.DECLINE if Action.DECLINE in seen.legal else Action.STAND
            elif chart:
                move = chart.move(seen)
            else:
                break
            game, more = game.act(move)
            frames += more
        return game, frames

    def change(
        self,
        how: Callable[Concatenate[Table, Arguments], Table],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> "Game":
        """Applies one of the functions in `seating`, `betting` or `side_betting` to the table."""
        table = how(self.table, *args, **kwargs)
        return self if table is self.table else self.with_table(table)

    def bet(self, how: Callable[[Table, int, int], Table], number: int, cents: int) -> "Game":
        """Set or step a place's bet. A ramp bets the same on every hand."""
        table = how(self.table, number, cents)
        screen = table.screen_of(table.place(number))
        has_ramp = screen is not None and self.plan(screen).ramp
        return self.with_table(match_hands(table, number) if has_ramp else table)

    def change_rules(self, rules: Rules) -> "Game":
        game = replace(self, draft=self.draft and self.draft._replace(rules=rules))
        return game.change(dealing.change_rules, rules, self.rng)

    def change_limits(self, limits: Limits | None) -> "Game":
        game = replace(self, draft=self.draft and self.draft._replace(limits=limits))
        return game.change(set_limits, limits)

    def rename(self, old: str, typed: str) -> "Game":
        table = seating.rename(self.table, old, new := parse_name(typed))
        return self.writing(lambda save: save.rename(table, old, new), table=table)

    def fresh_shoe(self) -> "Game":
        """Leaving is graded for those of the host's players who have a ramp."""
        old, table = self.table, dealing.fresh_shoe(self.table, self.rng)
        names = [place.player for place in old.places_at(HOST)] if old.shoe.seen else []
        advised = {
            name: advice
            for name in names
            if not old.is_broke(name) and (advice := advise_bet(old, self.plan(), name))
        }
        return self.writing(lambda save: save.write_leaving(table, advised), table=table)

    def start_afresh(self) -> "Game":
        """New bankrolls and no history."""
        table = dealing.fresh_table(self.table, self.rng)
        admission = self.admission.for_another_game(())
        return self.writing(
            lambda save: save.start_afresh(table, admission.guests),
            table=table,
            admission=admission,
            all_preferences={HOST: self.preferences()},
            plans={screen: plan for screen, plan in self.plans.items() if screen == HOST},
        )

    def go_on_from(self, loaded: Save, index_tables: IndexTables) -> "Game":
        """The game in another save. Its guests start as away."""
        table = loaded.table or dealing.fresh_table(self.table, self.rng)
        table = seating.sit_in(seating.sit_out(table, table.screens - {HOST}), HOST)
        table = replace(table, version=max(table.version, self.table.version) + 1)
        admission = self.admission.for_another_game(table.guests)
        game = Game(table, loaded.preferences, loaded.plans, admission, index_tables, self.rng)
        return game.writing(
            lambda save: save.become(loaded, table, admission.guests), spent=self.spent
        )

    def prefer(self, screen: str = HOST, **changes: Any) -> "Game":
        plan = self.plans.get(screen)
        if plan and "count_system" in changes:
            plan = plan.with_system(parse_system(changes["count_system"]))
        return self.with_plan(screen, plan, **changes) if changes else self

    def with_plan(self, screen: str, plan: Plan | None, **preferences: Any) -> "Game":
        table, old = self.table, self.preferences(screen)
        new = replace(old, **preferences)
        asked, spent = plan_of(plan, new), self.spent
        if asked.to_teach(table.rules).top:  # they may be worked out for Help or a drill
            spent = spend(spent, screen, asked.counting)
        changes = self._changes_of_standard(screen, old.standard, new.standard)
        others = {each: own for each, own in self.plans.items() if each != screen}
        game = self.writing(
            lambda save: save.write_preferences(screen, new, plan, changes),
            all_preferences={**self.all_preferences, screen: new},
            plans={**others, screen: plan} if plan else others,
            plans_as_dealt={screen: self.plan(screen), **self.plans_as_dealt},
            spent=spent,
        )
        return game.change(set_usual_buy_in, asked.bankroll) if screen == HOST else game

    def with_admission(self, new: Admission) -> "Game":
        return self.writing(
            lambda save: save.write_admission(new.invitation, new.guests), admission=new
        )

    def with_indices(self, key: IndexKey, text: str) -> "Game":
        others = [each for each in self.index_tables.items() if each[0] != key.name]
        tables = dict([*others, (key.name, text)][-TABLES_KEPT:])
        return self.writing(lambda save: save.write_indices(key, text), index_tables=tables)

    def with_table(self, table: Table, planned: Sequence[PlannedRound] = ()) -> "Game":
        dealt = (table.players[seat.bet.owner] for seat in table.last.seats) if table.last else ()
        standards = {
            player.name: self.preferences(screen).standard
            for player in dealt
            if (screen := player.screen) is not None
        }
        return self.writing(lambda save: save.write_table(table, standards, planned), table=table)

    def writing(self, write: Write, **changes: Any) -> "Game":
        return replace(self, unsaved=(*self.unsaved, write), **changes)

    def saved_in(self, save: Save) -> "Game":
        """For setting a game up. Once it is being played, its host does the writing."""
        save.commit(self.unsaved)
        return replace(self, unsaved=())

    def _plan_in_play(self, screen: str) -> Plan:
        as_dealt = self.plans_as_dealt.get(screen) if self.table.play else None
        return as_dealt or self.plan(screen)

    def _to_keep(self, screen: str, standard: Standard) -> tuple[Standard, Plan]:
        plan = self._plan_in_play(screen)
        return standard, plan_to_keep(standard, plan, self.table.rules, self.index_tables)

    def _planned(self, passing: Collection[str]) -> list[PlannedRound]:
        table, planned = self.table, []
        for name in dict.fromkeys(place.player for place in table.places if not place.sitting_out):
            if (screen := table.players[name].screen) is None:
                continue
            standard, plan = self.preferences(screen).standard, self.plan(screen)
            if standard is Standard.INDICES or plan.ramp or plan.chart:
                advice = None if table.is_broke(name) else advise_bet(table, plan, name)
                _, kept = self._to_keep(screen, standard)
                planned.append(PlannedRound(name, kept, advice, bets_of(table, name, passing)))
        return planned

    def _changes_of_standard(
        self, screen: str, old: Standard, new: Standard
    ) -> list[ChangeOfStandard]:
        if not (play := self.table.play) or new is old:
            return []
        before, after = self._to_keep(screen, old), self._to_keep(screen, new)
        names = dict.fromkeys(place.player for place in self.table.places_at(screen))
        return [ChangeOfStandard(name, len(play.moves), before, after) for name in names]
