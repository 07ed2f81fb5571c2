"""A player's hand as numbered states, made by walking the engine once for a set of rules.

The analyzer, the simulator and the charts all read it. Two hands share a state only if they have
the same moves and payouts, and every card takes them to the same state.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from cutcard.analysis.dealer_states import DealerStates, dealer_states
from cutcard.analysis.hand_graph import BEST_TOTAL, NO_HAND, all_hands
from cutcard.analysis.ranks import CARD_OF, RANKS, TENS, Bools, Floats, Ints, in_suit, rank_of
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card, Suit
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_actions, legal_plays
from cutcard.engine.play import after_move
from cutcard.engine.round import Bet, Round, Seat, Turn
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import payout
from cutcard.engine.shoe import Shoe
from cutcard.strategy.cell_codes import MOST_CARDS_COUNTED
from cutcard.strategy.chart_rows import counts_cards

MOVES = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))  # a tie goes to the earlier move
DEALT, FROM_SPLIT, SPLIT_ACE, FREE_SPLIT, FREE_ACE = range(5)  # a hand's origins
SINGLE, DOUBLED, DOUBLED_FREE = range(3)  # its stakes
UNIT = 1000  # cents, at which no payout is rounded
SUITED_CARDS = 3  # the one size of hand whose suits are asked about


class Automaton(NamedTuple):
    """The first states are single cards, by rank: dealt, from a split, and from a free split.

    Only a game with free bets has those last, the free origins, and the third stake.
    """

    examples: list[Hand]  # [state], of mixed suits
    legal: Bools  # [upcard, state, move]. A finished hand is taken to stand
    offers: list[tuple[tuple[Action, ...], ...]]  # [state][upcard]: the answers before the peek
    moved: Ints  # [state, move]: the state before any card that the move takes
    split_off: Ints  # [state]: the other hand that a split makes
    after: Ints  # [state, rank]: the state with that card too
    payouts: Floats  # [state, dealer's state], in opening bets
    suited: dict[int, Floats]  # by state, [suit, dealer's state]: for hands that one suit pays more
    states: Ints  # [origin, stake, hand]. One that is never held counts as bust
    busts: Ints  # [origin, stake]
    doubles_to: Ints  # [origin, hand]: the stake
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
    split_off: int = 0
    suited: tuple[tuple[int, ...], ...] = ()  # the payouts by suit, if they differ


def origin_of(hand: Hand) -> int:
    if not hand.from_split:
        return DEALT
    if hand.is_free:
        return FREE_ACE if hand.is_split_ace else FREE_SPLIT
    return SPLIT_ACE if hand.is_split_ace else FROM_SPLIT


@lru_cache(maxsize=64)
def automaton_for(rules: Rules, by_size: bool = False) -> Automaton:
    """`by_size` keeps hands of different sizes apart, for a chart that plays them differently."""
    walk = _Walk(rules, by_size or counts_cards(rules))
    states, busts = walk.states, np.array(walk.busts)
    held = busts[..., None].repeat(len(all_hands().cards), axis=2)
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
        split_off=np.array([each.split_off for each in states]),
        after=np.array([each.after or (number,) * RANKS for number, each in enumerate(states)]),
        payouts=np.array([each.answers.payouts for each in states]) / UNIT,
        suited={n: np.array(each.suited) / UNIT for n, each in enumerate(states) if each.suited},
        states=held,
        busts=busts,
        doubles_to=walk.doubles_to,
        dealer=walk.dealer,
    )


class _Walk:
    """Visits every set of cards that a hand can hold, with each origin and each stake."""

    def __init__(self, rules: Rules, by_size: bool) -> None:
        self._rules, self._by_size, self.dealer = rules, by_size, dealer_states(rules)
        self._cards, self._larger = all_hands().cards, all_hands().graph.after.tolist()
        self._numbers: dict[Hashable, int] = {}
        self._answers: dict[Hashable, Answers] = {}
        self.held: dict[tuple[int, int, int], int] = {}  # by origin, stake and hand
        # A pair leads back to one card from a split, so those states are numbered beforehand.
        firsts = [
            Hand((card,), UNIT, from_split) for from_split in (False, True) for card in CARD_OF
        ]
        firsts += [Hand((card,), 0, True, free_bet=UNIT) for card in CARD_OF if rules.free_bets]
        self._first_states = {hand: state for state, hand in enumerate(firsts)}
        self.states = [HandState(hand, self._ask(hand)) for hand in firsts]
        origins = range(1 + max(map(origin_of, firsts)))
        stakes, tens = (
            range(1 + (DOUBLED_FREE if rules.free_bets else DOUBLED)),
            (CARD_OF[TENS],) * 3,
        )
        self.busts = [
            [self._state(example_hand(o, stake, tens)) for stake in stakes] for o in origins
        ]
        self.doubles_to = np.full((len(origins), len(self._cards)), DOUBLED)
        for state, hand in enumerate(firsts):
            origin, rank = origin_of(hand), state % RANKS
            self.held[origin, SINGLE, rank] = state
            after = self._with_a_card(origin, SINGLE, rank)
            self.states[state] = self.states[state]._replace(after=after)

    def _with_a_card(self, origin: int, stake: int, number: int) -> tuple[int, ...]:
        states = [self.busts[origin][stake]] * RANKS
        for rank, larger in enumerate(self._larger[number]):
            if larger == NO_HAND:
                break
            states[rank] = self.held.get((origin, stake, larger)) or self._visit(
                origin, stake, larger
            )
        return tuple(states)

    def _visit(self, origin: int, stake: int, number: int) -> int:
        hand = example_hand(origin, stake, self._cards[number])
        answers = self._ask(hand)
        moves, moved, split_off = _anywhere(answers.plays), [], 0
        if stake != SINGLE and not moves <= {Action.STAND, Action.SURRENDER}:
            raise CutcardError("A hand that takes more cards after a double cannot be valued.")
        if Action.DOUBLE in moves:
            [doubled] = after_move(hand, Action.DOUBLE, self._rules)
            self.doubles_to[origin, number] = to = (
                DOUBLED if doubled.bet > hand.bet else DOUBLED_FREE
            )
            moved.append(
                (Action.DOUBLE, self._state(doubled, self._with_a_card(origin, to, number)))
            )
        if Action.SPLIT in moves:
            kept, split_off = map(self._first_state, after_move(hand, Action.SPLIT, self._rules))
            moved.append((Action.SPLIT, kept))
        if Action.SURRENDER in moves:
            [surrendered] = after_move(hand, Action.SURRENDER, self._rules)
            moved.append((Action.SURRENDER, self._state(surrendered)))
        after = self._with_a_card(origin, stake, number) if Action.HIT in moves else ()
        whole = HandState(
            hand, answers, after, tuple(moved), split_off, self._by_suit(hand, answers)
        )
        state = self.held[origin, stake, number] = self._number(whole)
        return state

    def _first_state(self, hand: Hand) -> int:
        return self._first_states[replace(hand, cards=(CARD_OF[rank_of(hand.cards[0])],))]

    def _state(self, hand: Hand, after: tuple[int, ...] = ()) -> int:
        return self._number(HandState(hand, self._ask(hand), after))

    def _number(self, state: HandState) -> int:
        hand, answers, *rest = state
        # A chart also goes by the total and by a pair, and a split hand may come to split again.
        pair = hand.is_pair and (hand.cards[0].points, hand.from_split)
        counted = self._by_size and not hand.doubled and bool(state.after)
        charted = hand.value, pair, counted and min(len(hand.cards), MOST_CARDS_COUNTED)
        number = self._numbers.setdefault((charted, id(answers), *rest), len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def _by_suit(self, hand: Hand, answers: Answers) -> tuple[tuple[int, ...], ...]:
        if len(hand.cards) != SUITED_CARDS or hand.value.total != BEST_TOTAL:
            return ()
        hands = [replace(hand, cards=in_suit(hand.cards, suit)) for suit in Suit]
        by_suit = tuple(map(self._payouts, hands))
        return () if {*by_suit} == {answers.payouts} else by_suit

    def _payouts(self, hand: Hand) -> tuple[int, ...]:
        return tuple([payout(hand, house, self._rules) for house in self.dealer.examples])

    def _ask(self, hand: Hand) -> Answers:
        """Thousands of hands have over two cards, so each of those gets two questions. Of one
        value and size, those that answer them alike get the other questions together."""
        like: Hashable = hand
        if len(hand.cards) > 2:
            bust = self.dealer.examples[self.dealer.bust]
            sample = self._plays(hand, CARD_OF[TENS]), payout(hand, bust, self._rules)
            staked = hand.bet, hand.free_bet, hand.surrendered
            like = hand.value, len(hand.cards), hand.from_split, staked, sample
        if like not in self._answers:
            answers = Answers(
                tuple([self._plays(hand, upcard) for upcard in CARD_OF]),
                tuple([self._offers(hand, upcard) for upcard in CARD_OF]),
                self._payouts(hand),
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


def example_hand(origin: int, stake: int, cards: tuple[Card, ...]) -> Hand:
    """`cards` are lowest first, which only a split ace may be."""
    is_free = origin >= FREE_SPLIT
    bet = UNIT * ((not is_free) + (stake == DOUBLED))
    free_bet = UNIT * (is_free + (stake == DOUBLED_FREE))
    in_order = cards[::-1] if origin in (FROM_SPLIT, FREE_SPLIT) else cards
    return Hand(in_order, bet, origin != DEALT, stake != SINGLE, free_bet=free_bet)


@cache
def _anywhere(plays: tuple[tuple[Action, ...], ...]) -> frozenset[Action]:
    """The moves that are legal against any upcard."""
    return frozenset(chain(*plays))
