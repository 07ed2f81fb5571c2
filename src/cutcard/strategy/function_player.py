"""A player written as a function: asking it about a hand, and reading its answer."""

import inspect
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import product
from numbers import Integral
from random import Random
from types import NoneType

from cutcard.engine.actions import ACTIONS_BY_WORD, NUMBERED, Action
from cutcard.engine.cards import ACE, DECK, TEN, Card, Rank, Suit
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand, Qualifier
from cutcard.strategy.cell_codes import CELLS, Moves
from cutcard.strategy.chart_rows import Choose, first_legal, may_make_a_bonus
from cutcard.strategy.hand_walk import ALL_POINTS, SHORT_HAND, Points, hand_of, two_cards_of
from cutcard.text.cards import spell

Function = Callable[..., object]  # of a hand and the upcard, and perhaps the legal moves

_WRITTEN = {cell.lower(): moves for cell, moves in CELLS.items()}
_WRITTEN |= {word: (action,) for word, action in ACTIONS_BY_WORD.items()}
_ALWAYS_POSSIBLE = (Action.HIT, Action.STAND)
_TEN_RANKS = (Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING)
_BY_POINTS = {points: [card for card in DECK if card.points == points] for points in ALL_POINTS}
_LONG_HANDS_CHECKED = 1 / 8
_LEGAL_MOVES = re.compile("legal|allowed|available|possible|valid|moves|actions")


def with_legal_moves(function: Function) -> Function | None:
    """The function as one of a hand, the upcard and the legal moves, if it takes those."""
    if not callable(function):
        raise CutcardError(
            f"This takes a function of a hand and an upcard, not {quoted(function)}."
        )
    try:
        signature = inspect.signature(function)
    except ValueError:  # a built-in has none
        return None
    if not _takes(signature, 2):
        if not _takes(signature, 3):
            raise CutcardError(
                "The function must take a hand and the upcard, and may take the legal moves."
            )
        return function
    for name, parameter in [*signature.parameters.items()][2:]:
        # Any other default is the function's own setting.
        is_unset = isinstance(parameter.default, NoneType | tuple | list) and not parameter.default
        if is_unset and _LEGAL_MOVES.search(name):
            return lambda hand, upcard, legal: function(hand, upcard, **{name: legal})
    return None


def _takes(signature: inspect.Signature, arguments: int) -> bool:
    try:
        signature.bind(*range(arguments))
    except TypeError:
        return False
    return True


class _Legal(tuple[Action, ...]):
    """A function may ask whether a move is legal in any form that it may answer in."""

    def __contains__(self, move: object) -> bool:
        moves = _moves_named(move)
        return bool(moves) and super().__contains__(moves[0])


def as_player(function: Function, has_bonuses: bool = False) -> Choose:
    if of_legal_moves := with_legal_moves(function):
        ask = Questioner(of_legal_moves, has_bonuses).ask
        return lambda hand, upcard, legal: first_legal(ask(hand, upcard, _Legal(legal)), legal)
    moves = Questioner(function, has_bonuses).moves
    return lambda hand, upcard, legal: first_legal(moves(hand, upcard), legal)


