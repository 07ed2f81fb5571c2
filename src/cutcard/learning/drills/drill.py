"""A drill's questions: which to ask next, and making it."""

from random import Random

from cutcard.engine.errors import CutcardError, quoted
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.drills import counting_drills as counting
from cutcard.learning.drills import strategy_drills as strategy
from cutcard.learning.drills.catalog import MIXES
from cutcard.learning.drills.choosing import Records, choose_item, weakest
from cutcard.learning.drills.items import cell_of, items_of
from cutcard.learning.drills.payout_drill import payout_question
from cutcard.learning.drills.questions import Question
from cutcard.store.scores import Item, ItemRecord
from cutcard.strategy.plan import PlanInForce


def draw_question(
    drill: str, plan: PlanInForce, records: Records, basics: BasicStrategy | None, rng: Random,
    last: Item | None = None, hand: str = "",
) -> tuple[Item, int]:  # fmt: skip
    """The item and the seed of the next question. `weakest` may be given one `hand` to dwell on."""
    items, focus = items_of(drill, plan), []
    if drill == "weakest":
        named = [item for item in items if " ".join(cell_of(item)) == hand]
        focus = weakest(named, records) or named[:1] or weakest(items, records)
    elif drill == "review":
        due = [item for item in items if records.get(item, ItemRecord()).is_due]
        items = due or [item for item in items if item in records] or items
    fresh = [item for item in items if item != last] or items
    item = choose_item(fresh, records, basics.margins if basics else {}, rng, focus)
    return item, rng.getrandbits(32)


def make_question(
    drill: str, plan: PlanInForce, item: Item, seed: int, basics: BasicStrategy | None
) -> Question:
    """The same again for the same seed, so that a page need keep only that to be marked."""
    rng, rules, system, (own, name) = Random(seed), plan.rules, plan.counting.system, item
    if item not in items_of(drill, plan):
        raise CutcardError(f"{quoted(name)} is not a question of that drill.")
    match own:
        case "tags":
            return counting.tag_question(name, system, rules, rng)
        case "cancelling":
            return counting.pair_question(system, rules, rng)
        case "full-table":
            return counting.table_question(system, rules, rng)
        case "countdown":
            return counting.countdown_question(system, rules, rng)
        case "decks":
            return counting.decks_question(name, rules, rng)
        case "true-count" | "tray":
            return counting.true_count_question(own, name, plan.counting, rules, rng)
        case "bets":
            return counting.bet_question(name, plan, rules, rng)
        case "payouts":
            return payout_question(name, rules, rng)
    assert basics, "the other drills wait for the analyzer"
    if own == "indices":
        return strategy.index_question(name, plan, rng, basics)
    is_mixed = drill in MIXES and drill != "surrender"
    return strategy.chart_question(own, name, plan, rng, basics, is_mixed)
