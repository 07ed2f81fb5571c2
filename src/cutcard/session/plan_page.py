"""The Plan page: what it shows, and what its commands do."""

from binascii import a2b_base64
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import plan_text, read_plan_bytes
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.coach.plan_words import bet_lines, indices_heading
from cutcard.planning.drafts import Draft, first_draft
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.session import protocol
from cutcard.session.events import CoachWords, Json, Notice
from cutcard.session.game import Game
from cutcard.session.plan_editing import (
    coaching_of,
    edit_draft,
    practise,
    read_file,
    with_indices_listed,
)
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.indices import allowed_by, index_words
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table.preferences import HOST, Standard
from cutcard.text.rule_names import as_rules, brief_tokens

HOSTS_TABLE = "The rules and limits are the host's, and not your plan's."
HOST_ONLY = "Only the host can work out what a plan wins. Save yours, and load it at home."
BY_THE_CHART = "With no indices, you play by the chart at every count."


def run_plan_command(
    state: State, visitor: Visitor, command: protocol.PlanCommand, basics: BasicStrategy
) -> State:
    game, screen = state.game, visitor.screen
    visitor.own_player(game.table)
    draft = game.draft(screen)
    match command:
        case protocol.EditPlan(key=key, typed=typed):
            if key in ("rules", "penetration", "limits"):
                visitor.check_host()
            game = edit_draft(game, screen, key, typed.strip())
        case protocol.LoadPlan(name=name):
            plan, notes = read_file(game, options_in(command), lambda _: basics.chart, quoted(name))
            game = game.with_draft(screen, draft.replaced_by(plan))
            own = [] if screen == HOST or game.draft(screen).plan == plan else [HOSTS_TABLE]
            words = " ".join([f"Loaded {quoted(name)}.", *notes, *own])
            state = state.telling(visitor, Notice(words, "plan"))
        case protocol.StartPlanOver():
            table = game.table
            plan = first_draft(Plan(limits=table.limits), table.rules_to_come)
            game = game.with_draft(screen, draft.replaced_by(plan))
        case protocol.UndoPlan():
            game = game.with_draft(screen, Draft(draft.replaced or draft.plan, draft.pinned))
        case protocol.PinPlan():
            visitor.check_host()
            if not (pinned := with_indices_listed(game, draft.plan)):
                raise CutcardError("Pin it once its indices have been worked out.")
            game = game.with_draft(screen, draft.with_pin(pinned))
        case protocol.UnpinPlan(number=number):
            game = game.with_draft(screen, draft.without_pin(number))
        case protocol.DropPlan():
            game = game.with_draft(screen, draft).with_plan(screen, None, standard=Standard.BASIC)
            game = replace(game, offers_bankroll=screen == HOST)
        case protocol.Practise():
            game, words = practise(game, screen)
            state = state.telling(visitor, CoachWords(words, held_back=False))
    return asking_for(state.with_game(game), screen, None)  # the page asks again for its indices


@lru_cache(maxsize=64)  # a plan that waits is looked at with every message
def options_in(file: protocol.LoadPlan) -> dict[str, Any]:
    try:
        content = a2b_base64(file.content, strict_mode=True)
    except ValueError:
        raise CutcardError("That file did not arrive whole. Load it again.") from None
    return read_plan_bytes(quoted(file.name), content)


def rules_in(file: protocol.LoadPlan, options: Mapping[str, Any]) -> Rules | None:
    try:
        return as_rules(options["rules"]) if "rules" in options else None
    except CutcardError as error:
        raise CutcardError(f"{quoted(file.name)}, key rules: {error}") from None


def asking_for(state: State, screen: str, key: IndexKey | None) -> State:
    """The indices that a screen is being shown, which are then worked out."""
    others = {each: own for each, own in state.indices_asked.items() if each != screen}
    return replace(state, indices_asked={**others, screen: key} if key else others)


def coaching_to_study(game: Game, screen: str) -> Coaching:
    """The coaching with indices, of which only those that this table allows are kept."""
    rules = game.table.rules
    coaching = coaching_for(Standard.INDICES, game.plan(screen), rules, game.index_tables)
    indices = allowed_by(rules, coaching.plan.indices)
    return coaching._replace(plan=replace(coaching.plan, indices=indices))


def show_plan(state: State, screen: str) -> tuple[State, Json]:
    """The screen's plan as it is played at this table, for Help."""
    coaching = coaching_to_study(state.game, screen)
    if state.game.plan(screen).top:
        state = asking_for(state, screen, coaching.awaits)
    return state, _described(state, screen, coaching)


def show_draft(state: State, screen: str) -> tuple[State, Json]:
    game, table, asked = state.game, state.game.table, state.game.draft(screen).plan
    coaching = coaching_of(game, asked)
    state, plan = asking_for(state, screen, coaching.awaits), coaching.plan
    notes = plan.notes_and_caveat
    if (plan.rules, plan.limits) != (rules := table.rules_to_come, table.limits):
        limits = f"limits of {table.limits}" if table.limits else "no limits"
        notes.append(f"The table stays {brief_tokens(rules)}, with {limits}, until you practise.")
    if asked.leaves_at(asked.count_of((), plan.rules)):
        notes.append("In this game, the plan would leave every shoe at once.")
    shown = _described(state, screen, coaching)
    if not (plan.indices or coaching.awaits or asked.top):
        shown["heading"] = BY_THE_CHART
    listed = with_indices_listed(game, asked)
    return state, shown | {"notes": notes, "text": listed and plan_text(listed)}


def plans_to_simulate(state: State) -> tuple[PlanInForce, bool, tuple[PlanInForce, ...]]:
    """The host's draft; whether older indices stand in for its own; and the pinned plans."""
    game, draft, last = state.game, state.game.draft(), state.last_simulated
    _, plan, awaits, _ = coaching_of(game, draft.plan)
    plan.check_leaving(plan.rules)
    # A running count's indices would be nonsense for a true count.
    if awaits and last and last.counting.system.imbalance == plan.counting.system.imbalance:
        plan = replace(plan, indices=last.indices)
    return plan, bool(awaits), tuple(coaching_of(game, each).plan for each in draft.compared)


def show_figures(state: State, figures: Json | None) -> tuple[State, Json]:
    if figures is None:
        return state, {"status": HOST_ONLY}
    state = asking_for(state, HOST, coaching_of(state.game, state.game.draft().plan).awaits)
    return replace(state, last_simulated=plans_to_simulate(state)[0]), figures


def why_no_indices(state: State, coaching: Coaching) -> str:
    """The error, if the job of working them out has failed."""
    return str((coaching.awaits and state.result_of(state.index_job(coaching.awaits))) or "")


def _described(state: State, screen: str, coaching: Coaching) -> Json:
    is_graded = state.game.preferences(screen).standard is Standard.INDICES
    is_under_way = coaching.awaits and (is_graded or screen in state.indices_asked)
    failure = why_no_indices(state, coaching)
    progress = state.index_progress if is_under_way and not failure else None
    return {
        "heading": failure or indices_heading(coaching, progress),
        "progress": progress,
        "indices": [*map(index_words, coaching.plan.indices)],
        "bets": bet_lines(coaching.plan),
    }
