"""The first step's hands, which explain themselves."""

from random import Random
from typing import NamedTuple

from cutcard.engine.hands import Hand, Outcome, Qualifier
from cutcard.engine.money import money
from cutcard.engine.rule_values import Doubling
from cutcard.engine.rules import Rules
from cutcard.engine.second_bets import is_free
from cutcard.engine.shoe import Shoe, shuffle
from cutcard.engine.view import view
from cutcard.store.practice import Practice
from cutcard.table.record import RoundRecord
from cutcard.text.cards import parse_cards
from cutcard.text.hand_words import move_label

WELCOME = "Get closer to 21 than the dealer, without going over. Your bet is placed: choose Deal."
FAREWELL = "That is how the game goes. Help has the rest of this table's rules."


class FirstHand(NamedTuple):
    """It has no 10, which a Spanish deck lacks."""

    opening: str  # your first card, the upcard, and your second
    hole: str
    draws: str  # yours
    dealers_draws: str
    words: str


STAND = FirstHand(
    "KS 7D QH", "JC", "", "",
    "Picture cards count 10, so you have 20. You see one of the dealer's cards. Stand ends your "
    "turn.",
)  # fmt: skip
HIT = FirstHand(
    "AH 8C 4S", "KD", "JS 4D", "",
    "An ace counts 11 or 1. While it is 11, the hand is soft, and cannot bust. Hit takes a card.",
)  # fmt: skip
WAIT = FirstHand(
    "KC 6H 5S", "QD", "", "9C",
    "Over 21 is a bust, and loses at once. The dealer must hit up to 17, and with a 6 often busts.",
)  # fmt: skip
DOUBLE = FirstHand(
    "6S 5D 5H", "QC", "9S", "3H",
    "With your first two cards, Double doubles your bet, for exactly one more card.",
)  # fmt: skip
SPLIT = FirstHand(
    "8S 7C 8D", "JH", "KH QS", "", "Split makes a pair into two hands, each with its own bet."
)
INSURANCE = FirstHand(
    "KD AC 9H", "7S", "", "",
    "Insurance is a side bet that the dealer's ace hides a ten. Unless you count cards, it loses.",
)  # fmt: skip
BLACKJACK = FirstHand("AS 9D KH", "8H", "", "", "")


def first_hands(rules: Rules) -> list[FirstHand]:
    has = {
        DOUBLE: rules.doubling is not Doubling.NEVER,
        SPLIT: rules.max_hands > 1,
        INSURANCE: rules.insurance,
    }
    hands = STAND, HIT, WAIT, DOUBLE, SPLIT, INSURANCE, BLACKJACK
    return [hand for hand in hands if has.get(hand, True)]


def stacked_shoe(practice: Practice, rng: Random) -> Shoe:
    rules = practice.table.rules
    opening, hole, draws, dealers_draws, _ = first_hands(rules)[practice.table.rounds_played]
    middle = f"{hole} {draws}" if rules.hole_card.is_dealt else f"{draws} {hole}"
    return shuffle(rules, rng, parse_cards(f"{opening} {middle} {dealers_draws}", rules))


def guide_words(practice: Practice) -> str:
    """About the cards as they really lie, as the learner may make any move."""
    table = practice.table
    if not table.play:
        ending = FAREWELL if practice.is_over else "Deal again."
        return f"{_why_it_ended_so(table.last)} {ending}" if table.last else WELCOME
    seen, hand = view(table.play.round), first_hands(table.rules)[table.rounds_played]
    assert seen.hand and seen.turn, "a hand is waiting for a move"
    move = practice.plan.ruling(0, seen.hand, seen.dealer.cards[0], seen.legal).move
    which = f"Hand {seen.turn.hand + 1} has" if seen.seats[0].hands[1:] else "You have"
    said = f"{which} {seen.hand.value}." if table.play.moves else hand.words
    said += " The ace now counts 1, so the hand is hard." * _has_turned_hard(seen.hand)
    said += " Rescue would take the double back, and give up the first bet." * seen.hand.doubled
    free = " The house puts that bet up for you." * is_free(move, seen.hand, table.rules)
    return f"{said}{free} Choose {move_label(move, seen.hand, table.rules)}."


def _has_turned_hard(hand: Hand) -> bool:
    was_soft = Hand(hand.cards[:-1]).value.qualifier is Qualifier.SOFT
    return was_soft and hand.value.qualifier is Qualifier.HARD


def _why_it_ended_so(last: RoundRecord) -> str:
    [seat], dealer = last.seats, last.dealer
    hand, net = seat.hands[0], seat.net or 0
    result = f"You {'win' if net > 0 else 'lose'} {money(abs(net))}." if net else "You are even."
    if seat.insurance:  # which the dealer's hole card here always loses
        result = f"With the {money(seat.insurance)} of insurance lost, {result.lower()}"
    if hand.outcome is Outcome.BLACKJACK:
        pays = last.rules.blackjack_pays.replace(":", " to ")
        return f"An ace and a ten-card are a blackjack, which pays {pays}. {result}"
    if hand.outcome is Outcome.SURRENDER:
        return f"You gave the hand up. {result}"
    if all(each.is_bust for each in seat.hands):
        return f"You went over 21, which is a bust. {result}"
    if dealer.is_bust:
        return f"The dealer had to hit, and bust with {dealer.value.total}. {result}"
    totals = " and ".join(str(each.value.total) for each in seat.hands)
    rule = "must stand" if dealer.value.total >= 17 else "need not draw"
    return f"The dealer {rule} on {dealer.value.total}, and you have {totals}. {result}"
