"""The dealer's hand as numbered states, made by asking the engine when it draws."""

from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import ACES, CARD_OF, RANKS, TENS, Bools, Ints
from cutcard.engine.dealer import dealer_draws
from cutcard.engine.hands import Hand, HandValue
from cutcard.engine.rules import Rules


class DealerStates(NamedTuple):
    """State r is the upcard of rank r alone."""

    examples: list[Hand]  # [state]
    draws: Bools  # [state]
    after: Ints  # [state, rank]; a hand that stands stays as it is
    blackjack: int
    bust: int  # the highest


def dealer_states(rules: Rules) -> DealerStates:
    examples = [Hand((card,)) for card in CARD_OF]
    after: list[tuple[int, ...]] = [()] * RANKS
    walked: dict[tuple[HandValue, int], int] = {}
    states: dict[tuple[HandValue, tuple[int, ...]], int] = {}

    def next_states(hand: Hand) -> tuple[int, ...]:
        cards = CARD_OF if dealer_draws(hand, rules) else ()
        return tuple(state_of(hand.take(card)) for card in cards)

    def state_of(hand: Hand) -> int:
        if (key := (hand.value, len(hand.cards))) not in walked:
            onwards = next_states(hand)
            walked[key] = states.setdefault((hand.value, onwards), len(examples))
            if walked[key] == len(examples):
                examples.append(hand)
                after.append(onwards)
        return walked[key]

    for rank in range(RANKS):
        after[rank] = next_states(examples[rank])
    return DealerStates(
        examples,
        draws=np.array([bool(onwards) for onwards in after]),
        after=np.array([onwards or (state,) * RANKS for state, onwards in enumerate(after)]),
        blackjack=after[ACES][TENS],
        bust=max(range(len(examples)), key=lambda state: examples[state].value.total),
    )
