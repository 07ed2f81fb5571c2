"""A function's answers for every hand that it can come to hold, and the chart nearest to them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import combinations, product

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.strategy.chart_rows import (
    CELL_OF,
    PAIR_ROWS,
    ROWS,
    UPCARDS,
    Moves,
    Rows,
    cell_move,
    first_legal,
)
from cutcard.strategy.function_player import (
    Function,
    Questioner,
    UngradableError,
    with_legal_moves,
)
from cutcard.strategy.hand_walk import (
    ALL_POINTS,
    Points,
    hand_of,
    moves_after_hitting,
    points_of,
    two_cards_of,
    upcard_of,
)
from cutcard.text.cards import spell

_LONG = (Action.HIT, Action.STAND)  # the moves of a hand of over two cards

Asked = tuple[int, bool, Points]  # the upcard, whether the hand is from a split, and its cards


def recorded(function: Function) -> "tuple[Rows, Recording | None]":
    """A chart's rows; and all the answers too, unless the rows give the same ones."""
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
    return rows, None if _plays_as(rows, recording) else recording


@dataclass(frozen=True)
class Recording:
    """A copy, as a learning agent's function answers differently later."""

    answers: dict[Asked, Moves] = field(default_factory=dict)
    in_any_order: dict[Asked, Moves] = field(default_factory=dict)

    def __call__(self, hand: Hand, upcard: Card, legal: tuple[Action, ...]) -> Action:
        asked = upcard.points, hand.from_split, tuple(card.points for card in hand.cards)
        moves = self.answers.get(asked, self.in_any_order.get(_unordered(asked)))
        if not moves:
            raise CutcardError(
                f"The function had no move for {spell(hand.cards)} against {upcard}."
            )
        return first_legal(moves, legal)

    def add(self, asked: Asked, moves: Moves) -> None:
        self.answers[asked] = moves
        self.in_any_order.setdefault(_unordered(asked), moves)


def _unordered(asked: Asked) -> Asked:
    upcard, from_split, points = asked
    kept = 0 if not from_split else 2 if points[0] == points[1] else 1  # the cards of the pair
    return upcard, from_split, (*points[:kept], *sorted(points[kept:], reverse=True))


def _record(questioner: Questioner, upcard: Card, recording: Recording) -> None:
    def moves(points: Points, from_split: bool) -> Moves:
        hand = hand_of(points, upcard, from_split)
        try:
            found = questioner.moves(hand, upcard)
        except UngradableError:
            raise
        except Exception:  # it may know only the hands of its own game, such as one deck's
            found = ()
        recording.add((upcard.points, from_split, points), found)
        return found

    def follow(openings: list[Points], from_split: bool) -> None:
        starts = [points for points in openings if Action.HIT in moves(points, from_split)]
        moves_after_hitting(starts, lambda points: first_legal(moves(points, from_split), _LONG))

    follow(list(product(ALL_POINTS, repeat=2)), from_split=False)
    for pair in ALL_POINTS:
        if Action.SPLIT in moves((pair, pair), from_split=False):
            follow([(pair, second) for second in ALL_POINTS if second != pair], from_split=True)
            follow([(pair, pair)], from_split=True)


def _plays_as(rows: Rows, recording: Recording) -> bool:
    for (up, from_split, points), moves in recording.answers.items():
        if not moves:
            return False
        upcard = upcard_of(up)
        hand = hand_of(points, upcard, from_split)
        for legal in _legal_under_any_rules(hand) if hand.value.total < 21 else ():
            if first_legal(moves, legal) is not cell_move(rows, hand, upcard, legal):
                return False
    return True


def _legal_under_any_rules(hand: Hand) -> Iterator[Collection[Action]]:
    may = {
        Action.DOUBLE: not hand.is_split_ace,
        Action.SPLIT: hand.is_pair,
        Action.SURRENDER: not hand.from_split,
    }
    optional = [move for move in may if may[move] and len(hand.cards) == 2]
    for number in range(len(optional) + 1):
        for some in combinations(optional, number):
            yield Action.HIT, Action.STAND, *some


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
