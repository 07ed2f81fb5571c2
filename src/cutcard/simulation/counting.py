"""The count as the kernel keeps it: in half points, with the count to bet on looked up."""

import numpy as np
from numpy.typing import NDArray

from cutcard.engine.cards import DECK
from cutcard.simulation.setup import LARGEST_COUNT, DeckEstimate, Rounding, Setup

HALVES = 2
LEVELS = 2 * LARGEST_COUNT + 1  # level 0 is the lowest count


def level_table(setup: Setup) -> tuple[NDArray[np.uint8], int]:
    """[cards unseen, running count], and the column for a fresh shoe."""
    decks, system = setup.rules.decks, setup.system
    tags = [round(HALVES * system.tag(card)) for card in DECK] * decks
    lowest, highest = sum(t for t in tags if t < 0), sum(t for t in tags if t > 0)
    halves = np.arange(lowest, highest + 1) + round(HALVES * system.start(decks))
    unseen = np.arange(len(tags) + 1)[:, None]
    if setup.deck_estimate is DeckEstimate.HALF:
        half_deck = len(DECK) // 2
        unseen = np.maximum((unseen + half_deck // 2) // half_deck, 1) * half_deck
    if system.imbalance:  # it bets on its running count, which is to divide by one deck
        unseen = np.full_like(unseen, len(DECK))

    # In integers, so that a count on a boundary falls on the right side of it.
    above, below = halves * len(DECK) * (unseen > 0), HALVES * np.maximum(unseen, 1)
    counts = {
        Rounding.FLOOR: above // below,
        Rounding.TRUNCATE: np.sign(above) * (np.abs(above) // below),
        Rounding.ROUND: (2 * above + below) // (2 * below),
    }[setup.rounding]
    levels = np.clip(counts, -LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT
    return levels.astype(np.uint8), -lowest
