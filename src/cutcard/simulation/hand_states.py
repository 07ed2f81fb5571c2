"""The automaton's states as the kernel goes through them: by a card's code, suits and all."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import SPLIT, SUITED_CARDS, UNIT
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import SUIT_OF, SUITS, Floats, Ints, rank_of
from cutcard.analysis.suits import suited_cards
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.play import after_move
from cutcard.kernels.vectors import ROW
from cutcard.simulation.card_kinds import KINDS, code_of


class HandStates(NamedTuple):
    """State c is the one card of code c. The automaton's come next, and then any suited ones."""

    suited: list[Card]  # the cards whose suits count
    plain: Ints  # [state]: the automaton's, which has the same moves
    examples: list[Hand]
    after: NDArray[np.uint16]  # [state, code]
    moved: NDArray[np.uint16]  # [state, move]
    split_off: NDArray[np.uint16]
    payouts: Floats  # [state, the automaton's state of the dealer]


def hand_states(model: Model) -> HandStates:
    automaton = model.automaton
    suited = suited_cards(model).cards if automaton.suited else []
    width = ROW * SUITS if suited else ROW
    cards = {code_of(card, suited): card for card in (*KINDS, *suited)}
    ranks = np.array([rank_of(cards.get(code, KINDS[0])) for code in range(max(cards) + 1)])
    plain, first = [*ranks, *range(len(automaton.examples))], len(ranks)
    with_suits = _WithSuits(model, plain)

    after = np.zeros((len(plain), width), np.uint16)
    after[:, :first] = first + automaton.after[np.ix_(plain, ranks)]
    moved = (first + automaton.moved[plain]).astype(np.uint16)
    split_off, payouts = (
        (first + automaton.split_off[plain]).astype(np.uint16),
        automaton.payouts[plain],
    )
    examples = [automaton.examples[state] for state in plain]
    for hand, state in with_suits.states.items():
        examples[state] = hand
        # A move that changes nothing must keep the suits.
        moved[state, automaton.moved[plain[state]] == plain[state]] = state
        if plain[state] in automaton.suited:
            payouts[state] = automaton.suited[plain[state]][SUIT_OF[hand.cards[0].suit]]
    for (state, card), larger in with_suits.after.items():
        after[state, code_of(card, suited)] = larger
    for state, (kept, other) in with_suits.splits.items():
        moved[state, SPLIT], split_off[state] = kept, other
    return HandStates(suited, np.array(plain), examples, after, moved, split_off, payouts)


class _WithSuits:
    """Gives a state of its own to each hand whose suits may yet count. It extends `plain`."""

    def __init__(self, model: Model, plain: list[int]) -> None:
        self._automaton, self._rules, self._plain = model.automaton, model.rules, plain
        self._cards = suited_cards(model).cards if model.automaton.suited else []
        self.states: dict[Hand, int] = {}
        self.after: dict[tuple[int, Card], int] = {}
        self.splits: dict[int, tuple[int, ...]] = {}
        for card in self._cards:
            self.states[Hand((card,), UNIT)] = code_of(card, self._cards)
        for hand in [*self.states]:
            self._follow(hand)

    def _state(self, hand: Hand, plain: int) -> int:
        if hand not in self.states:
            self.states[hand] = len(self._plain)
            self._plain.append(plain)
            self._follow(hand)
        return self.states[hand]

    def _follow(self, hand: Hand) -> None:
        automaton, state = self._automaton, self.states[hand]
        plain = self._plain[state]
        if automaton.legal[:, plain, SPLIT].any():
            hands = after_move(hand, Action.SPLIT, self._rules)
            firsts = automaton.moved[plain, SPLIT], automaton.split_off[plain]
            self.splits[state] = tuple(map(self._state, hands, firsts))
        for card in self._cards if len(hand.cards) < SUITED_CARDS else ():
            larger, after = hand.take(card), automaton.after[plain, rank_of(card)]
            is_one_suit = len({each.suit for each in larger.cards}) == 1
            if larger.is_pair or (
                is_one_suit and (len(hand.cards) == 1 or after in automaton.suited)
            ):
                # The order of three cards no longer matters.
                cards = larger.cards if len(hand.cards) == 1 else tuple(sorted(larger.cards))
                self.after[state, card] = self._state(replace(larger, cards=cards), after)
