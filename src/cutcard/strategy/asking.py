"""A chart's cells, by asking a function about a hand from each row."""

from collections.abc import Callable
from dataclasses import replace
from numbers import Integral

from cutcard.engine.actions import ACTIONS_BY_WORD, NUMBERED, Action
from cutcard.engine.cards import ACE, TEN, Card
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand
from cutcard.engine.text.cards import parse_cards, spell
from cutcard.strategy.chart import CELL_OF, CELLS, PAIR_ROWS, SOFT_ROWS, UPCARDS

Choose = Callable[[Hand, Card], object]

_WRITTEN = {cell.lower(): moves for cell, moves in CELLS.items()}
# These totals have no other two cards, and are played by their row only when they cannot split.
_ONLY_PAIRS = ("H4", "H20", "S12")


def cells_from(choose: Choose, row: str) -> tuple[str, ...]:
    if not callable(choose):
        raise CutcardError(f"This takes a function of a hand and an upcard, not {quoted(choose)}.")
    return tuple(_cell(choose, row, parse_cards(upcard)[0]) for upcard in UPCARDS)


def _cell(choose: Choose, row: str, upcard: Card) -> str:
    two, three = _hands(row)
    moves = _ask(choose, two, upcard)
    if moves == (Action.SURRENDER,) and row in PAIR_ROWS:
        again = _ask(choose, replace(two, from_split=True), upcard)
        moves += again[-1:] if again[-1] is Action.SPLIT else ()
    if moves[-1] is Action.SPLIT and row in _ONLY_PAIRS:
        moves = _stand_or_hit(choose, three, upcard)
    elif moves in ((Action.DOUBLE,), (Action.SURRENDER,)):
        moves += _stand_or_hit(choose, three, upcard)
    if moves not in CELL_OF or (moves[-1] is Action.SPLIT and row not in PAIR_ROWS):
        raise CutcardError(f"{spell(two.cards)} against {upcard} cannot {moves[-1]}.")
    return CELL_OF[moves]


def _stand_or_hit(choose: Choose, hand: Hand | None, upcard: Card) -> tuple[Action, ...]:
    """A move that cannot be made stands, as in the environment. A hand too small to ask hits."""
    hits = hand is None or _ask(choose, hand, upcard)[-1] is Action.HIT
    return (Action.HIT if hits else Action.STAND,)


def _ask(choose: Choose, hand: Hand, upcard: Card) -> tuple[Action, ...]:
    if isinstance(answer := choose(hand, upcard), Integral) and 0 <= int(answer) < len(NUMBERED):
        return (NUMBERED[int(answer)],)
    word = str(answer).strip().lower()
    if word not in _WRITTEN and word not in ACTIONS_BY_WORD:
        raise CutcardError(
            f"For {spell(hand.cards)} against {upcard} the function gave {quoted(answer)}, "
            "which is neither a move such as 'hit' nor a cell such as 'Ds'."
        )
    return _WRITTEN.get(word) or (ACTIONS_BY_WORD[word],)


def _hands(row: str) -> tuple[Hand, Hand | None]:
    """One of two cards, and one of three if there is any with that total."""
    if row in PAIR_ROWS:
        low = high = parse_cards(row[1])[0].points
    elif row in SOFT_ROWS:
        low, high = ACE, int(row[1:]) - 11
    else:
        high = min(int(row[1:]) - 2, TEN)
        low = int(row[1:]) - high
    if low == ACE:
        return _hand(low, high), _hand(low, ACE, high - ACE) if high > ACE else None
    total = low + high  # with no ace, which would make it soft
    third = min(total - 4, TEN)
    return _hand(low, high), _hand(2, total - 2 - third, third) if third >= 2 else None


def _hand(*points: int) -> Hand:
    return Hand(parse_cards(["A" if each == ACE else each for each in points]))
