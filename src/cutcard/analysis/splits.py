"""A split's value from one hand's, by the definition known as CDZ-.

Each hand plays a fixed strategy, so the others' draws are just unseen cards and change nothing.
Only their second cards matter, by being a pair card or not. Write P for "this card is a pair
card" and 1 - P for its opposite: each order in which they can arrive is then a polynomial in P,
and a power of P is that many pair cards gone from the shoe.
"""

from functools import cache
from math import comb

import numpy as np

from cutcard.analysis.ranks import Floats

OTHER, PAIRED = range(2)  # a split hand's second card
MOST_HANDS = 4
POWERS = 2 * MOST_HANDS


@cache
def hands_played() -> Floats:
    """[the most hands, OTHER or PAIRED, power of P]: the hands played with such a second card."""
    return np.array([_hands_played(max(most, 2)) for most in range(MOST_HANDS + 1)])


def _hands_played(most_hands: int) -> Floats:
    played = np.zeros((2, POWERS))

    def add(second: int, hands: int, pair_cards: int, other_cards: int) -> None:
        for power in range(other_cards + 1):
            played[second, pair_cards + power] += hands * comb(other_cards, power) * (-1) ** power

    def deal_second_cards(hands: int, settled: int, pair_cards: int) -> None:
        """`settled` hands have drawn another card, while they could still have split."""
        if hands < most_hands and settled < hands:
            deal_second_cards(hands + 1, settled, pair_cards + 1)
            deal_second_cards(hands, settled + 1, pair_cards)
            return
        if settled:  # such a hand's own second card is already in its terms
            add(OTHER, settled, pair_cards, settled - 1)
        for second in (OTHER, PAIRED) if settled < hands else ():
            add(second, hands - settled, pair_cards, settled)

    deal_second_cards(hands=2, settled=0, pair_cards=0)
    return played
