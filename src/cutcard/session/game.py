"""All of a game that is saved, as one immutable value. Each change also notes what to write."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, Concatenate, ParamSpec

from cutcard.engine.actions import Action, idle_move
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.view import view
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.practice_table import preferences_at
from cutcard.planning.bets import PlannedRound, advise_bet, bets_of
from cutcard.planning.drafts import Draft, first_draft
from cutcard.planning.in_force import (
    ChangeOfStandard,
    Coaching,
    IndexTables,
    coaching_for,
    plan_to_keep,
)
from cutcard.session.admission import Admission
from cutcard.session.allowance import Spent, spend
from cutcard.store.practice import Practice, write_practices
from cutcard.store.profiles import Profile
from cutcard.store.save import Save, Write
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import TABLES_KEPT, IndexKey
from cutcard.strategy.plan import Plan
from cutcard.strategy.true_count import Counting
from cutcard.table import dealing, seating
from cutcard.table.betting import match_hands, set_usual_buy_in
from cutcard.table.frames import SHUFFLE, Frame, frames_of
from cutcard.table.narration import SHUFFLE_WORDS
from cutcard.table.players import parse_name
from cutcard.table.preferences import HOST, Preferences, Standard
from cutcard.table.scene import Scene, scene_now
from cutcard.table.table import Table

Arguments = ParamSpec("Arguments")
_NEW_PROFILE = Profile()
MOST_PAUSED = 10  # casino tests, and goes at the first hands


def plan_of(profile: Profile) -> Plan:
    """A screen with no plan still has a count."""
    return profile.plan or _plan_to_count(profile.preferences.count_system)


@cache
def _plan_to_count(system: str) -> Plan:
    return Plan(counting=Counting(parse_system(system)))


@dataclass(frozen=True)
class Game:
    table: Table
    profiles: Mapping[str, Profile]  # by screen
    admission: Admission
    index_tables: IndexTables
    rng: Random  # for shuffling
    plans_as_dealt: Mapping[str, Plan] = field(default_factory=dict)  # if changed since the deal
    practices: tuple[Practice, ...] = ()  # the host's practice table, and any paused tests
    offers_bankroll: bool = False  # the host has just taken up a plan
    spent: Spent = frozenset()
    unsaved: tuple[Write, ...] = ()

    @property
    def scene(self) -> Scene:
        return scene_now(self.table)

    @property
    def practice(self) -> Practice | None:
        return next((each for each in self.practices if each.is_open), None)

    @property
    def at_practice(self) -> "Game":
        """As the host's screen has it. The writes of a practice table's are to be dropped."""
        if not (practice := self.practice):
            return self
        profile = Profile(preferences_at(practice, self.preferences()), practice.plan.pinned())
        return Game(practice.table, {HOST: profile}, self.admission, self.index_tables, self.rng)

    def learner(self, name: str, screen: str = HOST, rules: Rules | None = None) -> Learner:
        limits = self.preferences(screen).time_limits
        return Learner(
            name, rules or self.table.rules, self.plan(screen), self.index_tables, limits
        )

    def with_practice(self, practice: Practice | None) -> "Game":
        """In place of any that is open, and of any paused one that it follows on from."""
        others = [each for each in self.practices if not each.is_open][-MOST_PAUSED:]
        others = [each for each in others if not (practice and practice.follows(each))]
        own = (*others, practice) if practice else (*others,)
        return self.writing(lambda save: write_practices(save.database, own), practices=own)

    def profile(self, screen: str = HOST) -> Profile:
        return self.profiles.get(screen, _NEW_PROFILE)

    def preferences(self, screen: str = HOST) -> Preferences:
        return self.profile(screen).preferences

    def draft(self, screen: str = HOST) -> Draft:
        """The Plan page's. A guest's is always for this table."""
        table, draft = self.table, self.profile(screen).draft
        rules = table.rules_to_come
        if draft is None:
            return Draft(first_draft(self.plan(screen), rules))
        if screen == HOST:
            return draft
        at_this_table = draft.edited(replace(draft.plan.with_rules(rules), limits=table.limits))
        return draft._replace(plan=at_this_table.plan)

    def plan(self, screen: str = HOST) -> Plan:
        """A screen's plan as it was asked for, within this table's limits."""
        plan, limits = plan_of(self.profile(screen)), self.table.limits
        return plan if plan.limits == limits else replace(plan, limits=limits)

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
                move = idle_move(seen.legal)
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
        return self.change(dealing.change_rules, rules, self.rng)

    def rename(self, old: str, typed: str) -> "Game":
        """A guest's screen and device go by the name too."""
        table = seating.rename(self.table, old, new := parse_name(typed))
        game = self.writing(
            lambda save: save.rename(table, old, new),
            table=table,
            profiles={new if each == old else each: own for each, own in self.profiles.items()},
            practices=tuple(
                replace(p, player=new) if p.player == old else p for p in self.practices
            ),
            spent=frozenset((new if each == old else each, work) for each, work in self.spent),
        )
        return game.with_admission(self.admission.renamed(old, new))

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
            profiles={HOST: self.profile()},
        ).with_absences({HOST: ""})

    def go_on_from(self, loaded: Save, index_tables: IndexTables, with_guests: bool) -> "Game":
        """The game in another save. Its guests play on, but for any who have been removed."""
        table = loaded.table or dealing.fresh_table(self.table, self.rng)
        admission = self.admission.for_another_game(table.guests)
        for place in [place for place in table.places if place.player in table.guests]:
            may_come = table.is_dealt_in(place) or admission.holder_of(place.player)
            if admission.has_removed(place.player):
                table = seating.leave(table, place.number)
            elif not (with_guests and may_come):
                table = seating.sit_out(table, [place.player])
        version = max(table.version, self.table.version) + 1
        table = replace(seating.sit_in(table, HOST), version=version)
        game = Game(table, loaded.profiles, admission, index_tables, self.rng, spent=self.spent)
        game = replace(game, practices=loaded.practices)
        return game.writing(lambda save: save.become(loaded, table, admission.guests))

    def prefer(self, screen: str = HOST, **changes: Any) -> "Game":
        plan = self.profile(screen).plan
        if plan and "count_system" in changes:
            plan = plan.with_system(parse_system(changes["count_system"]))
        return self.with_plan(screen, plan, **changes) if changes else self

    def with_plan(self, screen: str, plan: Plan | None, **preferences: Any) -> "Game":
        old = self.profile(screen)
        new = old._replace(plan=plan, preferences=replace(old.preferences, **preferences))
        game = self._spending_on(screen, plan_of(new).to_teach(self.table.rules))
        changes = self._changes_of_standard(
            screen, old.preferences.standard, new.preferences.standard
        )
        game = replace(game, plans_as_dealt={screen: self.plan(screen), **self.plans_as_dealt})
        game = game._with_profile(screen, new, changes)
        bankroll = plan.bankroll if plan else None
        return game.change(set_usual_buy_in, bankroll) if screen == HOST else game

    def with_draft(self, screen: str, draft: Draft) -> "Game":
        game = self._spending_on(screen, draft.plan)
        return game._with_profile(screen, self.profile(screen)._replace(draft=draft))

    def with_absences(self, absences: Mapping[str, str]) -> "Game":
        game = self
        for screen, words in absences.items():
            if words != (profile := self.profile(screen)).absence:
                game = game._with_profile(screen, profile._replace(absence=words))
        return game

    def having_offered_the_course(self) -> "Game":
        return self._with_profile(HOST, self.profile()._replace(was_offered_the_course=True))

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

    def _with_profile(
        self, screen: str, profile: Profile, changes: Sequence[ChangeOfStandard] = ()
    ) -> "Game":
        return self.writing(
            lambda save: save.write_profile(screen, profile, changes),
            profiles={**self.profiles, screen: profile},
        )

    def _spending_on(self, screen: str, plan: Plan) -> "Game":
        """Its indices may be worked out for Help, a drill or the Plan page."""
        return replace(self, spent=spend(self.spent, screen, plan.counting)) if plan.top else self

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
