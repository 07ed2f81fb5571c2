"""What the drills ask about. An item has one record, whichever drill or table it comes up at."""

from collections.abc import Collection

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.learning.drills.catalog import CHART_DRILLS, OF_HANDS, drills_for
from cutcard.learning.drills.counting_drills import bet_items, half_decks
from cutcard.learning.drills.payout_drill import OUTCOMES
from cutcard.learning.drills.strategy_drills import chart_items, index_items
from cutcard.store.scores import Item
from cutcard.strategy.chart_rows import UPCARDS, card_letter, nearest_row, row_for
from cutcard.strategy.indices import INSURANCE, Index
from cutcard.strategy.plan import PlanInForce

_GAME_OF = {"bonus": "spanish-21", "rescue": "spanish-21", "free": "free-bet"}
_GAME_OF |= {"surrender": "rules with LS or ES"}
_WORTH_SURRENDERING = ("H13", "H14", "H15", "H16", "H17", "P7", "P8")  # or nearly
_MOVES = frozenset(Action)  # which end the name of an index
_REVIEWED = (*OF_HANDS, "tags", "full-table", "tray", "bets")


def items_of(drill: str, plan: PlanInForce) -> list[Item]:
    if drill not in drills_for(plan.rules):
        raise CutcardError(
            f"This game has no such hands. The drill {drill} is for {_GAME_OF[drill]}."
        )
    if not (items := _items(drill, plan)):
        raise CutcardError("This game and count have no indices to drill.")
    return items


def _items(drill: str, plan: PlanInForce) -> list[Item]:
    if drill == "surrender":
        cells = {f"{row} {upcard}" for row in _WORTH_SURRENDERING for upcard in "89TA"}
        return [item for item in _items("mixed", plan) if item[1] in cells]
    mixes = {"mixed": CHART_DRILLS, "plan": ("bets", "indices"), "weakest": OF_HANDS}
    own = (mixes | {"review": _REVIEWED}).get(drill, [drill])
    return [(each, name) for each in own for name in _names(each, plan)]


def _names(drill: str, plan: PlanInForce) -> list[str]:
    match drill:
        case "tags":
            return [*UPCARDS]
        case "cancelling" | "full-table" | "countdown":
            return [plan.counting.system.name]
        case "decks" | "true-count" | "tray":
            return half_decks(plan.rules)
        case "bets":
            return bet_items(plan)
        case "indices":
            return [*index_items(plan)]
        case "payouts":
            return [*OUTCOMES]
    return chart_items(drill, plan.rules)


def cell_of(item: Item) -> tuple[str, str]:
    """The row and upcard of an item that is a hand."""
    words = [word for word in item[1].split() if word not in _MOVES]
    return " ".join(words[:-1]), words[-1]


def names_an_index(name: str) -> bool:
    return not _MOVES.isdisjoint(name.split())


def item_at(
    hand: Hand, upcard: Card, legal: Collection[Action], index: Index | None, plan: PlanInForce
) -> Item | None:
    """The item that a decision at the table is, if any drill asks about it."""
    if index:
        return next(
            (("indices", n) for n, each in index_items(plan).items() if each == index), None
        )
    if Action.DECLINE in legal:
        return None
    row = (nearest_row if plan.rules.bonuses else row_for)(hand, Action.SPLIT in legal)
    drills = (drill for drill, rows in CHART_DRILLS.items() if row in rows)
    return next(((drill, f"{row} {card_letter(upcard)}") for drill in drills), None)


def are_alike(first: Item, second: Item) -> bool:
    """Whether two hands are of one drill, and share a row or an upcard."""
    (row, upcard), (other_row, other_upcard) = cell_of(first), cell_of(second)
    return first[0] == second[0] and (row in (other_row, INSURANCE) or upcard == other_upcard)
