"""A split's value from one hand's, by the definition known as CDZ-.

Each hand plays a fixed strategy, so the others' draws are just unseen cards and change nothing.
Only their second cards matter, by being a pair card or not. Write P for "this card is a pair
card" and 1 - P for its opposite: each order in which they can arrive is then a polynomial in P,
and a power of P is that many pair cards gone from the shoe.
"""

from collections.abc import Collection
from functools import cache
from itertools import product
from math import comb

import numpy as np

from cutcard.analysis.ranks import Floats

OTHER, PAIRED = range(2)  # a split hand's second card
# A split's hands: that of the pair's first card, those of later pair cards, and that of its second.
# The first alone may hold the player's own stake, and their first cards' suits differ.
FIRST, BETWEEN, LAST = SPLIT_HANDS = range(3)
MOST_HANDS = 4
POWERS = 2 * MOST_HANDS


def split_pattern(most_hands: int, first_resplits: bool, others_resplit: bool) -> int:
    """A place in `hands_played`. A player may resplit free hands otherwise than the first."""
    if first_resplits == others_resplit:
        return most_hands if first_resplits else 2
    return most_hands + (MOST_HANDS + 1) * (1 if first_resplits else 2)


@cache
def hands_played() -> Floats:
    """[pattern, which hand, OTHER or PAIRED, power of P]: the hands with such a second card."""
    patterns = product((SPLIT_HANDS, (FIRST,), (BETWEEN, LAST)), range(MOST_HANDS + 1))
    return np.array([_hands_played(most, resplitting) for resplitting, most in patterns])


def _hands_played(most_hands: int, resplitting: Collection[int]) -> Floats:
    played = np.zeros((len(SPLIT_HANDS), 2, POWERS))

    def add(which: int, second: int, pair_cards: int, other_cards: int) -> None:
        for power in range(other_cards + 1):
            played[which, second, pair_cards + power] += comb(other_cards, power) * (-1) ** power

    def deal_second_cards(waiting: list[int], settled: list[int], others: list[int]) -> None:
        """`settled` hands have drawn another card, while they would still have split."""
        hands = len(waiting) + len(settled) + len(others)
        if waiting and waiting[0] not in resplitting:
            deal_second_cards(waiting[1:], settled, [*others, waiting[0]])
        elif waiting and hands < most_hands:
            deal_second_cards([waiting[0], BETWEEN, *waiting[1:]], settled, others)
            deal_second_cards(waiting[1:], [*settled, waiting[0]], others)
        else:
            for which in settled:  # such a hand's own second card is already in its terms
                add(which, OTHER, hands - 2, len(settled) - 1)
            for which, second in product(waiting + others, (OTHER, PAIRED)):
                add(which, second, hands - 2, len(settled))

    deal_second_cards([FIRST, LAST], [], [])
    return played
