"""A drill's questions: which to ask next, and making it."""

from collections.abc import Mapping
from random import Random

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.learning.drills import counting_drills as counting
from cutcard.learning.drills import strategy_drills as strategy
from cutcard.learning.drills.progress import choose_item
from cutcard.learning.drills.questions import DRILLS, Question
from cutcard.learning.jobs import BasicStrategy
from cutcard.strategy.plan import PlanInForce


def parse_drill(name: str) -> str:
    typed = name.strip().lower().replace(" ", "-").replace("_", "-").replace("index", "indices")
    matches = [drill for drill in DRILLS if typed and drill.startswith(typed)]
    if len(matches) != 1:
        raise CutcardError(f"{quoted(name)} is not a drill. Choose {listed(DRILLS)}.")
    return matches[0]


def needs_analyzer(drill: str) -> bool:
    return drill not in ("countdown", "decks", "true-count", "bets")


def draw_question(
    drill: str, plan: PlanInForce, troubles: Mapping[str, int], last_item: str, rng: Random
) -> tuple[str, int]:
    """The item and the seed of the next question, which is not about the last one's item."""
    items = items_of(drill, plan)
    fresh = [item for item in items if item != last_item] or items
    return choose_item(troubles, fresh, rng), rng.getrandbits(32)


def make_question(
    drill: str, plan: PlanInForce, item: str, seed: int, basics: BasicStrategy | None
) -> Question:
    """The same again for the same seed, so that a page need keep only that to be marked."""
    rng, rules = Random(seed), plan.rules
    if item not in items_of(drill, plan):
        raise CutcardError(f"{quoted(item)} is not a question of that drill.")
    match drill:
        case "countdown":
            return counting.countdown_question(plan.counting.system, rules, rng)
        case "decks":
            return counting.decks_question(item, rules, rng)
        case "true-count":
            return counting.true_count_question(item, plan.counting, rules, rng)
        case "bets":
            return counting.bet_question(item, plan, rules, rng)
    assert basics, "the other drills wait for the analyzer"
    if drill == "indices":
        return strategy.index_question(item, plan, rng, basics)
    return strategy.chart_question(drill, item, plan, rng, basics)


def items_of(drill: str, plan: PlanInForce) -> list[str]:
    match drill:
        case "countdown":
            return [plan.counting.system.name]
        case "decks" | "true-count":
            return counting.half_decks(plan.rules.decks)
        case "bets":
            return counting.bet_items(plan)
        case "indices":
            return list(strategy.index_items(plan))
    return strategy.chart_items(drill, plan.rules)
