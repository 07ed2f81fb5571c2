"""Who is learning, and for which game, count and bets."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.rules import Rules
from cutcard.planning.drafts import first_draft
from cutcard.planning.in_force import IndexTables, put_in_force
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table.preferences import TimeLimits


class Learner(NamedTuple):
    name: str
    rules: Rules
    asked_for: Plan
    index_tables: IndexTables
    time_limits: TimeLimits = TimeLimits.USUAL

    @property
    def plan(self) -> Plan:
        """Their own; or if its bets ignore the count, a sound one for their game and count."""
        return _sound_plan(self.asked_for, self.rules)

    @property
    def in_force(self) -> PlanInForce | IndexKey:
        return put_in_force(self.plan, self.rules, self.index_tables)

    @property
    def without_indices(self) -> PlanInForce:
        return self.plan.in_force(self.rules, (), None)

    @property
    def as_far_as_known(self) -> PlanInForce:
        """With the indices that the drill teaches, if those are at hand."""
        found = self.plan_for("indices")
        return found if isinstance(found, PlanInForce) else self.without_indices

    def plan_for(self, drill: str) -> PlanInForce | IndexKey:
        """Or the key of the indices that the drill has to wait for."""
        match drill:
            case "indices":
                return put_in_force(self.plan.to_teach(self.rules), self.rules, self.index_tables)
            case "plan":
                return self.in_force
            case "weakest" | "review":
                return self.as_far_as_known
        return self.without_indices


@lru_cache(maxsize=16)
def _sound_plan(plan: Plan, rules: Rules) -> Plan:
    bets = {*plan.bets}
    if len(bets) > 1 or (bets and plan.enter_at is not None):
        return plan.with_rules(rules)
    plan = replace(plan, ramp=None)
    return first_draft(plan.with_rules(rules).to_teach(rules), rules)
