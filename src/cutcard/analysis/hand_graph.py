"""Every hand that has not bust, as a multiset of ranks, linked by "take a card"."""

from functools import cache
from typing import Annotated, NamedTuple

import numpy as np

from cutcard.analysis.ranks import CARD_OF, RANKS, Bytes, Ints, Positions, in_suit
from cutcard.engine.cards import Card, Suit

BEST_TOTAL = 21
NO_HAND = -1  # the card busts

Multiset = tuple[int, ...]  # ranks, in rising order


class HandGraph(NamedTuple):
    """Hands are numbered by size, so that hand r is the single card of rank r."""

    copies: Ints  # [hand, rank]
    size: Ints
    after: Ints  # [hand, rank]: the hand with that card too


class PackedGraph(NamedTuple):
    """The same, as small as a kernel likes it."""

    copies: Annotated[Bytes, "hand, rank or none"]
    size: Bytes
    after: Annotated[Positions, "hand, rank"]
    takes: Bytes  # [hand]: the lowest so many ranks do not bust it


class AllHands(NamedTuple):
    graph: HandGraph
    packed: PackedGraph
    cards: list[tuple[Card, ...]]  # [hand], lowest first, of mixed suits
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
    suits = [in_suit(CARD_OF, suit) for suit in Suit] * BEST_TOTAL
    cards = [tuple([suits[at][rank] for at, rank in enumerate(ranks)]) for ranks in multisets]
    graph = HandGraph(copies, copies.sum(axis=1), np.array(after))
    packed = PackedGraph(
        np.pad(copies, ((0, 0), (0, 1))).astype(np.uint8),
        graph.size.astype(np.uint8),
        graph.after.astype(np.uint16),
        (graph.after != NO_HAND).sum(axis=1).astype(np.uint8),
    )
    return AllHands(graph, packed, cards, numbers)
