"""Hands as numbered states, linked by "take a card", made by walking the engine."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import CARD_OF
from cutcard.engine.cards import Card, Rank, Suit
from cutcard.engine.dealer import dealer_draws
from cutcard.engine.hands import Hand
from cutcard.engine.legality import is_finished
from cutcard.engine.rules import Rules

# A kind of card is its rank, but for red sevens, which one count tells from black.
KINDS = (*CARD_OF, Card(Rank.SEVEN, Suit.HEARTS))
ROW = 16  # a table's row has room for every kind, at a width that indexes by a shift
FIRST_SPLIT_STATE, SURRENDERED = len(KINDS), 2 * len(KINDS)

Automaton = tuple[list[Hand], NDArray[np.uint16]]  # an example of each state; [state, kind]


def player_states(rules: Rules) -> Automaton:
    """State k is one card of kind k; then come the same from a split, and a surrendered hand."""
    firsts = [Hand((card,), from_split=split) for split in (False, True) for card in KINDS]
    counted_to = max(rules.charlie or 3, rules.max_cards or 3)

    def identity(hand: Hand) -> Hashable:
        if hand.is_bust:
            return "bust"
        opening = (hand.is_pair, hand.from_split, hand.is_split_ace) if len(hand.cards) == 2 else ()
        return hand.value, min(len(hand.cards), counted_to), opening

    surrendered = Hand(CARD_OF[-2:], surrendered=True)
    return _walk([*firsts, surrendered], identity, lambda hand: not is_finished(hand, rules))


def dealer_states(rules: Rules) -> Automaton:
    counted_to = rules.max_cards or 2

    def identity(hand: Hand) -> Hashable:
        return hand.value if hand.is_bust else (hand.value, min(len(hand.cards), counted_to))

    return _walk(
        [Hand((card,)) for card in KINDS], identity, lambda hand: dealer_draws(hand, rules)
    )


def _walk(
    hands: list[Hand], identity: Callable[[Hand], Hashable], goes_on: Callable[[Hand], bool]
) -> Automaton:
    states: dict[Hashable, int] = {}
    after = []
    for state, hand in enumerate(hands):  # which grows on the way
        after.append([state] * ROW)
        for kind, card in enumerate(KINDS if goes_on(hand) else ()):
            larger = hand.take(card)
            if len(larger.cards) > 2:  # past two cards, how a hand began no longer matters
                larger = replace(larger, from_split=False)
            after[-1][kind] = states.setdefault(identity(larger), len(hands))
            if after[-1][kind] == len(hands):
                hands.append(larger)
    return hands, np.array(after, np.uint16)
