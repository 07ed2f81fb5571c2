"""A split's value from one hand's, by the definition known as CDZ-.

Each hand plays a fixed strategy, so the others' draws are just unseen cards and change nothing.
Only their second cards matter, by being a pair card or not. Write P for "this card is a pair
card" and 1 - P for its opposite: each order in which they can arrive is then a polynomial in P,
and a power of P is that many pair cards gone from the shoe.
"""

from functools import lru_cache

import numpy as np
from numpy.polynomial import Polynomial

from cutcard.analysis.backend import MOST_DRAWS, OTHER, PAIRED
from cutcard.analysis.ranks import Floats

_P = Polynomial([0, 1])


def split_value(terms: Floats, pair_cards: int, cards: int, most_hands: int) -> float:
    """A split's value from one hand's terms. `cards` are left once the pair and upcard are out."""
    return float(np.vdot(terms, _weights(pair_cards, cards, most_hands)))


@lru_cache(maxsize=64)
def _weights(pair_cards: int, cards: int, most_hands: int) -> Floats:
    hands = _hands_played(most_hands)
    draws = np.arange(MOST_DRAWS)[:, None] + np.arange(hands.shape[1])
    all_ways = _falling_factorials(cards)[draws]
    chances = np.divide(1, all_ways, out=np.zeros_like(all_ways), where=all_ways > 0)
    weights: Floats = (_falling_factorials(pair_cards)[draws] * hands[:, None, :]) @ chances.T
    return weights


@lru_cache
def _hands_played(most_hands: int) -> Floats:
    """[OTHER or PAIRED, power of P]: the hands played with such a second card."""
    played = np.zeros((2, 2 * most_hands))

    def add(second: int, hands: Polynomial) -> None:
        played[second, : len(hands.coef)] += hands.coef.astype(float)

    def deal_second_cards(hands: int, settled: int, pair_cards: int) -> None:
        """`settled` hands have drawn another card, while they could still have split."""
        if hands < most_hands and settled < hands:
            deal_second_cards(hands + 1, settled, pair_cards + 1)
            deal_second_cards(hands, settled + 1, pair_cards)
            return
        if settled:  # such a hand's own second card is already in its terms
            add(OTHER, settled * _P**pair_cards * (1 - _P) ** (settled - 1))
        for second in (OTHER, PAIRED) if settled < hands else ():
            add(second, (hands - settled) * _P**pair_cards * (1 - _P) ** settled)

    deal_second_cards(hands=2, settled=0, pair_cards=0)
    return played


def _falling_factorials(cards: int) -> Floats:
    """[k]: the ways to draw k of these cards in order."""
    return np.cumprod([1.0, *np.maximum(cards - np.arange(2 * MOST_DRAWS), 0)])
