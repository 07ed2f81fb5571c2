"""One set of rules as arrays, all made by asking the engine. Nothing here depends on the shoe."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from cutcard.analysis.dealer_endings import dealer_for
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.loops import NO_RANK
from cutcard.analysis.payoffs import (
    BLACKJACK,
    BUST,
    busts_told_apart,
    net,
    net_against_blackjack,
    payoffs_for,
)
from cutcard.analysis.ranks import ACES, CARD_OF, RANKS, TENS, Bools
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.honouring import Honoured
from cutcard.engine.legality import why_not_play
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules

# The first three are numbered as in the kernels. A tie goes to the earlier move.
MOVES = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
SPLIT, SURRENDER = MOVES.index(Action.SPLIT), MOVES.index(Action.SURRENDER)
HOLE_RANK = [{ACES: TENS, TENS: ACES}.get(upcard, NO_RANK) for upcard in range(RANKS)]
ANALYZED = Honoured(
    "analyzer",
    "decks hits_soft_17 blackjack_pays doubling double_after_split max_hands resplit_aces "
    "hit_split_aces surrender hole_card insurance charlie max_cards twenty_one_wins ties_lose "
    "penetration play_out",  # these two change no value from a given shoe
)


class Model:
    def __init__(self, rules: Rules) -> None:
        ANALYZED.check(rules)
        self.rules, self.hands = rules, all_hands(rules)
        dealer = dealer_for(rules, busts_told_apart(self.hands, rules))
        self.graph, self.endings = self.hands.graph, dealer.endings
        self.payoffs = payoffs_for(rules, self.hands, dealer, split=False)
        self.split_payoffs = payoffs_for(rules, self.hands, dealer, split=True)
        self.peeks = rules.hole_card is HoleCard.PEEK
        self.openings = self.graph.after[:RANKS]  # [first card, second card]: the hand's number

        # [move, upcard, first card, second card]
        self.legal, self.legal_after_split = self._legal(hands=1), self._legal(hands=2)
        surrendered = Hand(BUST.cards[:2], surrendered=True)
        self.surrender = net(surrendered, BUST, rules)
        self.surrender_against_blackjack = net_against_blackjack(surrendered, rules)
        # What the peek takes from each opening hand, when it finds a blackjack.
        self.peeked = np.zeros((RANKS, RANKS))
        for first, second in product(range(RANKS), repeat=2) if self.peeks else ():
            self.peeked[first, second] = net(
                Hand((CARD_OF[first], CARD_OF[second])), BLACKJACK, rules
            )

    def legal_moves(self, hand: Hand, upcard: int, hands: int) -> list[bool]:
        """In the order of MOVES. A finished hand is taken to stand."""
        hand = replace(hand, from_split=hands > 1)
        refusals = (why_not_play(move, hand, CARD_OF[upcard], self.rules, hands) for move in MOVES)
        return [move is Action.STAND or not why for move, why in zip(MOVES, refusals, strict=True)]

    def _legal(self, hands: int) -> Bools:
        openings = [Hand(cards) for cards in product(CARD_OF, repeat=2)]
        legal = [[self.legal_moves(hand, up, hands) for hand in openings] for up in range(RANKS)]
        return np.array(legal).transpose(2, 0, 1).reshape(len(MOVES), RANKS, RANKS, RANKS)


model_for = lru_cache(maxsize=64)(Model)
