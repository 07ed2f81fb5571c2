"""The count as the kernel keeps it: in half points, with the count to bet on looked up."""

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Floats
from cutcard.engine.cards import DECK
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.ramp import Ramp
from cutcard.strategy.true_count import HALVES, Counting

LEVELS = 2 * LARGEST_COUNT + 1  # level 0 is the lowest count
COUNTS = np.arange(LEVELS) - LARGEST_COUNT


def level_table(counting: Counting, decks: int) -> tuple[NDArray[np.uint8], int]:
    """[cards unseen, running count], and the column for a fresh shoe."""
    tags = [round(HALVES * counting.system.tag(card)) for card in DECK] * decks
    lowest, highest = sum(t for t in tags if t < 0), sum(t for t in tags if t > 0)
    halves = np.arange(lowest, highest + 1) + round(HALVES * counting.system.start(decks))
    counts = [counting.of_halves(halves, unseen) for unseen in range(len(tags) + 1)]
    levels = np.clip(counts, -LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT
    return levels.astype(np.uint8), -lowest


def units_by_level(ramp: Ramp) -> Floats:
    return np.array([ramp.units_at(count) for count in COUNTS.tolist()], float)


def ramp_of(units: Floats) -> Ramp:
    changes = np.flatnonzero(np.diff(units)) + 1
    levels = [changes[0] - 1, *changes] if len(changes) else [LARGEST_COUNT]
    return Ramp(tuple((int(COUNTS[level]), float(units[level])) for level in levels))
