"""The count as the kernel keeps it: in half points, with the count to bet on looked up."""

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Floats
from cutcard.engine.rules import Rules
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.ramp import Ramp, Rung
from cutcard.strategy.true_count import HALVES, Counting

COUNTS = np.arange(LEVELS) - LARGEST_COUNT
# A tally's rows: a level each for rounds in the game, the same for those watched, and walks.
WATCHED, WALKED, TALLY_ROWS = LEVELS, 2 * LEVELS, 2 * LEVELS + 1


def level_table(counting: Counting, rules: Rules) -> tuple[NDArray[np.uint8], int]:
    """[cards unseen, running count], and the column for a fresh shoe."""
    tags = [round(HALVES * counting.system.tag(card)) for card in rules.deck] * rules.decks
    lowest, highest = sum(t for t in tags if t < 0), sum(t for t in tags if t > 0)
    halves = np.arange(lowest, highest + 1) + round(HALVES * counting.system.start(rules))
    counts = [counting.of_halves(halves, unseen, rules) for unseen in range(len(tags) + 1)]
    levels = np.clip(counts, -LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT
    return levels.astype(np.uint8), -lowest


def units_by_level(plan: PlanInForce) -> Floats:
    """The units that the plan bets on each hand, at each level."""
    return np.array([plan.units_at(count) for count in COUNTS.tolist()], float)


def hands_by_level(plan: PlanInForce) -> Floats:
    return np.array([plan.hands_at(count) for count in COUNTS.tolist()], float)


def ramp_of(units: Floats, hands: Floats) -> Ramp:
    hands = np.where(units > 0, hands, 1)
    changes = np.flatnonzero((np.diff(units) != 0) | (np.diff(hands) != 0)) + 1
    levels = [changes[0] - 1, *changes] if len(changes) else [LARGEST_COUNT]
    return Ramp(tuple(Rung(int(COUNTS[at]), float(units[at]), int(hands[at])) for at in levels))
