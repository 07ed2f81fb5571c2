"""Giving a screen a plan, or changing one thing in it. The host's also sets the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError
from cutcard.game import betting
from cutcard.game.preferences import HOST, Standard
from cutcard.store.save import SavedGame
from cutcard.strategy.files.plan_options import USUAL, PlanReading, plan_from
from cutcard.strategy.plan import Plan
from cutcard.training.analyst import Analyst

_OF_THE_TABLE = ("rules", "limits")


def change_plan(
    game: SavedGame, screen: str, options: Mapping[str, Any], analyst: Analyst
) -> list[str]:
    """Gives any notes on it."""
    if screen != HOST and options.keys() & _OF_THE_TABLE:
        raise CutcardError("Only the host can change the rules or the limits.")
    start = game.preferences(screen).plan_in_force
    return adopt(game, screen, _read(game, options, analyst, start, None), options)


def load_plan(
    game: SavedGame, screen: str, name: str, options: Mapping[str, Any], analyst: Analyst
) -> list[str]:
    reading = _read(game, options, analyst, USUAL, dict.fromkeys(options, name))
    return adopt(game, screen, reading, options)


def adopt(
    game: SavedGame, screen: str, reading: PlanReading, given: Mapping[str, Any]
) -> list[str]:
    """A plan that is given indices is graded on them."""
    plan, changes = reading.plan, dict[str, Any]()
    if "rules" in given and "indices" not in given and plan.indices:
        plan = replace(plan, rules=game.plan(screen).rules)  # which they were made for
    if screen == HOST and reading.plan.rules and "rules" in given:
        game.change_rules(reading.plan.rules)
    if screen == HOST and "limits" in given:
        game.change(betting.set_limits, plan.limits)
    if plan.counting.system in SYSTEMS:
        changes["count_system"] = plan.counting.system.name
    if "indices" in given and (plan.indices or plan.top):
        changes["standard"] = Standard.INDICES
    game.prefer(screen, plan=plan, **changes)
    return [*reading.notes, *game.plan(screen).notes]


def _read(
    game: SavedGame,
    options: Mapping[str, Any],
    analyst: Analyst,
    start: Plan,
    sources: Mapping[str, str] | None,
) -> PlanReading:
    rules = game.table.next_rules or game.table.rules
    return plan_from(options, lambda rules: analyst.basics(rules).chart, start, sources, rules)
