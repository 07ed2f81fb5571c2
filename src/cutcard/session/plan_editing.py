"""Giving a screen a plan, or changing one thing in it. The host's also sets the table."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import money
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import plan_text
from cutcard.importing.plan_options import USUAL, ChartFor, PlanReading, plan_from
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.session.game import Game, TableTerms, plan_of
from cutcard.strategy.chart import Chart
from cutcard.strategy.limits import parse_limits
from cutcard.strategy.plan import Plan
from cutcard.table import betting
from cutcard.table.preferences import HOST, CoachMode, Standard
from cutcard.table.table import Table
from cutcard.text.notation import read_fields
from cutcard.text.rule_names import short_name


def edit_plan(game: Game, screen: str, options: Mapping[str, Any]) -> Game:
    """Changes a screen's plan by options that name no file."""
    return give_plan(game, screen, read_edits(game, screen, options, _no_chart).plan, options)


def read_edits(
    game: Game, screen: str, options: Mapping[str, Any], chart_for: ChartFor, file: str = ""
) -> PlanReading:
    """The options of a `file` make a whole plan, and others change the screen's own."""
    start = USUAL if file else plan_of(game.plans.get(screen), game.preferences(screen))
    sources = dict.fromkeys(options, file) if file else None
    return plan_from(options, chart_for, start, sources, game.terms(screen).rules)


def give_plan(game: Game, screen: str, plan: Plan, given: Collection[str]) -> Game:
    """A plan that is given indices is graded on them."""
    changes: dict[str, Any] = {}
    if screen == HOST and plan.rules and "rules" in given:
        game = game.change_rules(plan.rules)
    if screen == HOST and "limits" in given:
        game = game.change_limits(plan.limits)
    if plan.counting.system in SYSTEMS:
        changes["count_system"] = plan.counting.system.name
    if "indices" in given and (plan.indices or plan.top):
        changes["standard"] = Standard.INDICES
    return game.with_plan(screen, plan, **changes)


def edit_draft(game: Game, key: str, typed: str) -> Game:
    """Change the game that the host's plan is being made for, and not yet the table."""
    rules, limits = game.terms()
    if key == "limits":
        return replace(game, draft=TableTerms(rules, parse_limits(typed)))
    if key == "rules":
        rules = Rules.parse(typed) if typed else game.table.rules
    else:
        rules = replace(rules, penetration=_penetration(typed))
    game.plan().check_leaving(rules)
    return replace(game, draft=TableTerms(rules, limits))


def practise(game: Game, screen: str) -> tuple[Game, str]:
    """Sit down to the draft's game, with a coach who grades the plan. Gives words on it."""
    if screen == HOST:
        rules, limits = game.terms()
        game = game.change_rules(rules).change_limits(limits)
    plan, old = game.plan(screen), game.preferences(screen)
    standard = Standard.INDICES if plan.indices or plan.top else old.standard
    coach = CoachMode.WARN if old.coach is CoachMode.WARN else CoachMode.REVIEW
    game = game.prefer(screen, standard=standard, coach=coach)
    wager = plan.wager_at(plan.count_of(game.table.shoe.seen, game.table.rules))
    ramp = (plan.wager_at(step.least).cents for step in plan.ramp.steps) if plan.ramp else ()
    cents = wager.cents or min(filter(None, ramp))
    for place in game.table.places_at(screen) if plan.ramp else ():
        with suppress(CutcardError):  # in a round, or beyond the bankroll: the hint will say
            game = game.bet(betting.set_bet, place.number, cents)
    return game, _welcome(game.table, plan, screen)


def coaching_of_draft(game: Game, screen: str) -> Coaching:
    """The coaching that the Plan page's plan would be practised with."""
    rules, limits = game.terms(screen)
    plan, standard = replace(game.plan(screen), limits=limits), game.preferences(screen).standard
    standard = Standard.INDICES if plan.indices or plan.top else standard
    return coaching_for(standard, plan, rules, game.index_tables)


def text_to_save(game: Game, screen: str) -> str | None:
    """None while its indices are being worked out."""
    _, plan, awaits, _ = coaching_of_draft(game, screen)
    return None if awaits else plan_text(replace(plan.pinned(), rules=plan.rules))


def _no_chart(_: Rules) -> Chart:
    raise AssertionError("only a file's chart or indices need the computed chart")


def _penetration(typed: str) -> int | None:
    fields = read_fields(f"{typed}%" if typed.replace(".", "").isdecimal() else typed)
    if [*fields] != ["penetration"]:
        raise CutcardError(f"{quoted(typed)} is not a penetration, such as 75% or CSM.")
    return Rules(**fields).penetration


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
