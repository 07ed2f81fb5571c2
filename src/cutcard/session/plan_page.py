"""The Plan page: what it shows, and what its orders do."""

from binascii import a2b_base64
from dataclasses import replace

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import read_plan_bytes
from cutcard.importing.plan_options import KEYS, names_a_file
from cutcard.learning.adopting import change_plan, consider, load_plan, practise, text_to_save
from cutcard.learning.coach.plan_words import NONE_CHOSEN, USUAL_CHOSEN, bet_lines, indices_heading
from cutcard.session import protocol
from cutcard.session.events import Json
from cutcard.session.visitor import Visitor
from cutcard.strategy.indices import index_words
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import HOST, Standard
from cutcard.text.rule_names import short_name

HOSTS_TABLE = "The rules and limits are the host's, and not your plan's."
HOST_ONLY = "Only the host can work out what a plan wins. Save yours, and load it at home."
BY_THE_CHART = "With no indices, you play by the chart at every count."


def obey_plan_order(order: protocol.PlanOrder, visitor: Visitor) -> str:
    """Gives any words for the coach to say."""
    game, screen, analyst = visitor.game, visitor.screen, visitor.coach.analyst
    visitor.own_player(None)
    match order:
        case protocol.EditPlan(key="rules" | "penetration" | "limits" as key, typed=typed):
            visitor.check_host()
            consider(game, key, typed.strip())
        case protocol.EditPlan(key="indices", typed=typed) if typed in (NONE_CHOSEN, USUAL_CHOSEN):
            change_plan(game, screen, {"indices": None}, analyst)
            game.prefer(
                screen, standard=Standard.BASIC if typed == NONE_CHOSEN else Standard.INDICES
            )
        case protocol.EditPlan(key=key, typed=typed):
            if key not in KEYS or (typed.strip() and names_a_file(key, typed)):
                raise CutcardError(f"{quoted(typed)} cannot be a plan's {quoted(key)}.")
            outranked = {"kelly": None} if key == "risk" else {}
            change_plan(game, screen, {key: typed.strip() or None, **outranked}, analyst)
        case protocol.LoadPlan(name=name, content=content):
            options = read_plan_bytes(quoted(name), _bytes_of(content))
            load_plan(game, screen, quoted(name), options, analyst)
        case protocol.DropPlan():
            game.prefer(screen, plan=None)
            if screen == HOST:
                game.planner.considered.clear()
        case protocol.Practise():
            return practise(game, screen)
    return ""


def _bytes_of(base64: str) -> bytes:
    try:
        return a2b_base64(base64, strict_mode=True)
    except ValueError:
        raise CutcardError("That file did not arrive whole. Load it again.") from None


def plan_lesson(visitor: Visitor) -> Json:
    """At this table, for Help."""
    game, screen, planner = visitor.game, visitor.screen, visitor.game.planner
    is_computed = game.plan(screen).top
    taught = planner.plan_to_study(screen) if is_computed else planner.plan_with_indices(screen)
    return _lesson(taught, game.table.rules, visitor)


def prospect_lesson(visitor: Visitor) -> Json:
    game, screen, table = visitor.game, visitor.screen, visitor.game.table
    plan, prospect = game.planner.plan_for_prospect(screen), game.planner.prospect(screen)
    notes = plan.notes
    if screen != HOST and game.plan(screen).rules not in (None, table.rules):
        notes = [*notes, HOSTS_TABLE]
    if prospect != (rules := table.next_rules or table.rules, table.limits):
        limits = f"limits of {table.limits}" if table.limits else "no limits"
        notes = [*notes, f"The table stays {short_name(rules)}, with {limits}, until you practise."]
    if plan.leaves_at(plan.count_of((), table.rules)):
        notes = [*notes, "At this table, the plan would leave every shoe at once."]
    lesson = _lesson(plan, prospect.rules, visitor)
    if not (plan.indices or plan.top or game.plan(screen).top):
        lesson["heading"] = BY_THE_CHART
    return lesson | {"notes": notes, "text": text_to_save(game, screen)}


def outlook_lesson(visitor: Visitor) -> Json:
    if not visitor.held.is_host:
        return {"status": HOST_ONLY}
    plan = replace(
        visitor.game.planner.plan_for_prospect(), rules=visitor.game.planner.prospect().rules
    )
    return visitor.coach.analyst.outlook(plan)


def _lesson(plan: Plan, rules: Rules, visitor: Visitor) -> Json:
    is_under_way = plan.top and visitor.game.planner.indices_awaited
    progress = visitor.coach.analyst.index_progress if is_under_way else None
    return {
        "heading": indices_heading(plan, rules, progress),
        "progress": progress,
        "indices": [*map(index_words, plan.indices)],
        "bets": bet_lines(plan),
    }
