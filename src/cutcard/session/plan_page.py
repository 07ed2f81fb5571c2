"""The Plan page: what it shows, and what its commands do."""

from binascii import a2b_base64
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import read_plan_bytes
from cutcard.importing.plan_options import KEYS, names_a_file
from cutcard.learning.coach.plan_words import NONE_CHOSEN, USUAL_CHOSEN, bet_lines, indices_heading
from cutcard.learning.jobs import BasicStrategy
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.session import protocol
from cutcard.session.events import CoachWords, Json
from cutcard.session.game import Game
from cutcard.session.plan_editing import (
    coaching_of_draft,
    edit_draft,
    edit_plan,
    give_plan,
    practise,
    read_edits,
    text_to_save,
)
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.indices import allowed_by, index_words
from cutcard.strategy.plan import PlanInForce
from cutcard.table.preferences import HOST, Standard
from cutcard.text.rule_names import as_rules, short_name

HOSTS_TABLE = "The rules and limits are the host's, and not your plan's."
HOST_ONLY = "Only the host can work out what a plan wins. Save yours, and load it at home."
BY_THE_CHART = "With no indices, you play by the chart at every count."
NO_SIMULATOR = (
    "What a plan wins, its risk and the best bets need the installed version of Cutcard, "
    "which has the simulator. Save the plan here, and load it there."
)


def run_plan_command(
    state: State, visitor: Visitor, command: protocol.PlanCommand, basics: BasicStrategy
) -> State:
    game, screen = state.game, visitor.screen
    visitor.own_player(game.table)
    match command:
        case protocol.EditPlan(key="rules" | "penetration" | "limits" as key, typed=typed):
            visitor.check_host()
            game = edit_draft(game, key, typed.strip())
        case protocol.EditPlan(key="indices", typed=typed) if typed in (NONE_CHOSEN, USUAL_CHOSEN):
            standard = Standard.BASIC if typed == NONE_CHOSEN else Standard.INDICES
            game = edit_plan(game, screen, {"indices": None}).prefer(screen, standard=standard)
        case protocol.EditPlan(key=key, typed=typed):
            if key not in KEYS or (typed.strip() and names_a_file(key, typed)):
                raise CutcardError(f"{quoted(typed)} cannot be a plan's {quoted(key)}.")
            outranked = {"kelly": None} if key == "risk" else {}
            game = edit_plan(game, screen, {key: typed.strip() or None, **outranked})
        case protocol.LoadPlan(name=name):
            options = options_in(command)
            reading = read_edits(game, screen, options, lambda _: basics.chart, quoted(name))
            game = give_plan(game, screen, reading.plan, options)
        case protocol.DropPlan():
            game = replace(game, draft=None if screen == HOST else game.draft)
            game = game.with_plan(screen, None)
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


def coaching_to_study(game: Game, screen: str, rules: Rules | None = None) -> Coaching:
    """The coaching with indices, of which only those that this table allows are kept."""
    rules = rules or game.table.rules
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
    game, table = state.game, state.game.table
    coaching, asked = coaching_of_draft(game, screen), game.plan(screen)
    state, notes = asking_for(state, screen, coaching.awaits), coaching.plan.notes
    if screen != HOST and asked.rules not in (None, table.rules):
        notes = [*notes, HOSTS_TABLE]
    if game.terms(screen) != (rules := table.next_rules or table.rules, table.limits):
        limits = f"limits of {table.limits}" if table.limits else "no limits"
        notes = [*notes, f"The table stays {short_name(rules)}, with {limits}, until you practise."]
    if asked.leaves_at(asked.count_of((), table.rules)):
        notes = [*notes, "At this table, the plan would leave every shoe at once."]
    shown = _described(state, screen, coaching)
    if not (coaching.plan.indices or coaching.awaits or asked.top):
        shown["heading"] = BY_THE_CHART
    return state, shown | {"notes": notes, "text": text_to_save(game, screen)}


def plan_to_simulate(state: State) -> tuple[PlanInForce, bool]:
    """The host's plan, and whether older indices stand in while its own are worked out."""
    (_, plan, awaits, _), last = coaching_of_draft(state.game, HOST), state.last_simulated
    plan.check_leaving(plan.rules)
    # A running count's indices would be nonsense for a true count.
    if awaits and last and last.counting.system.imbalance == plan.counting.system.imbalance:
        plan = replace(plan, indices=last.indices)
    return plan, bool(awaits)


def show_figures(state: State, visitor: Visitor, figures: Json | None) -> tuple[State, Json]:
    if figures is None:
        return state, {"status": NO_SIMULATOR if visitor.credentials.is_host else HOST_ONLY}
    state = asking_for(state, HOST, coaching_of_draft(state.game, HOST).awaits)
    return replace(state, last_simulated=plan_to_simulate(state)[0]), figures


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
