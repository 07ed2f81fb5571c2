"""A player's hand as numbered states, made by walking the engine once for a set of rules.

The analyzer, the simulator and the charts all read it. Two hands share a state only if they have
the same moves and payouts, and every card takes them to the same state.
"""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from cutcard.analysis.dealer_states import DealerStates, dealer_states
from cutcard.analysis.hand_graph import NO_HAND, all_hands
from cutcard.analysis.ranks import ACES, CARD_OF, RANKS, TENS, Bools, Floats, Ints, rank_of
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_actions, legal_plays
from cutcard.engine.play import after_move
from cutcard.engine.round import Bet, Round, Seat, Turn
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import payout
from cutcard.engine.shoe import Shoe

MOVES = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))  # a tie goes to the earlier move
DEALT, FROM_SPLIT, SPLIT_ACE = ORIGINS = range(3)
SINGLE, DOUBLED = range(2)
UNIT = 1000  # cents, at which no payout is rounded


class Automaton(NamedTuple):
    """State r is one dealt card of rank r, and state RANKS + r that card from a split."""

    examples: list[Hand]  # [state]
    legal: Bools  # [upcard, state, move]. A finished hand is taken to stand
    offers: list[tuple[tuple[Action, ...], ...]]  # [state][upcard]: the answers before the peek
    moved: Ints  # [state, move]: the state before any card that the move takes
    after: Ints  # [state, rank]: the state with that card too
    stakes: Floats  # [state], in opening bets
    payouts: Floats  # [state, dealer's state]
    states: Ints  # [origin, SINGLE or DOUBLED, hand]. One that is never held counts as bust
    busts: tuple[int, int]  # SINGLE and DOUBLED
    dealer: DealerStates


class Answers(NamedTuple):
    """All that the engine says of one hand."""

    plays: tuple[tuple[Action, ...], ...]  # by upcard
    offers: tuple[tuple[Action, ...], ...]
    payouts: tuple[int, ...]  # by the dealer's state


class HandState(NamedTuple):
    example: Hand
    answers: Answers
    after: tuple[int, ...] = ()  # by rank, if it may take a card
    moved: tuple[tuple[Action, int], ...] = ()  # for the moves that change it


def origin_of_split(pair: int) -> int:
    return SPLIT_ACE if pair == ACES else FROM_SPLIT


@lru_cache(maxsize=64)
def automaton_for(rules: Rules) -> Automaton:
    walk = _Walk(rules)
    states, held = walk.states, np.empty((len(ORIGINS), 2, len(all_hands().cards)), np.int64)
    held[:] = np.reshape(walk.busts, (2, 1))
    held[*np.transpose([*walk.held])] = [*walk.held.values()]
    legal = [
        [[move is Action.STAND or move in plays for move in MOVES] for plays in each.answers.plays]
        for each in states
    ]
    return Automaton(
        examples=[each.example for each in states],
        legal=np.array(legal).swapaxes(0, 1).copy(),
        offers=[each.answers.offers for each in states],
        moved=np.array([[dict(s.moved).get(m, n) for m in MOVES] for n, s in enumerate(states)]),
        after=np.array([each.after or (number,) * RANKS for number, each in enumerate(states)]),
        stakes=np.array([each.example.bet for each in states]) / UNIT,
        payouts=np.array([each.answers.payouts for each in states]) / UNIT,
        states=held,
        busts=walk.busts,
        dealer=walk.dealer,
    )


