"""Dealing the drills' cards: a hand that belongs in a given row of the chart, or a round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random

from cutcard.engine.actions import Action
from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.cards import ACE, TEN, Card
from cutcard.engine.dealer import with_dealer
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_actions
from cutcard.engine.play import act, after_move, deal
from cutcard.engine.round import Bet, Round
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.strategy.chart_rows import card_letter, nearest_row, row_for
from cutcard.strategy.indices import INSURANCE

_TRIES = 2000  # at a long hand, which some totals cannot be


@lru_cache(maxsize=8)
def hands_by_row(rules: Rules) -> dict[str, list[Hand]]:
    """Each has a choice to make. A hand that has a bonus row is not in its total's too."""
    pairs = [*product(rules.deck, repeat=2)]
    hands = [Hand(cards, DEFAULT_BET) for cards in pairs]
    if rules.free_bets:
        unpaired = (hand.cards for hand in hands if not hand.is_pair)
        splits = (cards for cards in unpaired if cards[0].points not in (ACE, TEN))
        hands += [Hand(cards, 0, True, free_bet=DEFAULT_BET) for cards in splits]
    if rules.rescue:
        doubling = (hand for hand in hands if hand.value.total in (10, 11))
        doubled = [after_move(hand, Action.DOUBLE, rules)[0] for hand in doubling]
        hands += [hand.take(rules.deck[n % len(rules.deck)]) for n, hand in enumerate(doubled * 3)]
    by_row: dict[str, list[Hand]] = {}
    for hand in hands:
        is_possible = rules.decks > 1 or len({*hand.cards}) == len(hand.cards)
        if is_possible and hand.value.total < 21:
            row = (nearest_row if rules.bonuses else row_for)(hand, hand.is_pair)
            by_row.setdefault(row, []).append(hand)
    return by_row


def deal_upcard(letter: str, rules: Rules, rng: Random) -> Card:
    return rng.choice([card for card in rules.deck if card_letter(card) == letter])


def longer_hand(hand: Hand, cards: int, rules: Rules, rng: Random) -> Hand:
    """One of the same row with so many cards, or else this one."""
    row, small = row_for(hand, False), [card for card in rules.deck if card.points <= 6]
    for _ in range(_TRIES):
        longer = replace(hand, cards=(*rng.sample(small, cards - 1), rng.choice(rules.deck)))
        was_21 = any(Hand(longer.cards[:size]).value.total == 21 for size in range(2, cards))
        is_possible = len({*longer.cards}) == cards and not (was_21 or longer.is_split_ace)
        if is_possible and row_for(longer, False) == row:
            return longer
    return hand


def played_round(rules: Rules, bets: Sequence[int], rng: Random) -> Round:
    """From a fresh shoe. Each seat hits until it has 14 or more."""
    round = with_dealer(deal(rules, shuffle(rules, rng), [*map(Bet, bets)])).round
    while round.turn:
        legal, is_low = legal_actions(round), round.hand(round.turn).value.total < 14
        wanted = (Action.DECLINE, *[Action.HIT] * is_low, Action.STAND)
        round = with_dealer(act(round, next(move for move in wanted if move in legal))).round
    return round


def hands_for(row: str, rules: Rules) -> list[Hand]:
    """Insurance is asked about with a hand that then has nothing to decide."""
    return hands_by_row(rules)["H19" if row == INSURANCE else row]
