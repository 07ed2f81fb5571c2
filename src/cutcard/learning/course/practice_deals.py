"""Practice deals: shoes that start with a chosen kind of hand."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.hands import Hand
from cutcard.engine.shoe import Shoe, shuffle
from cutcard.learning.drills.choosing import Margins, choose_item
from cutcard.learning.drills.drill_hands import deal_upcard, hands_for
from cutcard.learning.drills.items import cell_of, items_of
from cutcard.learning.drills.strategy_drills import index_items
from cutcard.store.practice import Practice
from cutcard.store.scores import Item
from cutcard.strategy.plan import PlanInForce

DEALS = {
    "soft": "Soft hands",
    "pairs": "Pairs",
    "stiff": "Stiff hands",
    "weakest": "Your weakest hands",
    "indices": "Counts near an index",
}
STIFF_ROWS = ("H12", "H13", "H14", "H15", "H16")
SHARE_SEEN = 0.45  # of the shoe, before a deal that is near an index
_SWAPS_TRIED = 5000


def parse_deals(typed: str) -> str:
    if (kind := typed.strip().lower().replace("index", "indices")) not in DEALS:
        raise CutcardError(f"{quoted(typed)} is not a kind of deal. Choose {listed(DEALS)}.")
    return kind


def items_dealt(kind: str, plan: PlanInForce, hands: Sequence[str]) -> list[Item]:
    """`hands` are the names of the weakest items."""
    if kind == "stiff":
        return [item for item in items_of("hard", plan) if cell_of(item)[0] in STIFF_ROWS]
    items = [item for item in items_of(kind, plan) if _opening_hands(item, plan)]
    if kind == "weakest" and not (items := [item for item in items if item[1] in hands]):
        raise CutcardError("You have missed no hand lately, so none is your weakest.")
    return items


def chosen_shoe(practice: Practice, margins: Margins, rng: Random) -> Shoe:
    plan, rules = practice.plan, practice.plan.rules
    items = items_dealt(practice.kind, plan, practice.hands)
    item = choose_item(items, {}, {} if practice.kind == "weakest" else margins, rng)
    first, second = rng.choice(_opening_hands(item, plan)).cards
    while (upcard := deal_upcard(cell_of(item)[1], rules, rng)) in (first, second):
        pass  # or the shoe might not have so many of that card
    shoe = shuffle(rules, rng, (first, upcard, second))
    if item[0] != "indices":
        return shoe
    count = int(index_items(plan)[item[1]].threshold) + rng.randint(-2, 1)
    return _at_count(shoe, count, plan, rng)


def _opening_hands(item: Item, plan: PlanInForce) -> list[Hand]:
    hands = hands_for(cell_of(item)[0], plan.rules)
    return [hand for hand in hands if not (hand.doubled or hand.from_split)]


def _at_count(shoe: Shoe, count: int, plan: PlanInForce, rng: Random) -> Shoe:
    """With cards in the tray that bring the count to this, once the first three are dealt."""
    top, rest, tag = shoe.cards[:3], [*shoe.cards[3:]], plan.counting.system.tag
    seen: list[Card] = [rest.pop() for _ in range(int(SHARE_SEEN * plan.rules.shoe_size))]
    off = count - plan.count_of([*seen, *top], plan.rules)
    for _ in range(_SWAPS_TRIED):
        if not off:
            break
        one, other = rng.randrange(len(seen)), rng.randrange(len(rest))
        if off * (tag(rest[other]) - tag(seen[one])) > 0:
            seen[one], rest[other] = rest[other], seen[one]
            off = count - plan.count_of([*seen, *top], plan.rules)
    return replace(shoe, cards=(*top, *rest), behind_cut=0, discards=(*seen,), seen=(*seen,))
