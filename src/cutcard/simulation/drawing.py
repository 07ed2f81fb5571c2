"""Drawing a card in the kernel, and reckoning its luck.

A card's luck is its forecast less the mean forecast of the cards that it could have been. That
averages exactly zero, as long as the forecast was chosen without a look at the card.
"""

import numpy as np

from cutcard.analysis.compiling import inlined_bare
from cutcard.simulation.forecasts import Forecasts, Shorts
from cutcard.simulation.lanes import Lane, Scratch, shuffle, shuffle_one_more
from cutcard.simulation.lookups import Lookups
from cutcard.simulation.vectors import dot, take_one

SPARE_CARDS = 6  # shuffled behind the cut card; any more that a round needs come one by one


@inlined_bare
def start_shoe(t: Lookups, lane: Lane, scratch: Scratch) -> None:
    lane.running, lane.refills, lane.entered = t.fresh_count, 0, 0
    shuffle(lane, len(t.deck), min(t.before_cut + SPARE_CARDS, len(t.deck)), scratch)
    for kind in range(len(lane.left)):
        lane.left[kind] = t.copies[kind]
    burnt = lane.cards[0]
    take_one(lane.left, burnt)
    lane.dealt, lane.hidden, lane.tags_left = 1, 1, t.all_tags - t.tags[burnt]


@inlined_bare
def draw(t: Lookups, lane: Lane, may_run_short: bool = True) -> np.uint8:
    card = draw_unseen(t, lane, may_run_short)
    lane.running += t.tags[card]
    return card


@inlined_bare
def draw_unseen(t: Lookups, lane: Lane, may_run_short: bool) -> np.uint8:
    if may_run_short and lane.dealt == lane.shuffled:
        shuffle_one_more(lane, len(t.deck), t.fresh_count, t.tags)
    card: np.uint8 = lane.cards[lane.dealt]
    lane.dealt += 1
    take_one(lane.left, card)
    lane.tags_left -= t.tags[card]
    lane.count_luck += t.tags[card] * _cards_left(t, lane) - lane.tags_left
    return card


@inlined_bare
def add_luck(t: Lookups, f: Forecasts, lane: Lane, forecast: Shorts, card: np.uint8) -> None:
    """Of the card just drawn."""
    left = _cards_left(t, lane)
    beyond_the_rest = np.int64(forecast[card]) * left - dot(forecast, lane.left)
    lane.luck += beyond_the_rest * f.shares[np.uint64(left)]


@inlined_bare
def _cards_left(t: Lookups, lane: Lane) -> np.int64:
    return len(t.deck) - np.int64(lane.dealt)