class _Walk:
    """Visits every set of cards that a hand can hold: dealt or split, and doubled or not."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.dealer = rules, dealer_states(rules)
        self._cards, self._larger = all_hands().cards, all_hands().graph.after.tolist()
        self._numbers: dict[Hashable, int] = {}
        self._answers: dict[Hashable, Answers] = {}
        self.held: dict[tuple[int, int, int], int] = {}  # by origin, stake and hand
        # A pair leads back to one card from a split, so those states are numbered beforehand.
        firsts = [(DEALT, rank) for rank in range(RANKS)]
        firsts += [(origin_of_split(rank), rank) for rank in range(RANKS)]
        hands = [self._hand(origin, SINGLE, rank) for origin, rank in firsts]
        self.states = [HandState(hand, self._ask(hand)) for hand in hands]
        bust = Hand((CARD_OF[TENS],) * 3, UNIT)
        self.busts = self._state(bust), self._state(after_move(bust, Action.DOUBLE)[0])
        for state, (origin, rank) in enumerate(firsts):
            self.held[origin, SINGLE, rank] = state
            after = self._with_a_card(origin, SINGLE, rank)
            self.states[state] = self.states[state]._replace(after=after)

    def _hand(self, origin: int, stake: int, number: int) -> Hand:
        cards = self._cards[number][:: -1 if origin == FROM_SPLIT else 1]  # a split ace is first
        hand = Hand(cards, UNIT, from_split=origin != DEALT)
        return after_move(hand, Action.DOUBLE)[0] if stake == DOUBLED else hand

    def _with_a_card(self, origin: int, stake: int, number: int) -> tuple[int, ...]:
        states = [self.busts[stake]] * RANKS
        for rank, larger in enumerate(self._larger[number]):
            if larger == NO_HAND:
                break
            states[rank] = self.held.get((origin, stake, larger)) or self._visit(
                origin, stake, larger
            )
        return tuple(states)

    def _visit(self, origin: int, stake: int, number: int) -> int:
        hand = self._hand(origin, stake, number)
        answers = self._ask(hand)
        moves, moved = _anywhere(answers.plays), []
        if moves and stake == DOUBLED:
            raise CutcardError("A hand that plays on after a double cannot be valued.")
        if Action.DOUBLE in moves:
            after = self._with_a_card(origin, DOUBLED, number)
            moved.append((Action.DOUBLE, self._state(after_move(hand, Action.DOUBLE)[0], after)))
        if Action.SPLIT in moves:
            moved.append((Action.SPLIT, RANKS + rank_of(hand.cards[0])))
        if Action.SURRENDER in moves:
            moved.append((Action.SURRENDER, self._state(after_move(hand, Action.SURRENDER)[0])))
        after = self._with_a_card(origin, stake, number) if Action.HIT in moves else ()
        state = self.held[origin, stake, number] = self._state(hand, after, tuple(moved), answers)
        return state

    def _state(
        self,
        hand: Hand,
        after: tuple[int, ...] = (),
        moved: tuple[tuple[Action, int], ...] = (),
        answers: Answers | None = None,
    ) -> int:
        answers = answers or self._ask(hand)
        # A chart also goes by the total and by a pair, and a split hand may come to split again.
        charted = hand.value, hand.is_pair and (hand.cards[0], hand.from_split)
        number = self._numbers.setdefault((charted, id(answers), after, moved), len(self.states))
        if number == len(self.states):
            self.states.append(HandState(hand, answers, after, moved))
        return number

    def _ask(self, hand: Hand) -> Answers:
        """Thousands of hands have over two cards, so each of those gets two questions. Of one
        value and size, those that answer them alike get the other questions together."""
        like: Hashable = hand
        if len(hand.cards) > 2:
            bust = self.dealer.examples[self.dealer.bust]
            sample = self._plays(hand, CARD_OF[TENS]), payout(hand, bust, self._rules)
            like = hand.value, len(hand.cards), hand.from_split, hand.bet, hand.surrendered, sample
        if like not in self._answers:
            answers = Answers(
                tuple([self._plays(hand, upcard) for upcard in CARD_OF]),
                tuple([self._offers(hand, upcard) for upcard in CARD_OF]),
                tuple([payout(hand, house, self._rules) for house in self.dealer.examples]),
            )
            self._answers[like] = self._answers.setdefault(answers, answers)
        return self._answers[like]

    def _plays(self, hand: Hand, upcard: Card) -> tuple[Action, ...]:
        if len(hand.cards) == 1:
            return ()
        return legal_plays(hand, upcard, self._rules, hands=2 if hand.from_split else 1)

    def _offers(self, hand: Hand, upcard: Card) -> tuple[Action, ...]:
        if len(hand.cards) != 2 or hand.from_split or hand.doubled or hand.surrendered:
            return ()
        seat = Seat(Bet(UNIT), (hand,))
        return legal_actions(
            Round(self._rules, Shoe(()), (seat,), Hand((upcard,)), turn=Turn(0, 0))
        )


@cache
def _anywhere(plays: tuple[tuple[Action, ...], ...]) -> frozenset[Action]:
    """The moves that are legal against any upcard."""
    return frozenset(chain(*plays))
