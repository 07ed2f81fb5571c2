"""A player written as a function: asking it about a hand, and reading its answer."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import replace
from numbers import Integral
from random import Random

from cutcard.engine.actions import ACTIONS_BY_WORD, NUMBERED, Action
from cutcard.engine.cards import ACE, TEN, Card, Rank, Suit
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand, Qualifier
from cutcard.engine.text.cards import spell
from cutcard.strategy.chart import CELLS, Choose, Moves, first_legal
from cutcard.strategy.hand_walk import SHORT_HAND, Points, hand_of, two_cards_of

Function = Callable[..., object]  # of a hand and the upcard, and perhaps the legal moves

_WRITTEN = {cell.lower(): moves for cell, moves in CELLS.items()}
_WRITTEN |= {word: (action,) for word, action in ACTIONS_BY_WORD.items()}
_ALWAYS_POSSIBLE = (Action.HIT, Action.STAND)
_TEN_RANKS = (Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING)
_CHECKS_OF_TWO_CARDS, _LONG_HANDS_CHECKED = 6, 1 / 8


def takes_legal_moves(function: Function) -> bool:
    if not callable(function):
        raise CutcardError(
            f"This takes a function of a hand and an upcard, not {quoted(function)}."
        )
    for takes_them in (False, True):
        try:
            inspect.signature(function).bind("hand", "upcard", *["legal"] * takes_them)
        except TypeError:
            continue
        except ValueError:  # a built-in has no signature
            return False
        return takes_them
    raise CutcardError(
        "The function must take a hand and the upcard, and may take the legal moves."
    )


def as_player(function: Function) -> Choose:
    questioner = Questioner(function)
    if takes_legal_moves(function):
        return lambda hand, upcard, legal: first_legal(questioner.ask(hand, upcard, legal), legal)
    return lambda hand, upcard, legal: first_legal(questioner.moves(hand, upcard), legal)


class Questioner:
    def __init__(self, function: Function) -> None:
        self._function, self._rng = function, Random(1)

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
            return moves + self.moves(hand_of(unpaired, upcard, hand.from_split), upcard)
        three = _three_cards_like(hand)
        hits = not three or self.ask(hand_of(three, upcard), upcard)[-1] is Action.HIT
        return (*moves, Action.HIT if hits else Action.STAND)

    def ask(self, hand: Hand, upcard: Card, *legal: Collection[Action]) -> Moves:
        """Values go by points alone, so it must answer the same for other suits and ten-cards."""
        moves = _read(self._function(hand, upcard, *legal), hand, upcard)
        for _ in range(self._checks_for(hand)):
            other_upcard, *cards = self._of_the_same_points((upcard, *hand.cards))
            other = Hand(tuple(cards), from_split=hand.from_split)
            if _read(self._function(other, other_upcard, *legal), other, other_upcard) != moves:
                raise UngradableError(
                    f"The function plays {spell(hand.cards)} against {upcard} otherwise than "
                    f"{spell(cards)} against {other_upcard}. It can be graded exactly only if "
                    "it goes by points, and not by suits, pictures or chance."
                )
        return moves

    def _checks_for(self, hand: Hand) -> int:
        if len(hand.cards) == 2:
            return _CHECKS_OF_TWO_CARDS
        return len(hand.cards) <= SHORT_HAND or self._rng.random() < _LONG_HANDS_CHECKED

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


def _read(answer: object, hand: Hand, upcard: Card) -> Moves:
    if getattr(answer, "ndim", None) == 0:  # as NumPy and PyTorch give a number
        answer = answer.item()  # type: ignore[attr-defined]
    if isinstance(answer, Integral) and 0 <= int(answer) < len(NUMBERED):
        return (NUMBERED[int(answer)],)
    if moves := _WRITTEN.get(str(answer).strip().lower()):
        return moves
    raise CutcardError(
        f"For {spell(hand.cards)} against {upcard} the function gave {quoted(answer)}, "
        "which is neither a move such as 'hit' nor a cell such as 'Ds'."
    )


def _two_cards_like(pair: Hand) -> Points:
    """Of its total and no pair, if there are any."""
    total, qualifier = pair.value
    low, high = two_cards_of(f"H{total}")
    return () if qualifier is Qualifier.SOFT or low == high else (low, high)


def _three_cards_like(hand: Hand) -> Points:
    """Of its total, if there are any."""
    total, qualifier = hand.value
    if qualifier is Qualifier.SOFT:
        return (ACE, ACE, total - 12) if total > 12 else ()
    third = min(total - 4, TEN)
    return (2, total - 2 - third, third) if third >= 2 else ()
