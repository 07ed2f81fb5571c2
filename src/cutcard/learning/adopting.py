"""Giving a screen a plan, or changing one thing in it. The host's also sets the table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import money
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import plan_text
from cutcard.importing.plan_options import USUAL, PlanReading, plan_from
from cutcard.learning.analyst import Analyst
from cutcard.store.save import SavedGame
from cutcard.strategy.chart import Chart
from cutcard.strategy.limits import parse_limits
from cutcard.strategy.plan import Plan
from cutcard.table import betting
from cutcard.table.preferences import HOST, CoachMode, Standard
from cutcard.table.table import Table
from cutcard.text.notation import read_fields
from cutcard.text.rule_names import short_name

_OF_THE_TABLE = ("rules", "limits")


def change_plan(
    game: SavedGame, screen: str, options: Mapping[str, Any], analyst: Analyst
) -> list[str]:
    """Gives any notes on it."""
    if screen != HOST and options.keys() & _OF_THE_TABLE:
        raise CutcardError("Only the host can change the rules or the limits.")
    start = game.preferences(screen).plan_in_force
    reading = _read(game, screen, options, analyst, start, None)
    return adopt(game, screen, reading, options)


def load_plan(
    game: SavedGame, screen: str, name: str, options: Mapping[str, Any], analyst: Analyst
) -> list[str]:
    reading = _read(game, screen, options, analyst, USUAL, dict.fromkeys(options, name))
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
        game.change_limits(plan.limits)
    if plan.counting.system in SYSTEMS:
        changes["count_system"] = plan.counting.system.name
    if "indices" in given and (plan.indices or plan.top):
        changes["standard"] = Standard.INDICES
    game.prefer(screen, plan=plan, **changes)
    return [*reading.notes, *game.plan(screen).notes]


def consider(game: SavedGame, key: str, typed: str) -> None:
    """Change the host's prospect, and not yet the table."""
    if key == "limits":
        game.planner.considered["limits"] = parse_limits(typed)
        return
    if key == "rules":
        rules = Rules.parse(typed) if typed else game.table.rules
    else:
        rules = replace(game.planner.prospect().rules, penetration=_penetration(typed))
    game.plan().check_leaving(rules)
    game.planner.considered["rules"] = rules


def _penetration(typed: str) -> int | None:
    fields = read_fields(f"{typed}%" if typed.replace(".", "").isdecimal() else typed)
    if [*fields] != ["penetration"]:
        raise CutcardError(f"{quoted(typed)} is not a penetration, such as 75% or CSM.")
    return Rules(**fields).penetration


def practise(game: SavedGame, screen: str) -> str:
    """Sit down to the prospect, with a coach who grades the plan. Gives words on it."""
    rules, limits = game.planner.prospect(screen)
    if screen == HOST:
        game.change_rules(rules)
        game.change_limits(limits)
    plan, old = game.plan(screen), game.preferences(screen)
    standard = Standard.INDICES if plan.indices or plan.top else old.standard
    coach = CoachMode.WARN if old.coach is CoachMode.WARN else CoachMode.REVIEW
    game.prefer(screen, standard=standard, coach=coach)
    wager = plan.wager_at(plan.count_of(game.table.shoe.seen, game.table.rules))
    ramp = (plan.wager_at(step.least).cents for step in plan.ramp.steps) if plan.ramp else ()
    cents = wager.cents or min(filter(None, ramp))
    for place in game.table.places_at(screen) if plan.ramp else ():
        with suppress(CutcardError):  # in a round, or beyond the bankroll: the hint will say
            game.bet(betting.set_bet, place.number, cents)
    return _welcome(game.table, plan, screen)


def _welcome(table: Table, plan: Plan, screen: str) -> str:
    start = "From the next round, this is" if table.next_rules else "This is"
    graded = "bet and move" if plan.ramp else "move"
    words = (
        f"{start} {short_name(table.next_rules or table.rules)}. The coach checks each {graded}."
    )
    bankroll = table.players[table.players_at(screen)[0]].bankroll
    if screen == HOST and plan.bankroll and 2 * bankroll < table.buy_in:
        return f"{words} For a bankroll of {money(table.buy_in)}, start afresh in Settings."
    return words


def text_to_save(game: SavedGame, screen: str) -> str | None:
    """None while its indices are being worked out."""
    plan = game.planner.plan_for_prospect(screen)
    return None if plan.top else plan_text(replace(plan, rules=game.planner.prospect(screen).rules))


def _read(
    game: SavedGame,
    screen: str,
    options: Mapping[str, Any],
    analyst: Analyst,
    start: Plan,
    sources: Mapping[str, str] | None,
) -> PlanReading:
    in_force = game.planner.prospect(screen).rules

    def chart_for(rules: Rules) -> Chart:
        if rules != in_force:
            game.planner.allowance.spend(screen, rules)
        return analyst.basics(rules).chart

    return plan_from(options, chart_for, start, sources, in_force)
