"""A function's answers for every hand that it can come to hold, and the chart nearest to them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.strategy.cell_codes import CELL_OF, Moves
from cutcard.strategy.chart_rows import PAIR_ROWS, ROWS, UPCARDS, Rows, cell_move, first_legal
from cutcard.strategy.function_player import (
    Function,
    Questioner,
    UngradableError,
    with_legal_moves,
)
from cutcard.strategy.hand_walk import (
    ALL_POINTS,
    Held,
    Points,
    hand_of,
    later_moves,
    points_of,
    two_cards_of,
    upcard_of,
)
from cutcard.text.cards import spell

_LONG = (Action.HIT, Action.STAND)  # the moves of a hand of over two cards


class HandAsked(NamedTuple):
    upcard: int
    points: Points
    from_split: bool
    doubled: bool = False
    free: bool = False

    @property
    def hand(self) -> Hand:
        return hand_of(self.points, upcard_of(self.upcard), *self[2:])

    @property
    def unordered(self) -> "HandAsked":
        points = self.points
        kept = 0 if not self.from_split else 2 if points[0] == points[1] else 1  # the pair's cards
        return self._replace(points=(*points[:kept], *sorted(points[kept:], reverse=True)))


def recorded(function: Function) -> "tuple[Rows, Recording | None, Recording | None]":
    """A chart's rows; and all the answers too, for blackjack and for its variants, unless the rows
    give the same ones there."""
    if with_legal_moves(function):
        raise CutcardError(
            "A function of the legal moves plays by the rules, so no one chart holds it. "
            "Grade it with `analyze(rules).value_of(function)`."
        )
    questioner, upcards = Questioner(function), [upcard_of(points_of(letter)) for letter in UPCARDS]
    rows = {row: tuple(_cell(questioner, row, up) for up in upcards) for row in ROWS}
    recording = Recording()
    for upcard in upcards:
        _record(questioner, upcard, recording)
    if not _plays_as(rows, recording, _legal_in_blackjack):
        return rows, recording, recording
    return rows, None, None if _plays_as(rows, recording, _legal_in_variants) else recording


@dataclass(frozen=True)
class Recording:
    """A copy, as a learning agent's function answers differently later."""

    answers: dict[HandAsked, Moves] = field(default_factory=dict)
    in_any_order: dict[HandAsked, Moves] = field(default_factory=dict)

    def __call__(self, hand: Hand, upcard: Card, legal: tuple[Action, ...]) -> Action:
        points = tuple(card.points for card in hand.cards)
        asked = HandAsked(upcard.points, points, hand.from_split, hand.doubled, hand.is_free)
        moves = self._moves(asked) or self._moves(asked._replace(free=False))
        if not moves:
            raise CutcardError(
                f"The function had no move for {spell(hand.cards)} against {upcard}."
            )
        return first_legal(moves, legal)

    def add(self, asked: HandAsked, moves: Moves) -> None:
        self.answers[asked] = moves
        self.in_any_order.setdefault(asked.unordered, moves)

    def _moves(self, asked: HandAsked) -> Moves | None:
        return self.answers.get(asked, self.in_any_order.get(asked.unordered))


def _record(questioner: Questioner, upcard: Card, recording: Recording) -> None:
    def moves(points: Points, from_split: bool, doubled: bool = False, free: bool = False) -> Moves:
        asked = HandAsked(upcard.points, points, from_split, doubled, free)
        try:
            found = questioner.moves(asked.hand, upcard)
        except UngradableError:
            raise
        except Exception:  # it may know only the hands of its own game, such as one deck's
            found = ()
        recording.add(asked, found)
        if Action.DOUBLE in found and not (doubled or free):
            for last in ALL_POINTS[: 20 - sum(points)]:
                moves((*points, last), from_split, doubled=True)
        return found

    def follow(openings: list[Points], from_split: bool, free: bool = False) -> None:
        ask = partial(moves, from_split=from_split, free=free)
        starts = [Held(points) for points in openings if Action.HIT in ask(points)]
        later_moves(starts, lambda held: first_legal(ask(held.points), _LONG))

    follow(list(product(ALL_POINTS, repeat=2)), from_split=False)
    for pair in ALL_POINTS:
        if Action.SPLIT in moves((pair, pair), from_split=False):
            others: list[Points] = [(pair, second) for second in ALL_POINTS if second != pair]
            # Longer free hands are asked about only if it plays two free cards differently.
            minds_free = any(moves(each, True) != moves(each, True, free=True) for each in others)
            for free in {False, minds_free}:
                follow(others, True, free)
                follow([(pair, pair)], True, free)


def _plays_as(
    rows: Rows, recording: Recording, legal_for: Callable[[Hand], Iterator[Collection[Action]]]
) -> bool:
    for asked, moves in recording.answers.items():
        hand, upcard = asked.hand, upcard_of(asked.upcard)
        for legal in legal_for(hand) if hand.value.total < 21 else ():
            if not moves or first_legal(moves, legal) is not cell_move(rows, hand, upcard, legal):
                return False
    return True


def _legal_in_blackjack(hand: Hand) -> Iterator[Collection[Action]]:
    """Under any of its rules."""
    may = {
        Action.DOUBLE: not hand.is_split_ace,
        Action.SPLIT: hand.is_pair,
        Action.SURRENDER: not hand.from_split,
    }
    optional = [move for move in may if may[move] and len(hand.cards) == 2]
    for number in range(0 if hand.doubled or hand.is_free else len(optional) + 1):
        for some in combinations(optional, number):
            yield Action.HIT, Action.STAND, *some


def _legal_in_variants(hand: Hand) -> Iterator[Collection[Action]]:
    if hand.doubled:
        yield Action.STAND, Action.SURRENDER
    else:
        yield from (_LONG, (*_LONG, Action.DOUBLE))


def _cell(questioner: Questioner, row: str, upcard: Card) -> str:
    hand = hand_of(two_cards_of(row), upcard)
    moves = questioner.moves(hand, upcard)
    if Action.SPLIT in moves and hand.is_pair:
        # A pair's row ends at the split, and its total's row is for when it cannot be made.
        after = moves.index(Action.SPLIT) + 1
        moves = moves[:after] if row in PAIR_ROWS else moves[after:]
    if moves not in CELL_OF:
        raise CutcardError(f"{spell(hand.cards)} against {upcard} cannot {moves[0]}.")
    return CELL_OF[moves]
