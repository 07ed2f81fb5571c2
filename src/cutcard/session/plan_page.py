"""The Plan page: what it shows, and what its orders do."""

from dataclasses import replace

from cutcard.engine.errors import CutcardError, quoted
from cutcard.game.preferences import HOST
from cutcard.session import protocol
from cutcard.session.news import Json
from cutcard.session.visitor import Visitor
from cutcard.strategy.files.plan_file import plan_text, read_plan_text
from cutcard.strategy.files.plan_options import KEYS, names_a_file
from cutcard.strategy.indices import index_words
from cutcard.training.adopting import change_plan, load_plan
from cutcard.training.plan_words import bet_lines, indices_heading

HOSTS_TABLE = "The rules and limits are the host's, and not your plan's."


def obey_plan_order(order: protocol.PlanOrder, visitor: Visitor) -> None:
    game, screen, analyst = visitor.game, visitor.screen, visitor.coach.analyst
    visitor.own_player(None)
    match order:
        case protocol.EditPlan(key=key, typed=typed):
            if key not in KEYS or (typed.strip() and names_a_file(key, typed)):
                raise CutcardError(f"{quoted(typed)} cannot be a plan's {quoted(key)}.")
            change_plan(game, screen, {key: typed.strip() or None}, analyst)
        case protocol.LoadPlan(name=name, text=text):
            load_plan(game, screen, quoted(name), read_plan_text(quoted(name), text), analyst)
        case protocol.DropPlan():
            game.prefer(screen, plan=None)


def plan_lesson(request: protocol.AskPlan, visitor: Visitor) -> Json:
    game, screen = visitor.game, visitor.screen
    own, rules = game.plan(screen), game.table.rules
    studies = request.studies or own.top
    taught = game.plan_to_study(screen) if studies else game.plan_with_indices(screen)
    progress = visitor.coach.analyst.index_progress if taught.top and game.indices_awaited else None
    saved = replace(taught if own.top else own, rules=game.table.next_rules or rules)
    is_a_guests = screen != HOST and own.rules not in (None, rules)
    return {
        "heading": indices_heading(taught, rules, progress),
        "progress": progress,
        "indices": [*map(index_words, taught.indices)],
        "bets": bet_lines(own),
        "notes": [*own.notes, *([HOSTS_TABLE] if is_a_guests else [])],
        "text": None if saved.top else plan_text(saved),
    }
