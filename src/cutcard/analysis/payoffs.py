"""What each kind of hand wins, asked of the engine's own settlement.

Values are kept as a floor, which is what a bust would lose, and an amount above it. An unseen
card changes no expectation, so the floor is the same after any draw and busts need no sum.

Under PEEK a dealer blackjack ends the round before any move, so here it counts as zero.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutcard.analysis.dealer_endings import Dealer
from cutcard.analysis.hand_graph import Hands
from cutcard.analysis.ranks import ACES, CARD_OF, TENS, Floats, Ints
from cutcard.engine.hands import Hand
from cutcard.engine.round import Bet, Seat
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome, settle

UNIT = 1000  # cents, at which no payout is rounded
BLACKJACK = Hand((CARD_OF[ACES], CARD_OF[TENS]))
BUST = Hand((CARD_OF[TENS],) * 3)
SINGLE, DOUBLED = range(2)


class Payoffs(NamedTuple):
    """The dealer is taken to bust. Any other ending adds its shift, times its chance."""

    above_floor: Floats  # [kind]
    total_shift: Floats  # [kind, dealer's total]
    blackjack_shift: Floats  # [SINGLE or DOUBLED, kind]
    floor_shift: Floats  # [SINGLE or DOUBLED]: what a dealer blackjack adds to the floor
    order: Ints  # the hands, with those that the same totals matter to side by side


def net(hand: Hand, dealer: Hand, rules: Rules, stake: int = 1, *, bets_lost: int = 1) -> float:
    """In opening bets. `bets_lost` is how many of them a blackjack takes under OBO."""
    seat = Seat(Bet(UNIT * bets_lost), (replace(hand, bet=UNIT * stake),))
    return (settle(seat, dealer, rules).net or 0) / UNIT


def net_against_blackjack(hand: Hand, rules: Rules, stake: int = 1, *, bets_lost: int = 1) -> float:
    if rules.hole_card is HoleCard.PEEK:
        return 0
    return net(hand, BLACKJACK, rules, stake, bets_lost=bets_lost)


def busts_told_apart(hands: Hands, rules: Rules) -> frozenset[int]:
    """The dealer's totals over 21 that the engine pays otherwise than its other busts."""
    plain = [outcome(hand, BUST, rules) for hand in hands.examples]
    busts = (Hand((CARD_OF[TENS], CARD_OF[TENS], card)) for card in CARD_OF[1:6])  # 22 to 26
    return frozenset(
        bust.value.total
        for bust in busts
        if [outcome(hand, bust, rules) for hand in hands.examples] != plain
    )


def payoffs_for(rules: Rules, hands: Hands, dealer: Dealer, *, split: bool) -> Payoffs:
    """With `split`, for each of a split's hands: OBO's one lost bet is then the split's to add."""
    examples = [replace(hand, from_split=split) for hand in hands.examples]
    against_bust = np.array([net(hand, BUST, rules) for hand in examples])
    above_floor = against_bust + 1
    total_shift = np.zeros((len(examples), max(dealer.examples) + 1))
    for total, house in dealer.examples.items():
        total_shift[:, total] = [net(hand, house, rules) for hand in examples] - against_bust

    stakes = np.array([1, 2])
    against_blackjack = np.array(
        [
            [
                net_against_blackjack(hand, rules, stake, bets_lost=0 if split else 1)
                for hand in (*examples, BUST)
            ]
            for stake in (1, 2)
        ],
        float,
    )
    floor = against_blackjack[:, -1]
    blackjack_shift = against_blackjack[:, :-1] - floor[:, None] - np.outer(stakes, above_floor)
    order = np.argsort((total_shift != 0).sum(axis=1)[hands.graph.kind], kind="stable")
    return Payoffs(above_floor, total_shift, blackjack_shift, floor + stakes, order)