class Questioner:
    def __init__(self, function: Function, has_bonuses: bool = False) -> None:
        self._function, self._has_bonuses, self._rng = function, has_bonuses, Random(1)

    def moves(self, hand: Hand, upcard: Card) -> Moves:
        """Its answer, and then what to do where that cannot be done."""
        if hand.value.total == 21:  # a blackjack has an offer to answer, but no move to ask about
            return (Action.STAND,)
        moves = self.ask(hand, upcard)
        if len(hand.cards) > 2 or moves[-1] in _ALWAYS_POSSIBLE:
            return moves
        if moves == (Action.SURRENDER,) and hand.is_pair:
            again = self.ask(replace(hand, from_split=True), upcard)
            moves += again[-1:] if again[-1] is Action.SPLIT else ()
        if moves[-1] is Action.SPLIT and hand.is_pair and (unpaired := _two_cards_like(hand)):
            return moves + self.moves(replace(hand, cards=hand_of(unpaired, upcard).cards), upcard)
        three = _three_cards_like(hand)
        hits = not three or self.ask(hand_of(three, upcard), upcard)[-1] is Action.HIT
        return (*moves, Action.HIT if hits else Action.STAND)

    def ask(self, hand: Hand, upcard: Card, *legal: Collection[Action]) -> Moves:
        """Values go by points alone, so it must answer the same for other suits and ten-cards."""
        moves = self._answer(hand, upcard, *legal)
        if self._has_bonuses and may_make_a_bonus(hand):  # which is asked about in every suit
            return moves
        for other_upcard, *cards in self._others_like(hand, upcard):
            other = Hand(
                tuple(cards), hand.bet, hand.from_split, hand.doubled, free_bet=hand.free_bet
            )
            try:
                other_moves = self._answer(other, other_upcard, *legal)
            except CutcardError:
                if len({other_upcard, *cards}) > len(cards):
                    raise
                continue  # it may know only one deck, which holds no card twice
            if other_moves != moves:
                raise UngradableError(
                    f"The function plays {spell(hand.cards)} against {upcard} otherwise than "
                    f"{spell(cards)} against {other_upcard}. It can be graded exactly only if "
                    "it goes by points, and not by suits, pictures or chance."
                )
        return moves

    def _answer(self, hand: Hand, upcard: Card, *legal: Collection[Action]) -> Moves:
        try:
            answer = self._function(hand, upcard, *legal)
        except TypeError as error:
            if "required positional argument" not in str(error):
                raise
            raise UngradableError(
                f"{error}. If it is a decorated function, decorate it with functools.wraps."
            ) from error
        return _read(answer, hand, upcard)

    def _others_like(self, hand: Hand, upcard: Card) -> list[list[Card]]:
        """Each is an upcard and a hand: any two cards as dealt, and a sample of other hands."""
        if len(hand.cards) == 2 and not hand.from_split:
            upcards, *both = (_BY_POINTS[card.points] for card in (upcard, *hand.cards))
            return [[self._rng.choice(upcards), *cards] for cards in product(*both)]
        is_checked = len(hand.cards) <= SHORT_HAND or self._rng.random() < _LONG_HANDS_CHECKED
        return [self._of_the_same_points((upcard, *hand.cards))] if is_checked else []

    def _of_the_same_points(self, cards: tuple[Card, ...]) -> list[Card]:
        suits = list(Suit)
        # Cards of one value all move on by as many suits, and so stay different cards.
        steps = {card.points: self._rng.randrange(len(suits)) for card in cards}
        return [
            Card(
                self._rng.choice(_TEN_RANKS) if card.points == TEN else card.rank,
                suits[(suits.index(card.suit) + steps[card.points]) % len(suits)],
            )
            for card in cards
        ]


class UngradableError(CutcardError):
    pass


def _moves_named(answer: object) -> Moves:
    if getattr(answer, "ndim", None) == 0:  # as NumPy and PyTorch give a number
        answer = answer.item()  # type: ignore[attr-defined]
    if isinstance(answer, Integral) and 0 <= int(answer) < len(NUMBERED):
        return (NUMBERED[int(answer)],)
    return _WRITTEN.get(str(answer).strip().lower(), ())


def _read(answer: object, hand: Hand, upcard: Card) -> Moves:
    if moves := _moves_named(answer):
        return moves
    raise CutcardError(
        f"For {spell(hand.cards)} against {upcard} the function gave {quoted(answer)}, "
        f"which is not a move such as 'hit', a cell such as 'Ds', or 0 to {len(NUMBERED) - 1}."
    )


def _two_cards_like(pair: Hand) -> Points:
    """Two unlike cards of the pair's total, if there are any."""
    total, qualifier = pair.value
    low, high = two_cards_of(f"H{total}")
    return () if qualifier is Qualifier.SOFT or low == high else (low, high)


def _three_cards_like(hand: Hand) -> Points:
    """Three cards of the hand's total, if there are any."""
    total, qualifier = hand.value
    if qualifier is Qualifier.SOFT:
        return (ACE, ACE, total - 12) if total > 12 else ()
    third = min(total - 4, TEN)
    return (2, total - 2 - third, third) if third >= 2 else ()
