"""A shoe as the number of cards of each rank."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cutcard.engine.cards import ACE, DECK, TEN, Card, Suit
from cutcard.engine.rules import Rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
# Unsigned, as a kernel checks each signed index for counting from the end.
Positions = NDArray[np.uint16]

RANKS, SUITS = 10, len(Suit)
NO_RANK = RANKS
ACES, TENS = ACE - 1, TEN - 1
RANK_NAMES = "A23456789T"
CHART_ORDER = (*range(1, RANKS), ACES)  # upcards as charts list them
CARD_OF = DECK[:RANKS]  # one card to stand for each rank
SUIT_OF = {suit: number for number, suit in enumerate(Suit)}
_PLACE_BY_SUIT = {card: (card.points - 1) * SUITS + SUIT_OF[card.suit] for card in DECK}
_SAME_RANK = np.eye(RANKS)


def rank_of(card: Card) -> int:
    return card.points - 1


def in_suit(cards: Iterable[Card], suit: Suit) -> tuple[Card, ...]:
    return tuple([Card(card.rank, suit) for card in cards])


def counted_by_suit(cards: Iterable[Card]) -> Ints:
    """[rank, suit]"""
    places = [_PLACE_BY_SUIT[card] for card in cards]
    return np.bincount(places, minlength=RANKS * SUITS).astype(np.int64).reshape(RANKS, SUITS)


def full_shoe_by_suit(rules: Rules) -> Ints:
    return counted_by_suit(rules.deck) * rules.decks


def counted(cards: Iterable[Card]) -> Ints:
    return np.bincount([rank_of(card) for card in cards], minlength=RANKS).astype(np.int64)


def full_shoe(rules: Rules) -> Ints:
    return counted(rules.deck) * rules.decks


def without(shoe: Ints, card: int | tuple[int, int]) -> Ints:
    less = shoe.copy()
    less[card] -= 1
    return less


def opening_chances(shoe: Ints) -> Floats:
    """[first card, second card], for one shoe or for each of several."""
    ways = shoe[..., None] * (shoe[..., None, :] - _SAME_RANK)
    chances: Floats = ways / ways.sum(axis=(-2, -1), keepdims=True)
    return chances
