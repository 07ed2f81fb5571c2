"""Drawing a card in the kernel, and reckoning its luck.

A card's luck is its forecast less the mean forecast of the cards that it could have been. That
averages exactly zero, as long as the forecast was chosen without a look at the card.
"""

import numpy as np

from cutcard.kernels.kernel import inlined
from cutcard.kernels.vectors import Shorts, dot, take_one
from cutcard.simulation.forecasts import Forecasts
from cutcard.simulation.lanes import Lane, ShuffleSpace, kind_at, shuffle, shuffle_one_more
from cutcard.simulation.lookups import Lookups

SPARE_CARDS = 6  # shuffled behind the cut card; any more that a round needs come one by one


@inlined
def start_shoe(lookups: Lookups, lane: Lane, scratch: ShuffleSpace) -> None:
    lane.running, lane.refills, lane.entered = lookups.fresh_count, 0, 0
    size = len(lookups.deck)
    shuffle(lane, size, min(lookups.before_cut + SPARE_CARDS, size), scratch)
    for kind in range(len(lane.left)):
        lane.left[kind] = lookups.copies[kind]
    burnt = kind_at(lane, 0)
    take_one(lane.left, burnt)
    lane.dealt, lane.hidden, lane.tags_left = 1, 1, lookups.all_tags - lookups.tags[burnt]


@inlined
def draw(lookups: Lookups, lane: Lane, may_run_short: bool = True) -> np.uint8:
    card = draw_unseen(lookups, lane, may_run_short)
    lane.running += lookups.tags[card]
    return card


@inlined
def draw_unseen(lookups: Lookups, lane: Lane, may_run_short: bool) -> np.uint8:
    if may_run_short and lane.dealt == lane.shuffled:
        shuffle_one_more(lane, len(lookups.deck), lookups.fresh_count, lookups.tags)
    card = kind_at(lane, lane.dealt)
    lane.dealt += 1
    take_one(lane.left, card)
    lane.tags_left -= lookups.tags[card]
    lane.count_luck += lookups.tags[card] * _cards_left(lookups, lane) - lane.tags_left
    return card


@inlined
def last_code(lane: Lane) -> np.uint8:
    """That of the card just drawn. Only a player's hand goes by more than its kind."""
    code: np.uint8 = lane.cards[np.uint32(lane.dealt - 1)]
    return code


@inlined
def add_luck(
    lookups: Lookups, forecasts: Forecasts, lane: Lane, forecast: Shorts, card: np.uint8
) -> None:
    """Adds the luck of the card just drawn to the lane's."""
    left = _cards_left(lookups, lane)
    beyond_the_rest = np.int64(forecast[card]) * left - dot(forecast, lane.left)
    lane.luck += beyond_the_rest * forecasts.shares[np.uint64(left)]


@inlined
def _cards_left(lookups: Lookups, lane: Lane) -> np.int64:
    return len(lookups.deck) - np.int64(lane.dealt)
