"""Each screen's plan as it applies at the table, with the indices that it has or waits for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from cutcard.engine.rules import Rules
from cutcard.planning.bets import BetAdvice, PlannedRound, advise_bet, bets_of
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.indices import allowed_by
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import Plan
from cutcard.table.allowance import Allowance
from cutcard.table.index_shelf import IndexKeeper, IndexShelf
from cutcard.table.preferences import HOST, Preferences, Standard
from cutcard.table.syllabus import ChangeOfStandard, Syllabus
from cutcard.table.table import Table


class Prospect(NamedTuple):
    """The game that a plan is being made for, which need not yet be the table's."""

    rules: Rules
    limits: Limits | None


class PlannedGame(Protocol):
    table: Table

    def preferences(self, screen: str) -> Preferences: ...

    def plan(self, screen: str) -> Plan: ...


class Planner:
    def __init__(self, game: PlannedGame, keeper: IndexKeeper) -> None:
        self._game, self.shelf = game, IndexShelf(keeper)
        self.allowance = Allowance()
        self._for_guests: list[IndexKey] = []  # begun, and so to be finished and never begun again
        self.considered: dict[str, Any] = {}  # where the host's prospect differs; it is not saved
        self._studying: set[str] = set()  # the screens that have asked to see their indices
        self._planning: set[str] = set()  # and those that have asked for their prospect's
        self._as_dealt: dict[str, Plan] = {}  # those changed since the deal, by screen

    def plan_to_study(self, screen: str = HOST) -> Plan:
        """With the indices to learn. Computed ones are waited for from now on, if need be."""
        self._studying.add(screen)
        return self.plan_with_indices(screen)

    def plan_with_indices(self, screen: str = HOST) -> Plan:
        """Only with those whose moves this table allows."""
        rules = self._game.table.rules
        plan = self._taught(self._game.plan(screen), rules)
        return replace(plan, indices=allowed_by(rules, plan.indices))

    def prospect(self, screen: str = HOST) -> Prospect:
        table = self._game.table
        at_the_table = Prospect(table.next_rules or table.rules, table.limits)
        return at_the_table._replace(**self.considered) if screen == HOST else at_the_table

    def plan_for_prospect(self, screen: str = HOST) -> Plan:
        """With the indices that it would be practised with, which are waited for from now on."""
        self._planning.add(screen)
        rules, limits = self.prospect(screen)
        plan = replace(self._game.plan(screen), limits=limits)
        if self._is_graded_on_indices(screen):
            return self._taught(plan, rules)
        return self.shelf.listed(plan, rules)

    def syllabus(self, screen: str = HOST) -> Syllabus:
        """A round is coached, as it is graded, on the plan that it was dealt under."""
        return self._syllabus(screen, self._game.preferences(screen).standard)

    def changes_of_standard(self, screen: str, new: Preferences) -> list[ChangeOfStandard]:
        """If these preferences are taken now, in the middle of a round."""
        table, before = self._game.table, self.syllabus(screen)
        if not table.play or new.standard is before.standard:
            return []
        after, moves_made = self._syllabus(screen, new.standard), len(table.play.moves)
        names = dict.fromkeys(place.player for place in table.places_at(screen))
        return [ChangeOfStandard(name, moves_made, before, after) for name in names]

    def advice_on_leaving(self) -> dict[str, BetAdvice]:
        """For each of the host's players with a ramp. A fresh shoe is left at no cost."""
        table, plan = self._game.table, self._game.plan(HOST)
        names = [place.player for place in table.places_at(HOST)] if table.shoe.seen else []
        advised = {
            name: advise_bet(table, plan, name) for name in names if not table.is_broke(name)
        }
        return {name: advice for name, advice in advised.items() if advice}

    @property
    def indices_awaited(self) -> IndexKey | None:
        """The host's come first. A guest's are finished even if the guest no longer wants them."""
        table = self._game.table
        if own := self._awaited_by(HOST):
            return own
        wanted = [*self._for_guests, *map(self._awaited_by, sorted(table.screens - {HOST}))]
        self._for_guests = [
            subject
            for subject in dict.fromkeys(filter(None, wanted))
            if subject.rules in (table.rules, table.next_rules) and not self.shelf.table(subject)
        ][:1]
        return next(iter(self._for_guests), None)

    def keep_as_dealt(self, screen: str) -> None:
        """Call it before a screen's plan changes."""
        self._as_dealt.setdefault(screen, self._game.plan(screen))

    def plans_for_a_deal(self, passing: Collection[str]) -> Iterator[PlannedRound]:
        table = self._game.table
        self._as_dealt.clear()
        for name in dict.fromkeys(p.player for p in table.places if not p.sitting_out):
            if (screen := table.players[name].screen) is None:
                continue
            standard, plan, _ = self.syllabus(screen)
            if standard is Standard.INDICES or plan.ramp or plan.chart:
                advice = None if table.is_broke(name) else advise_bet(table, plan, name)
                yield PlannedRound(name, plan, advice, bets_of(table, name, passing))

    def _awaited_by(self, screen: str) -> IndexKey | None:
        rules = self._game.table.rules
        is_wanted = screen in self._studying or self._is_graded_on_indices(screen)
        if is_wanted and (plan := self._taught(self._game.plan(screen), rules)).top:
            return IndexKey(rules, plan.counting)
        if screen in self._planning and (plan := self.plan_for_prospect(screen)).top:
            return IndexKey(self.prospect(screen).rules, plan.counting)
        return None

    def _syllabus(self, screen: str, standard: Standard) -> Syllabus:
        plan, table = self._game.plan(screen), self._game.table
        plan = self._as_dealt.get(screen, plan) if table.play else plan
        if standard is Standard.INDICES:
            return Syllabus(standard, self._taught(plan, table.rules))
        return Syllabus(standard, replace(plan, indices=(), top=None))

    def _taught(self, plan: Plan, rules: Rules) -> Plan:
        return self.shelf.listed(plan.to_teach(rules), rules)

    def _is_graded_on_indices(self, screen: str) -> bool:
        return self._game.preferences(screen).standard is Standard.INDICES
