"""The automaton's payouts, laid out by hand for the analyzer's kernels.

Values are kept as a floor, which is what a bust would lose, and an amount above it. An unseen
card changes no expectation, so the floor is the same after any draw and busts need no sum.

Under PEEK a dealer blackjack ends the round before any move, so here it counts as zero.
"""

from typing import Annotated, NamedTuple, TypeVar

import numpy as np

from cutcard.analysis.automaton import DOUBLED, SINGLE, SURRENDER, Automaton
from cutcard.analysis.dealer_draws import Draws
from cutcard.analysis.ranks import RANKS, Bytes, Floats
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.wagers import INSURANCE_PAYS

SURRENDERED = 2  # a way for a hand to end, beside SINGLE and DOUBLED

Chance = TypeVar("Chance", float, Floats)


class Showdown(NamedTuple):
    """What the dealer's total pays. The dealer is taken to bust, and another ending adds a shift.

    Hands are of one kind if their shifts are the same. Those of kind 0 have none.
    """

    above_floor: Annotated[Floats, "origin, stake, hand"]  # against a bust
    kinds: Annotated[Bytes, "origin, stake, hand"]
    # A doubled hand usually has twice a single one's shifts, and then has no kind of its own.
    doubling: Annotated[Floats, "origin, hand"]
    last_card: Annotated[Floats, "kind, dealer's state, rank or none"]  # the shift, if that ends it
    last_ranks: Annotated[Bytes, "kind, dealer's state, first or end"]  # outside which it is 0
    drawn_already: Annotated[Floats, "kind, draw"]  # the same for a draw's own cards, in all orders


class Payoffs(NamedTuple):
    """All that does not turn on the dealer's total."""

    floor: Floats  # [stake]
    floor_shift: Floats  # the same: what a dealer blackjack adds to it
    blackjack_shift: Annotated[Floats, "origin, stake or SURRENDERED, hand"]
    surrender: Annotated[Floats, "origin, hand"]  # above the floor


def showdown_for(automaton: Automaton, draws: Draws) -> Showdown:
    payouts, dealer, states = automaton.payouts, automaton.dealer, automaton.states
    against_bust = payouts[:, dealer.bust]
    is_final = ~dealer.draws & (np.arange(len(dealer.draws)) != dealer.blackjack)
    by_state = (payouts - against_bust[:, None]) * is_final
    is_twice = (by_state[:, None] * 2 == by_state).all(axis=2)[
        states[:, SINGLE], states[:, DOUBLED]
    ]
    own = states.copy()
    own[:, DOUBLED][is_twice] = automaton.busts[DOUBLED]
    numbers = {(0.0,) * len(is_final): 0}
    kinds = np.zeros(len(by_state), np.uint8)
    for state in np.flatnonzero(np.bincount(own.ravel())):
        kinds[state] = numbers.setdefault(tuple(by_state[state].tolist()), len(numbers))
    last_card = np.zeros((len(numbers), len(is_final), RANKS + 1))
    last_card[..., :RANKS] = np.array([*numbers])[:, dealer.after]
    drawn_already = (last_card[:, draws.state] * draws.copies).sum(axis=2) * draws.orders
    shifted, ranks = last_card != 0, np.arange(RANKS + 1)
    last_ranks = np.stack([shifted.argmax(axis=2), (shifted * (ranks + 1)).max(axis=2)], axis=2)
    above_floor = (against_bust + automaton.stakes)[states]
    return Showdown(
        above_floor,
        kinds[own],
        2.0 * is_twice,
        last_card,
        last_ranks.astype(np.uint8),
        np.ascontiguousarray(drawn_already),
    )


def payoffs_for(automaton: Automaton, rules: Rules, bets_lost: int) -> Payoffs:
    """`bets_lost` is how many opening bets a dealer blackjack takes under OBO."""
    against_bust = automaton.payouts[:, automaton.dealer.bust]
    against_blackjack = automaton.payouts[:, automaton.dealer.blackjack]
    if rules.hole_card is HoleCard.PEEK:
        against_blackjack = 0 * against_blackjack
    elif rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY:
        against_blackjack = np.maximum(against_blackjack, -bets_lost)
    shift, busts = against_blackjack - against_bust, [*automaton.busts]
    surrendered = automaton.moved[automaton.states[:, SINGLE], SURRENDER]
    endings = np.concatenate([automaton.states, surrendered[:, None]], axis=1)
    floor, floor_shift = against_bust[busts], shift[busts]
    above = shift[endings] - floor_shift[[SINGLE, DOUBLED, SINGLE], None]
    return Payoffs(floor, floor_shift, above, against_bust[surrendered] - floor[SINGLE])


def insurance_value(blackjack_chance: Chance) -> Chance:
    """What insuring is worth, in opening bets. It stakes half of one."""
    return (blackjack_chance * (INSURANCE_PAYS + 1) - 1) / 2
