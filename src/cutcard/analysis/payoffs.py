"""The automaton's payouts, laid out by hand for the analyzer's kernels.

Values are kept as a floor, which is what a bust would lose, and an amount above it. An unseen
card changes no expectation, so the floor is the same after any draw and busts need no sum.

Under PEEK a dealer blackjack ends the round before any move, so here it counts as zero.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from cutcard.analysis.automaton import DOUBLED, SINGLE, SURRENDER, Automaton
from cutcard.analysis.dealer_endings import final_states
from cutcard.analysis.ranks import Floats, Ints
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.wagers import INSURANCE_PAYS

SURRENDERED = 2  # a way for a hand to end, beside SINGLE and DOUBLED

Chance = TypeVar("Chance", float, Floats)


class Showdown(NamedTuple):
    """What the dealer's total pays. The dealer is taken to bust, and another total adds a shift."""

    states: Ints  # [hand]
    above_floor: Floats  # [state]
    total_shift: Floats  # [state, dealer's total]
    times: Floats  # [SINGLE or DOUBLED, hand]: how many times over that is paid
    order: Ints  # the hands that it pays, with those that the same totals matter to side by side


class Payoffs(NamedTuple):
    """All that does not turn on the dealer's total."""

    floor: Floats  # [SINGLE or DOUBLED]
    floor_shift: Floats  # the same: what a dealer blackjack adds to it
    blackjack_shift: Floats  # [SINGLE, DOUBLED or SURRENDERED, hand]
    surrender: Floats  # [hand], above the floor


def showdowns_for(automaton: Automaton, origin: int) -> list[Showdown]:
    """A doubled hand is usually paid twice a single one's payout, and shares its sums."""
    payouts, finals = automaton.payouts, final_states(automaton)
    against_bust = payouts[:, automaton.dealer.bust]
    total_shift = np.zeros((len(payouts), max(finals) + 1))
    total_shift[:, [*finals]] = payouts[:, [*finals.values()]] - against_bust[:, None]

    def showdown(states: Ints, times: Floats) -> Showdown:
        order = np.argsort((total_shift != 0).sum(axis=1)[states], kind="stable")
        paid = order[times.sum(axis=0)[order] > 0]
        return Showdown(states, against_bust + automaton.stakes, total_shift, times, paid)

    single, doubled = automaton.states[origin]
    differs = np.abs(payouts[doubled] - 2 * payouts[single]).sum(axis=1) > 0
    is_apart = differs & (doubled != automaton.busts[DOUBLED])
    ones = np.ones(len(single))
    showdowns = [showdown(single, np.array([ones, 2 * ~is_apart]))]
    return showdowns + [showdown(doubled, np.array([0 * ones, is_apart]))] * bool(is_apart.any())


def payoffs_for(automaton: Automaton, rules: Rules, origin: int, bets_lost: int) -> Payoffs:
    """`bets_lost` is how many opening bets a dealer blackjack takes under OBO."""
    against_bust = automaton.payouts[:, automaton.dealer.bust]
    against_blackjack = automaton.payouts[:, automaton.dealer.blackjack]
    if rules.hole_card is HoleCard.PEEK:
        against_blackjack = 0 * against_blackjack
    elif rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY:
        against_blackjack = np.maximum(against_blackjack, -bets_lost)
    shift, busts = against_blackjack - against_bust, [*automaton.busts]
    single, doubled = automaton.states[origin]
    surrendered = automaton.moved[single, SURRENDER]
    floor, floor_shift = against_bust[busts], shift[busts]
    above = shift[[single, doubled, surrendered]] - floor_shift[[SINGLE, DOUBLED, SINGLE], None]
    return Payoffs(floor, floor_shift, above, against_bust[surrendered] - floor[SINGLE])


def insurance_value(blackjack_chance: Chance) -> Chance:
    """What insuring is worth, in opening bets. It stakes half of one."""
    return (blackjack_chance * (INSURANCE_PAYS + 1) - 1) / 2
