"""A shoe as the number of cards of each rank."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cutcard.engine.cards import ACE, DECK, TEN, Card
from cutcard.engine.rules import Rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Numbers = NDArray[
    np.uint16
]  # unsigned, as a kernel checks a signed index for counting from the end

RANKS = 10
NO_RANK = RANKS
ACES, TENS = ACE - 1, TEN - 1
RANK_NAMES = "A23456789T"
CHART_ORDER = (*range(1, RANKS), ACES)  # upcards as charts list them
CARD_OF = DECK[:RANKS]  # one card to stand for each rank
_SAME_RANK = np.eye(RANKS)


def rank_of(card: Card) -> int:
    return card.points - 1


def counted(cards: Iterable[Card]) -> Ints:
    return np.bincount([rank_of(card) for card in cards], minlength=RANKS).astype(np.int64)


def full_shoe(rules: Rules) -> Ints:
    return counted(rules.deck) * rules.decks


def without(shoe: Ints, rank: int) -> Ints:
    less = shoe.copy()
    less[rank] -= 1
    return less


def opening_chances(shoe: Ints) -> Floats:
    """[first card, second card], for one shoe or for each of several."""
    ways = shoe[..., None] * (shoe[..., None, :] - _SAME_RANK)
    chances: Floats = ways / ways.sum(axis=(-2, -1), keepdims=True)
    return chances
