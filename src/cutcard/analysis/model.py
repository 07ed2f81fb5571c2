"""One set of rules as the analyzer's arrays, from its automaton. None depends on the shoe."""

from functools import lru_cache

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    DOUBLED,
    FREE_SPLIT,
    MOVES,
    SINGLE,
    SPLIT,
    SURRENDER,
    Automaton,
    automaton_for,
    origin_of,
)
from cutcard.analysis.dealer_draws import draws_for
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.kernel_tables import Tables
from cutcard.analysis.payoffs import payoffs_for, showdown_for
from cutcard.analysis.ranks import ACES, NO_RANK, RANKS, TENS, Floats
from cutcard.analysis.splits import hands_played
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules

HOLE_RANK = [{ACES: TENS, TENS: ACES}.get(upcard, NO_RANK) for upcard in range(RANKS)]


class Model:
    def __init__(self, rules: Rules, automaton: Automaton) -> None:
        self.rules, self.peeks = rules, rules.hole_card is HoleCard.PEEK
        self.automaton = automaton
        self.graph, self.draws = all_hands().graph, draws_for(automaton.dealer)
        self.states = automaton.states[:, SINGLE]  # [origin, hand]
        self.unsplit_legal = automaton.legal & (np.arange(len(MOVES)) != SPLIT)
        self.tables = Tables(
            all_hands().packed,
            self.draws,
            showdown_for(automaton, self.draws),
            payoffs_for(automaton, rules, bets_lost=1),
            payoffs_for(automaton, rules, bets_lost=0),
            np.packbits(automaton.legal, axis=2, bitorder="little")[..., 0].take(self.states, 1),
            automaton.legal[:, automaton.states[DEALT, DOUBLED], SURRENDER].copy(),
            automaton.doubles_to.astype(np.uint8),
            np.array(HOLE_RANK, np.uint8),
            hands_played(),
        )

        # By [first card, second card].
        self.openings = self.graph.after[:RANKS]  # the hand's number
        self.dealt = self.states[DEALT, self.openings]
        self.from_split = automaton.after[RANKS : 2 * RANKS]
        payouts, dealer = automaton.payouts, automaton.dealer
        self.early_surrender: Floats = payouts[automaton.moved[self.dealt, SURRENDER], dealer.bust]
        # What the peek takes, when it finds a blackjack.
        self.peeked: Floats = payouts[self.dealt, dealer.blackjack] * self.peeks

        # By [move, upcard, first card, second card].
        self.legal = np.moveaxis(automaton.legal[:, self.dealt], -1, 0)
        self.legal_after_split = np.moveaxis(automaton.legal[:, self.from_split], -1, 0)

        # By [upcard, pair].
        self.may_split = self.legal[SPLIT].diagonal(axis1=1, axis2=2).copy()
        self.may_resplit = self.legal_after_split[SPLIT].diagonal(axis1=1, axis2=2).copy()

        self.has_rescue = bool(self.tables.may_rescue.any())
        self.free_origins = range(FREE_SPLIT, len(self.states))
        # By [pair, which of its hands], for a pair that has the player's own stake.
        pairs = self.dealt.diagonal()
        hands = np.column_stack([automaton.moved[pairs, SPLIT], *[automaton.split_off[pairs]] * 2])
        origins = [[origin_of(automaton.examples[state]) for state in each] for each in hands]
        self.split_origins = np.array(origins, np.int64)


@lru_cache(maxsize=64)
def model_for(rules: Rules, by_size: bool = False) -> Model:
    return Model(rules, automaton_for(rules, by_size=True) if by_size else automaton_for(rules))
