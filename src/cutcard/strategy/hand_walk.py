"""Hands to ask about: one for each row of a chart, and all that a player reaches by hitting."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress
from math import ceil

from cutcard.engine.actions import Action
from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.cards import ACE, TEN, Card, Rank, Suit
from cutcard.engine.hands import Hand
from cutcard.strategy.chart_rows import PAIR_ROWS, SOFT_ROWS

Points = tuple[int, ...]  # of a hand's cards, in the order dealt
ALL_POINTS = range(ACE, TEN + 1)
SHORT_HAND, ORDERS_OF_SHORT, ORDERS_OF_LONG = 4, 6, 2

_SUITS = tuple(Suit)
_CARDS = {
    points: [Card(rank, suit) for suit in _SUITS]
    for points, rank in zip(ALL_POINTS, Rank, strict=False)
}


def points_of(letter: str) -> int:
    """The points of a card that a chart names by this letter."""
    return "A23456789T".index(letter) + 1


def two_cards_of(row: str) -> Points:
    """For a total, they are a pair only if no others make it."""
    if row in PAIR_ROWS:
        return (points_of(row[1]),) * 2
    total = int(row[1:])
    high = total - 11 if row in SOFT_ROWS else min(total - 2, TEN)
    return (ACE if row in SOFT_ROWS else total - high), high


def upcard_of(points: int) -> Card:
    return _CARDS[points][0]


def hand_of(points: Points, upcard: Card, from_split: bool = False) -> Hand:
    """Each copy of a card has the next suit, so that one shoe can hold them and the upcard."""
    dealt, cards = {upcard.points: 1}, []
    for each in points:
        copies = dealt.get(each, 0)
        cards.append(_CARDS[each][copies % len(_SUITS)])
        dealt[each] = copies + 1
    return Hand(tuple(cards), DEFAULT_BET, from_split)


def moves_after_hitting(
    starts: Iterable[Points], move_for: Callable[[Points], Action]
) -> dict[Points, list[Action]]:
    """By sorted points, the move for each order of a hand, once each of `starts` has hit.

    A few orders of each hand are asked about. If any two disagree, then all of them are.
    """
    starts = list(starts)
    moves = _walk(starts, move_for, _some_orders)
    order_matters = any(len({*each}) > 1 for each in moves.values())
    return _walk(starts, move_for, list) if order_matters else moves


def _walk(
    hitting: list[Points],
    move_for: Callable[[Points], Action],
    choose_orders: Callable[[list[Points]], list[Points]],
) -> dict[Points, list[Action]]:
    moves = {}
    while hitting:
        orders: dict[Points, list[Points]] = defaultdict(list)
        for hand in hitting:
            for points in ALL_POINTS[: 20 - sum(hand)]:  # a hand of 21 or more has no choice
                orders[tuple(sorted((*hand, points)))].append((*hand, points))
        hitting = []
        for cards, hands in orders.items():
            asked = choose_orders(hands)
            moves[cards] = [*map(move_for, asked)]
            hitting += compress(asked, (move is Action.HIT for move in moves[cards]))
    return moves


def _some_orders(hands: list[Points]) -> list[Points]:
    most = ORDERS_OF_SHORT if len(hands[0]) <= SHORT_HAND else ORDERS_OF_LONG
    return hands[:: ceil(len(hands) / most)]
