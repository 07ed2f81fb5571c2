"""The ways that the dealer's hand can end, but for a plain bust, which is the remainder.

The chance of a draw depends only on its multiset: the number of orders in which the dealer may
take it, times a product of falling factorials. That product is split into a part for the low
cards and one for the high, since a few hundred parts then serve every ending.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.hand_graph import Draws, Multiset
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


def dealer_for(rules: Rules, busts: frozenset[int]) -> Dealer:
    """Ask the engine what each kind of hand draws. Of its busts, only these totals are kept."""
    hands = [Hand((card,)) for card in CARD_OF]
    kinds: dict[tuple[HandValue, int], int] = {}
    draws: list[dict[int, int]] = []
    totals: list[int | None] = []
    for hand in hands:  # which grows on the way
        goes_on = dealer_draws(hand, rules)
        totals.append(None if goes_on else hand.value.total)
        draws.append({})
        for rank, larger in enumerate(map(hand.take, CARD_OF if goes_on else ())):
            if not larger.is_blackjack and (not larger.is_bust or larger.value.total in busts):
                draws[-1][rank] = kinds.setdefault((larger.value, len(larger.cards)), len(hands))
                if draws[-1][rank] == len(hands):
                    hands.append(larger)
    examples = {total: hand for total, hand in zip(totals, hands, strict=True) if total}
    return Dealer(_endings(tuple(tuple(each.items()) for each in draws), tuple(totals)), examples)


@lru_cache  # by the engine's answers, so that it needs no list of the rules that matter
def _endings(draws: Draws, totals: tuple[int | None, ...]) -> tuple[Endings, ...]:
    """`totals` has None for a kind of hand that draws on."""

    def endings(upcard: int) -> Endings:
        kinds: dict[Multiset, int] = {(): upcard}
        drawing, ended = Counter[Multiset]({(): 1}), Counter[tuple[int, Multiset]]()
        while drawing:
            earlier, drawing = drawing, Counter()
            for multiset, orders in earlier.items():
                for rank, kind in draws[kinds[multiset]]:
                    larger = tuple(sorted((*multiset, rank)))
                    kinds[larger] = kind
                    if total := totals[kind]:
                        ended[total, larger] += orders
                    else:
                        drawing[larger] += orders
        return _tabulate(sorted((*ending, orders) for ending, orders in ended.items()))

    return tuple(map(endings, range(RANKS)))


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
