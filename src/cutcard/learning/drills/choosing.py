"""Which item to ask about next: by what a mistake costs, and how often this learner makes it."""

from collections.abc import Collection, Mapping, Sequence
from math import exp, sqrt
from random import Random

from cutcard.learning.drills.catalog import CHART_DRILLS, OF_HANDS
from cutcard.learning.drills.items import are_alike, cell_of
from cutcard.learning.drills.scoring import MISSED
from cutcard.store.scores import MOST_TROUBLE, Item, ItemRecord

Records = Mapping[Item, ItemRecord]
Margins = Mapping[str, Sequence[float]]  # by cell: how often it is dealt, and what a mistake costs

REVIEW_SHARE = 0.4  # of the questions, while anything is missed or due
FOCUS_SHARE = 0.7  # as no item comes twice running, that makes two questions in five
USUAL_MARGIN = 0.003, 0.03  # for a cell that is not one of two cards, and for insurance
LEAST_COST = 0.02  # of a bet: a close call is worth learning for when the count moves it
PLAIN_MARGIN = 0.06  # over which a cell is seldom missed


def choose_item(
    items: Sequence[Item], records: Records, margins: Margins, rng: Random,
    focus: Collection[Item] = (),
) -> Item:  # fmt: skip
    """With a `focus`, the other questions are about hands like those."""
    if focus:
        alike = [item for item in items if any(are_alike(item, each) for each in focus)]
        is_its_turn = rng.random() < FOCUS_SHARE
        items = [item for item in alike if (item in focus) == is_its_turn] or alike or items
    elif rng.random() < REVIEW_SHARE:
        items = [item for item in items if _is_pressing(records.get(item))] or items
    # Only the chart's drills are weighed on one scale.
    scale = rng.choice(sorted({_scale_of(item) for item in items}))
    items = [item for item in items if _scale_of(item) == scale]
    weights = [weight_of(item, records.get(item, ItemRecord()), margins) for item in items]
    return rng.choices(items, weights)[0]


def weight_of(item: Item, record: ItemRecord, margins: Margins) -> float:
    """The root of how often it is dealt, or the rare hands would never be learnt."""
    if item[0] not in OF_HANDS:
        return 1 + min(record.trouble, MISSED)  # or a drill of few items would ask of only two
    dealt, margin = margins.get(" ".join(cell_of(item)), USUAL_MARGIN)
    if item[0] == "indices":
        return sqrt(dealt) * (1 + 2 * record.trouble)
    missed = 0.002 + exp(-margin / PLAIN_MARGIN) / 2 + 2 * record.trouble / MOST_TROUBLE
    return sqrt(dealt) * max(margin, LEAST_COST) * missed


def weakest(items: Sequence[Item], records: Records, most: int = 6) -> list[Item]:
    """Of those that have been missed, the most often missed first."""
    missed = [item for item in items if records.get(item, ItemRecord()).trouble > 1]
    return sorted(missed, key=lambda item: -records[item].trouble)[:most]


def _is_pressing(record: ItemRecord | None) -> bool:
    return bool(record and (record.trouble or record.is_due))


def _scale_of(item: Item) -> str:
    return "" if item[0] in CHART_DRILLS else item[0]
