"""The automaton's payouts, laid out by hand for the analyzer's kernels.

Values are kept as a floor, which is what a bust would lose, and an amount above it. An unseen
card changes no expectation, so the floor is the same after any draw and busts need no sum.

Under PEEK a dealer blackjack ends the round before any move, so here it counts as zero.
"""

from typing import Annotated, NamedTuple, TypeVar

import numpy as np

from cutcard.analysis.automaton import FREE_SPLIT, SINGLE, SURRENDER, Automaton
from cutcard.analysis.dealer_draws import Draws
from cutcard.analysis.ranks import RANKS, Bytes, Floats
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.wagers import INSURANCE_PAYS

Chance = TypeVar("Chance", float, Floats)


class Showdown(NamedTuple):
    """What the dealer's total pays. The dealer is taken to bust, and another ending adds a shift.

    Hands are of one kind if their shifts are the same. Those of kind 0 have none.
    """

    above_floor: Annotated[Floats, "origin, stake, hand"]  # against a bust
    kinds: Annotated[Bytes, "origin, stake, hand"]
    # A doubled hand usually has twice a single one's shifts, and then has no kind of its own.
    doubling: Annotated[Floats, "origin, stake, hand"]
    last_card: Annotated[Floats, "kind, dealer's state, rank or none"]  # the shift, if that ends it
    last_ranks: Annotated[Bytes, "kind, dealer's state, first or end"]  # outside which it is 0
    drawn_already: Annotated[Floats, "kind, draw"]  # the same for a draw's own cards, in all orders


class Payoffs(NamedTuple):
    """All that does not turn on the dealer's total."""

    floor: Annotated[Floats, "origin, stake"]
    floor_shift: Annotated[Floats, "origin, stake"]  # what a dealer blackjack adds to it
    blackjack_shift: Annotated[Floats, "origin, stake, hand"]
    surrender: Annotated[Floats, "origin, stake, hand"]  # above the floor; a rescue, if doubled
    surrender_shift: Annotated[Floats, "origin, stake, hand"]


def showdown_for(automaton: Automaton, draws: Draws) -> Showdown:
    payouts, dealer, states = automaton.payouts, automaton.dealer, automaton.states
    against_bust = payouts[:, dealer.bust]
    is_final = ~dealer.draws & (np.arange(len(dealer.draws)) != dealer.blackjack)
    by_state = (payouts - against_bust[:, None]) * is_final
    rows, row_of = np.unique(by_state, axis=0, return_inverse=True)
    is_twice = (rows[:, None] * 2 == rows).all(axis=2)[row_of[states[:, :1]], row_of[states]]
    is_twice[:, SINGLE] = False
    own = np.where(is_twice, automaton.busts[..., None], states)
    numbers = {(0.0,) * len(is_final): 0}
    kinds = np.zeros(len(by_state), np.uint8)
    for state in np.flatnonzero(np.bincount(own.ravel())):
        kinds[state] = numbers.setdefault(tuple(by_state[state].tolist()), len(numbers))
    last_card = np.zeros((len(numbers), len(is_final), RANKS + 1))
    last_card[..., :RANKS] = np.array([*numbers])[:, dealer.after]
    drawn_already = (last_card[:, draws.state] * draws.copies).sum(axis=2) * draws.orders
    shifted, ranks = last_card != 0, np.arange(RANKS + 1)
    last_ranks = np.stack([shifted.argmax(axis=2), (shifted * (ranks + 1)).max(axis=2)], axis=2)
    above_floor = against_bust[states] - against_bust[automaton.busts][..., None]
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
    origins = np.arange(len(automaton.states))[:, None, None]
    shifts = np.tile(against_blackjack, (len(origins), 1))  # [origin, state]
    if rules.hole_card is HoleCard.PEEK:
        shifts[:] = 0
    elif rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY:
        shifts = np.maximum(shifts, -bets_lost)
        shifts[FREE_SPLIT:] = shifts[FREE_SPLIT:].clip(0)  # another hand holds the opening bet
    shifts -= against_bust
    states, busts = automaton.states, automaton.busts[..., None]
    floor, floor_shift = against_bust[busts], shifts[origins, busts]
    surrendered = automaton.moved[:, SURRENDER][states]
    return Payoffs(
        floor[..., 0],
        floor_shift[..., 0],
        shifts[origins, states] - floor_shift,
        against_bust[surrendered] - floor,
        shifts[origins, surrendered] - floor_shift,
    )


def insurance_value(blackjack_chance: Chance) -> Chance:
    """What insuring is worth, in opening bets. It stakes half of one."""
    return (blackjack_chance * (INSURANCE_PAYS + 1) - 1) / 2
