"""From the plan that was asked for to the plan in force, and what a player is coached on."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.rules import Rules
from cutcard.strategy.index_table import IndexKey, IndexTable
from cutcard.strategy.indices import Index
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table.preferences import Standard

IndexTables = Mapping[str, str]  # the computed indices at hand: their JSON, by their key's name


class Coaching(NamedTuple):
    standard: Standard
    plan: PlanInForce  # with indices only if they are the standard
    awaits: IndexKey | None = None  # the indices that the plan is doing without for now
    is_lenient: bool = False  # the chart's move is right too, as the indices came late


class ChangeOfStandard(NamedTuple):
    """A player's change of standard in the middle of a round."""

    player: str
    moves_made: int
    before: tuple[Standard, Plan]
    after: tuple[Standard, Plan]


def put_in_force(plan: Plan, rules: Rules, tables: IndexTables) -> PlanInForce | IndexKey:
    """The plan as it is played in this game, or the key of the indices that it waits for."""
    if not plan.top:
        return plan.in_force(rules, plan.indices, made_for=plan.made_for)
    key = IndexKey(rules, plan.counting)
    if (best := _best_indices(plan, key, tables.get(key.name, ""))) is None:
        return key
    return plan.in_force(rules, best, made_for=rules)


def coaching_for(standard: Standard, plan: Plan, rules: Rules, tables: IndexTables) -> Coaching:
    by_the_chart = plan.in_force(rules, (), made_for=plan.made_for)
    if standard is not Standard.INDICES:
        return Coaching(standard, by_the_chart)
    found = put_in_force(plan.to_teach(rules), rules, tables)
    if isinstance(found, IndexKey):
        return Coaching(standard, by_the_chart, awaits=found)
    return Coaching(standard, found)


def plan_to_keep(standard: Standard, plan: Plan, rules: Rules, tables: IndexTables) -> Plan:
    """The plan to store with a round, so that it is graded on the indices it was played with."""
    coaching = coaching_for(standard, plan, rules, tables)
    return plan.to_teach(rules) if coaching.awaits else coaching.plan.pinned()


def worked_out(
    plan: Plan, rules: Rules, progress: Callable[[float], object] | None = None
) -> PlanInForce:
    """For a command or a program, which can wait for the indices."""
    tables: IndexTables = {}
    while isinstance(found := put_in_force(plan, rules, tables), IndexKey):
        from cutcard.analysis.analysis import computed_chart
        from cutcard.analysis.index_cache import indices_for

        tables = {found.name: indices_for(found, computed_chart(rules), progress).to_json(found)}
    return found


@lru_cache(maxsize=16)
def _best_indices(plan: Plan, key: IndexKey, text: str) -> tuple[Index, ...] | None:
    table = IndexTable.from_json(key, text)
    return table and tuple(each.play for each in plan.ranked(table)[: plan.top])
