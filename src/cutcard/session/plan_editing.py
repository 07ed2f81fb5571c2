"""Editing a draft, and giving a screen a plan to practise. The host's also sets the table."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_options import (
    KEYS,
    USUAL,
    ChartFor,
    PlanReading,
    names_a_file,
    plan_from,
)
from cutcard.learning.coach.coach import SPEAKS_UNASKED
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.session.game import Game, plan_of
from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import Plan
from cutcard.table import betting
from cutcard.table.preferences import HOST, CoachMode, Standard
from cutcard.text.notation import read_fields
from cutcard.text.rule_names import brief_tokens


def edit_draft(game: Game, screen: str, key: str, typed: str) -> Game:
    """Changes one thing in it, which names no file."""
    draft = game.draft(screen)
    rules = draft.plan.rules or game.table.rules
    options: dict[str, Any] = {key: typed or None, **({"kelly": None} if key == "risk" else {})}
    if key == "penetration":
        options = {"rules": replace(rules, penetration=_penetration(typed))}
    elif key == "rules":
        options = {"rules": typed or game.table.rules}
    elif key not in KEYS or (typed and names_a_file(key, typed)):
        raise CutcardError(f"{quoted(typed)} cannot be a plan's {quoted(key)}.")
    plan = plan_from(options, _no_chart, draft.plan, rules=rules).plan
    return game.with_draft(screen, draft.edited(plan))


def read_file(
    game: Game, options: Mapping[str, Any], chart_for: ChartFor, name: str
) -> PlanReading:
    """A whole plan, which takes nothing from an earlier one. With no rules, it has the table's."""
    rules = game.table.rules_to_come
    plan, notes = plan_from(options, chart_for, USUAL, dict.fromkeys(options, name), rules)
    return PlanReading(plan.with_rules(plan.rules or rules), notes)


def edit_plan(
    game: Game, screen: str, options: Mapping[str, Any], chart_for: ChartFor | None = None
) -> Game:
    """Changes the plan that a screen is practising."""
    start, rules = plan_of(game.profile(screen)), game.table.rules_to_come
    plan = plan_from(options, chart_for or _no_chart, start, rules=rules).plan
    return give_plan(game, screen, plan, options)


def give_plan(game: Game, screen: str, plan: Plan, given: Collection[str]) -> Game:
    """A plan that is given indices is graded on them."""
    changes: dict[str, Any] = {}
    if screen == HOST and plan.rules and "rules" in given:
        game = game.change_rules(plan.rules)
    if screen == HOST and "limits" in given:
        game = game.change(betting.set_limits, plan.limits)
    if plan.counting.system in SYSTEMS:
        changes["count_system"] = plan.counting.system.name
    if "indices" in given:
        changes["standard"] = Standard.INDICES if plan.indices or plan.top else Standard.BASIC
    return game.with_plan(screen, plan, **changes)


def take_up(game: Game, screen: str, plan: Plan, given: Collection[str] = KEYS) -> Game:
    """Gives a whole plan, with its bet and a coach who checks each move. It is the draft too."""
    draft = game.profile(screen).draft
    game = give_plan(game, screen, plan, {*given, "indices"})
    if game.preferences(screen).coach not in SPEAKS_UNASKED:
        game = game.prefer(screen, coach=CoachMode.REVIEW)
    if draft:
        rules = game.table.rules_to_come
        game = game.with_draft(screen, draft.replaced_by(game.plan(screen).with_rules(rules)))
    return replace(_with_planned_bet(game, screen), offers_bankroll=screen == HOST)


def _with_planned_bet(game: Game, screen: str) -> Game:
    plan, table = game.plan(screen), game.table
    if not plan.ramp:
        return game
    cents = plan.bet_at(plan.count_of(table.shoe.seen, table.rules)).cents or min(plan.bet_sizes)
    for place in table.places_at(screen):
        with suppress(CutcardError):  # in a round, or beyond the bankroll: the hint will say
            game = game.bet(betting.set_bet, place.number, cents)
    return game


def practise(game: Game, screen: str) -> tuple[Game, str]:
    """Sit down to the draft. Gives words on it."""
    draft = game.draft(screen)
    game = take_up(game.with_draft(screen, draft), screen, draft.plan)
    plan, table = game.plan(screen), game.table
    start = "From the next round, this is" if table.next_rules else "This is"
    name, graded = (
        brief_tokens(table.rules_to_come),
        "bet and move" if plan.ramp else "move",
    )
    return game, f"{start} {name}. The coach checks each {graded}."


def coaching_of(game: Game, plan: Plan) -> Coaching:
    """The coaching that a draft's plan would be practised with."""
    standard = Standard.INDICES if plan.indices or plan.top else Standard.BASIC
    return coaching_for(standard, plan, plan.rules or game.table.rules, game.index_tables)


def with_indices_listed(game: Game, plan: Plan) -> Plan | None:
    """None while they are being worked out."""
    coaching = coaching_of(game, plan)
    return None if coaching.awaits else coaching.plan.pinned()


def _no_chart(_: Rules) -> Chart:
    raise AssertionError("only a file's chart or indices need the computed chart")


def _penetration(typed: str) -> int | None:
    fields = read_fields(f"{typed}%" if typed.replace(".", "").isdecimal() else typed)
    if [*fields] != ["penetration"]:
        raise CutcardError(f"{quoted(typed)} is not a penetration, such as 75% or CSM.")
    return Rules(**fields).penetration
