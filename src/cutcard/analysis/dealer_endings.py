"""The ways that the dealer's hand can end, but for a plain bust, which is the remainder.

The chance of a draw depends only on its multiset: the number of orders in which the dealer may
take it, times a product of falling factorials. That product is split into a part for the low
cards and one for the high, since a few hundred parts then serve every ending.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import Automaton
from cutcard.analysis.hand_graph import Multiset
from cutcard.analysis.ranks import RANKS, Floats, Ints

LOW_RANKS = 3

Draws = tuple[tuple[tuple[int, int], ...], ...]  # [state]: each (rank, the state that it makes)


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


def final_states(automaton: Automaton) -> dict[int, int]:
    """By total, the dealer's last state. A bust counts only if it pays otherwise than the rest."""
    dealer, payouts = automaton.dealer, automaton.payouts
    return {
        hand.value.total: state
        for state, hand in enumerate(dealer.examples)
        if not (dealer.draws[state] or hand.is_blackjack)
        and (not hand.is_bust or (payouts[:, state] != payouts[:, dealer.bust]).any())
    }


def endings_for(automaton: Automaton) -> tuple[Endings, ...]:
    """By upcard."""
    dealer, finals = automaton.dealer, final_states(automaton)
    totals = tuple(
        None if draws else hand.value.total
        for hand, draws in zip(dealer.examples, dealer.draws, strict=True)
    )

    def draws_from(state: int) -> Iterator[tuple[int, int]]:
        for rank, larger in enumerate(dealer.after[state].tolist()):
            if larger != dealer.blackjack and totals[larger] in (None, *finals):
                yield rank, larger

    return _endings(tuple((*draws_from(state),) for state in range(len(totals))), totals)


@lru_cache  # most rules have the same dealer
def _endings(draws: Draws, totals: tuple[int | None, ...]) -> tuple[Endings, ...]:
    """`totals` has None for a state that draws on."""

    def endings(upcard: int) -> Endings:
        states: dict[Multiset, int] = {(): upcard}
        drawing, ended = Counter[Multiset]({(): 1}), Counter[tuple[int, Multiset]]()
        while drawing:
            earlier, drawing = drawing, Counter()
            for multiset, orders in earlier.items():
                for rank, state in draws[states[multiset]]:
                    larger = tuple(sorted((*multiset, rank)))
                    states[larger] = state
                    if total := totals[state]:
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
