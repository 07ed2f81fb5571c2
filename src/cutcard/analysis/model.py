"""One set of rules as the analyzer's arrays, from its automaton. None depends on the shoe."""

from functools import lru_cache

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    MOVES,
    ORIGINS,
    SINGLE,
    SPLIT,
    SURRENDER,
    automaton_for,
)
from cutcard.analysis.backend import NO_RANK
from cutcard.analysis.dealer_endings import endings_for
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.payoffs import payoffs_for, showdowns_for
from cutcard.analysis.ranks import ACES, RANKS, TENS, Floats
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules

HOLE_RANK = [{ACES: TENS, TENS: ACES}.get(upcard, NO_RANK) for upcard in range(RANKS)]


class Model:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.peeks = rules, rules.hole_card is HoleCard.PEEK
        self.automaton = automaton = automaton_for(rules)
        self.graph, self.endings = all_hands().graph, endings_for(automaton)
        self.states = automaton.states[:, SINGLE]  # [origin, hand]
        self.unsplit_legal = automaton.legal & (np.arange(len(MOVES)) != SPLIT)
        # By origin. A split's hands lose no bet under OBO, as the split loses one for them all.
        self.showdowns = [showdowns_for(automaton, origin) for origin in ORIGINS]
        self.payoffs = [payoffs_for(automaton, rules, origin, 1) for origin in ORIGINS]
        self.split_payoffs = [payoffs_for(automaton, rules, origin, 0) for origin in ORIGINS]
        # The hands that can be held from that origin, and may not move as they could if dealt.
        _, moves = np.unique(automaton.legal, axis=1, return_inverse=True)
        self.with_other_moves = [
            np.flatnonzero((moves[own] != moves[self.states[DEALT]]) & (own != automaton.busts[0]))
            for own in self.states
        ]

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


model_for = lru_cache(maxsize=64)(Model)
