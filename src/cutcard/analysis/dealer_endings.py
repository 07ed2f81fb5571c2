"""The ways that the dealer's hand can end without busting.

The chance of a draw depends only on its multiset: the number of orders in which the dealer may
take it, times a product of falling factorials. That product is split into a part for the low
cards and one for the high, since a few hundred parts then serve every ending.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.hand_graph import Multiset
from cutcard.analysis.ranks import CARD_OF, RANKS, Floats, Ints
from cutcard.engine.dealer import dealer_draws
from cutcard.engine.hands import Hand, HandValue
from cutcard.engine.rules import Rules

LOW_RANKS = 3


class Endings(NamedTuple):
    """For one upcard, which is not among the cards drawn. Blackjack is left out."""

    total: Ints
    orders: Floats
    copies: Ints  # [ending, rank]
    size: Ints
    low_part: Ints
    high_part: Ints
    # Part 0 has no cards. Every other is an earlier part and one card more.
    part_before: Ints
    part_rank: Ints
    part_copies_before: Floats  # of that rank


class Dealer(NamedTuple):
    endings: tuple[Endings, ...]  # by upcard
    examples: dict[int, Hand]  # of each total that the dealer can end on


def dealer_for(rules: Rules) -> Dealer:
    return _dealer_for(Rules(hits_soft_17=rules.hits_soft_17, max_cards=rules.max_cards))


@lru_cache
def _dealer_for(rules: Rules) -> Dealer:
    examples: dict[int, Hand] = {}
    known: dict[tuple[HandValue, int], list[tuple[int, Hand, bool]]] = {}

    def draws_from(hand: Hand) -> list[tuple[int, Hand, bool]]:
        """Each card that neither busts nor makes blackjack, and whether the dealer goes on."""
        key = hand.value, len(hand.cards)
        if key not in known:
            larger = enumerate(map(hand.take, CARD_OF))
            alive = [(r, h) for r, h in larger if not (h.is_bust or h.is_blackjack)]
            known[key] = [(rank, each, dealer_draws(each, rules)) for rank, each in alive]
        return known[key]

    def endings(upcard: int) -> Endings:
        hands: dict[Multiset, Hand] = {(): Hand((CARD_OF[upcard],))}
        drawing, ended = Counter[Multiset]({(): 1}), Counter[Multiset]()
        while drawing:
            earlier, drawing = drawing, Counter()
            for multiset, orders in earlier.items():
                for rank, hand, goes_on in draws_from(hands[multiset]):
                    larger = tuple(sorted((*multiset, rank)))
                    hands[larger] = hand
                    (drawing if goes_on else ended)[larger] += orders
        examples.update({hands[multiset].value.total: hands[multiset] for multiset in ended})
        return _tabulate(sorted((hands[m].value.total, m, orders) for m, orders in ended.items()))

    return Dealer(tuple(map(endings, range(RANKS))), examples)


def _tabulate(endings: list[tuple[int, Multiset, int]]) -> Endings:
    parts: dict[Multiset, int] = {(): 0}

    def part(cards: Multiset) -> int:
        if cards not in parts:
            part(cards[:-1])
            parts[cards] = len(parts)
        return parts[cards]

    totals, multisets, orders = zip(*endings, strict=True)
    low = [part(tuple(rank for rank in cards if rank < LOW_RANKS)) for cards in multisets]
    high = [part(tuple(rank for rank in cards if rank >= LOW_RANKS)) for cards in multisets]
    copies = np.array([[cards.count(rank) for rank in range(RANKS)] for cards in multisets])
    last_ranks = [cards[-1] if cards else 0 for cards in parts]
    return Endings(
        total=np.array(totals),
        orders=np.array(orders, float),
        copies=copies,
        size=copies.sum(axis=1),
        low_part=np.array(low),
        high_part=np.array(high),
        part_before=np.array([parts[cards[:-1]] for cards in parts]),
        part_rank=np.array(last_ranks),
        part_copies_before=np.array(
            [c[:-1].count(r) for c, r in zip(parts, last_ranks, strict=True)], float
        ),
    )
