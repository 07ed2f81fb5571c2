"""Whether a hand, an upcard and a shoe are a situation that has a value."""

from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import RANK_NAMES, RANKS, Ints, counted
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.text.cards import Cards, parse_cards, spell
from cutcard.text.totals import cards_for

# With aces as 1: the most that a player's hand can hold, and the dealer's before its last card.
MOST_PLAYER_POINTS, MOST_DEALER_POINTS = 30, 16


class Situation(NamedTuple):
    hand: Hand
    upcard: Card
    hands: int


def could_run_out(shoe: Ints, most_hands: int) -> bool:
    hands = max(min(most_hands, int(shoe.max())), 1)
    return int(shoe @ np.arange(1, RANKS + 1)) <= hands * MOST_PLAYER_POINTS + MOST_DEALER_POINTS


def check_long_enough(shoe: Ints) -> None:
    if could_run_out(shoe, most_hands=1):
        raise CutcardError(
            f"With only {shoe.sum()} cards left, the shoe could run out before a hand is finished. "
            "Remove fewer cards."
        )


def parse_situation(
    rules: Rules, shoe: Ints, cards: Cards | Hand, upcard: Cards | Hand, hands: int
) -> Situation:
    if isinstance(cards, Hand):
        hands = 2 if cards.from_split and hands == 1 else hands
        cards = cards.cards
    if isinstance(upcard, Hand):  # a view's dealer
        upcard = upcard.cards
    hand, upcards = (
        Hand(parse_cards(cards_for(cards) or cards, rules)),
        parse_cards(upcard, rules),
    )
    if len(upcards) != 1:
        raise CutcardError(f"The dealer shows one card, not {len(upcards)}.")
    if len(hand.cards) < 2:
        raise CutcardError("A hand has at least two cards. Write it like 'T 6'.")
    if hand.is_bust:
        raise CutcardError(f"{spell(hand.cards)} is bust at {hand.value.total}, so it has no move.")
    if (
        isinstance(hands, bool)
        or not isinstance(hands, int | np.integer)
        or not 1 <= hands <= rules.max_hands
    ):
        raise CutcardError(f"A seat has 1 to {rules.max_hands} hands under these rules.")
    needed = counted(hand.cards + upcards)
    for rank in np.flatnonzero(needed > shoe):
        raise CutcardError(
            f"Too many of {RANK_NAMES[rank]}: the hand and upcard need {needed[rank]}, "
            f"and the shoe has {shoe[rank]} left."
        )
    return Situation(hand, upcards[0], int(hands))
