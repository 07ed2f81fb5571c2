"""Whether a hand, an upcard and a shoe are a situation that has a value."""

from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import (
    CARD_OF,
    RANK_NAMES,
    RANKS,
    SUIT_OF,
    TENS,
    Ints,
    counted,
    full_shoe_by_suit,
)
from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.cards import TEN, Card, Suit
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.text.cards import Cards, parse_cards, parse_together, spell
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
    rules: Rules, shoe: Ints, cards: Cards | Hand, upcard: Cards | Hand, hands: int = 1,
    doubled: bool = False, free: bool = False,
) -> Situation:  # fmt: skip
    """The shoe is by [rank, suit]."""
    if isinstance(cards, Hand):
        doubled, free = doubled or (cards.doubled and rules.rescue), free or cards.is_free
        hands = 2 if cards.from_split and hands == 1 else hands
        cards = cards.cards
    if isinstance(upcard, Hand):  # a view's dealer
        upcard = upcard.cards
    held, upcards = _dealt(rules, shoe, cards_for(cards, free or hands != 1) or cards, upcard)
    if len(upcards) != 1:
        raise CutcardError(f"The dealer shows one card, not {len(upcards)}.")
    if len(held) < 2:
        raise CutcardError("A hand has at least two cards. Write it like 'T 6'.")
    if (value := Hand(held).value).total > 21:
        raise CutcardError(f"{spell(held)} is bust at {value.total}, so it has no move.")
    _check_stakes(rules, held, doubled, free)
    hands = 2 if free and hands == 1 else hands
    if (
        isinstance(hands, bool)
        or not isinstance(hands, int | np.integer)
        or not 1 <= hands <= rules.max_hands
    ):
        raise CutcardError(f"A seat has 1 to {rules.max_hands} hands under these rules.")
    needed, left = counted(held + upcards), shoe.sum(axis=1)
    for rank in np.flatnonzero(needed > left):
        raise CutcardError(
            f"Too many of {RANK_NAMES[rank]}: the hand and upcard need {needed[rank]}, "
            f"and the shoe has {left[rank]} left."
        )
    bet, free_bet = DEFAULT_BET * (bool(doubled) + (not free)), DEFAULT_BET * bool(free)
    hand = Hand(held, bet, bool(hands > 1), bool(doubled), free_bet=free_bet)
    return Situation(hand, upcards[0], int(hands))


def _dealt(rules: Rules, shoe: Ints, cards: Cards, upcard: Cards) -> list[tuple[Card, ...]]:
    """Where suits matter, they must be ones that the shoe still holds."""
    if not rules.bonuses:
        return [parse_cards(cards, rules), parse_cards(upcard, rules)]
    missing = np.maximum(full_shoe_by_suit(rules) - shoe, 0)[:TENS]
    gone = {
        Card(CARD_OF[rank].rank, suit): int(missing[rank, SUIT_OF[suit]])
        for rank, suit in product(range(TENS), Suit)
    }
    return parse_together([cards, upcard], rules, gone)


def _check_stakes(rules: Rules, cards: tuple[Card, ...], doubled: bool, free: bool) -> None:
    if doubled and not rules.rescue:
        raise CutcardError("A doubled hand has a move only where it can be rescued. Add RESCUE.")
    if doubled and len(cards) < 3:
        raise CutcardError("Give a doubled hand with the card that it took, as in '5 6 4'.")
    if free and not rules.free_bets:
        raise CutcardError("Only a game with free splits has free hands. Add FREE.")
    if free and all(card.points == TEN for card in cards):
        raise CutcardError("Tens are never split free, so no free hand holds only those.")
