"""Every hand that has not bust, as a multiset of ranks, linked by "take a card"."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import CARD_OF, RANKS, Ints
from cutcard.engine.cards import Card

BEST_TOTAL = 21
NO_HAND = -1  # the card busts

Multiset = tuple[int, ...]  # ranks, in rising order


class HandGraph(NamedTuple):
    """Hands are numbered by size, so that hand r is the single card of rank r."""

    copies: Ints  # [hand, rank]
    size: Ints
    after: Ints  # [hand, rank]: the hand with that card too


class AllHands(NamedTuple):
    graph: HandGraph
    cards: list[tuple[Card, ...]]  # [hand], lowest first
    numbers: dict[Multiset, int]


@cache
def all_hands() -> AllHands:
    multisets: list[Multiset] = [(rank,) for rank in range(RANKS)]
    numbers = {multiset: number for number, multiset in enumerate(multisets)}
    after = []
    for multiset in multisets:  # which grows on the way
        after.append([NO_HAND] * RANKS)
        for rank in range(min(RANKS, BEST_TOTAL - sum(multiset) - len(multiset))):
            larger = tuple(sorted((*multiset, rank)))
            after[-1][rank] = numbers.setdefault(larger, len(multisets))
            if after[-1][rank] == len(multisets):
                multisets.append(larger)
    copies = np.array([[multiset.count(rank) for rank in range(RANKS)] for multiset in multisets])
    cards = [tuple([CARD_OF[rank] for rank in multiset]) for multiset in multisets]
    return AllHands(HandGraph(copies, copies.sum(axis=1), np.array(after)), cards, numbers)
