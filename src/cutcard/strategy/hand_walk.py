"""Hands to ask about: one for each row of a chart, and all that a player can draw to."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from math import ceil
from typing import NamedTuple

from cutcard.engine.actions import TAKE_A_CARD, Action
from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.cards import ACE, TEN, Card, Rank, Suit
from cutcard.engine.hands import Hand
from cutcard.strategy.chart_rows import FREE_ROWS, PAIR_ROWS, RESCUE_ROWS, SOFT_ROWS

Points = tuple[int, ...]  # of a hand's cards, in the order dealt
ALL_POINTS = range(ACE, TEN + 1)
SHORT_HAND, ORDERS_OF_SHORT, ORDERS_OF_LONG = 4, 6, 2

_SUITS = tuple(Suit)
_CARDS = {
    points: [Card(rank, suit) for suit in _SUITS]
    for points, rank in zip(ALL_POINTS, Rank, strict=False)
}


class Held(NamedTuple):
    points: Points
    is_doubled: bool = False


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


def hand_in_row(row: str, upcard: Card) -> Hand:
    """For a total's row or a pair's, and those of free and doubled hands."""
    if row in RESCUE_ROWS:
        return hand_of((5, 6, int(row.split()[1]) - 11), upcard, doubled=True)
    is_free, points = row in FREE_ROWS, two_cards_of(row.removeprefix("free "))
    return hand_of(points[::-1] if is_free else points, upcard, is_free, free=is_free)


def upcard_of(points: int) -> Card:
    return _CARDS[points][0]


def hand_of(
    points: Points,
    upcard: Card,
    from_split: bool = False,
    doubled: bool = False,
    free: bool = False,
) -> Hand:
    """Each copy of a card has the next suit, so that one shoe can hold them and the upcard."""
    dealt, cards = {upcard.points: 1}, []
    for each in points:
        copies = dealt.get(each, 0)
        cards.append(_CARDS[each][copies % len(_SUITS)])
        dealt[each] = copies + 1
    bet, free_bet = DEFAULT_BET * (doubled + (not free)), DEFAULT_BET * free
    return Hand(tuple(cards), bet, from_split, doubled, free_bet=free_bet)


def later_moves(
    starts: Iterable[Held], move_for: Callable[[Held], Action], may_rescue: bool = False
) -> dict[Held, list[Action]]:
    """By sorted points, the move for each order of a hand, once each of `starts` has a card more.

    A few orders of each hand are asked about. If any two disagree, then all of them are.
    """
    starts = [start for start in starts if may_rescue or not start.is_doubled]
    go_on = TAKE_A_CARD if may_rescue else (Action.HIT,)
    moves = _walk(starts, move_for, go_on, _some_orders)
    order_matters = any(len({*each}) > 1 for each in moves.values())
    return _walk(starts, move_for, go_on, list) if order_matters else moves


def _walk(
    drawing: list[Held],
    move_for: Callable[[Held], Action],
    go_on: Collection[Action],
    choose_orders: Callable[[list[Held]], list[Held]],
) -> dict[Held, list[Action]]:
    moves = {}
    while drawing:
        orders: dict[Held, list[Held]] = defaultdict(list)
        for hand, is_doubled in drawing:
            for points in ALL_POINTS[: 20 - sum(hand)]:  # a hand of 21 or more has no choice
                larger = (*hand, points)
                orders[Held(tuple(sorted(larger)), is_doubled)].append(Held(larger, is_doubled))
        drawing = []
        for cards, hands in orders.items():
            asked = choose_orders(hands)
            moves[cards] = [*map(move_for, asked)]
            drawing += (
                Held(hand.points, move is Action.DOUBLE)
                for hand, move in zip(asked, moves[cards], strict=True)
                if move in go_on
            )
    return moves


def _some_orders(hands: list[Held]) -> list[Held]:
    most = ORDERS_OF_SHORT if len(hands[0].points) <= SHORT_HAND else ORDERS_OF_LONG
    return hands[:: ceil(len(hands) / most)]
