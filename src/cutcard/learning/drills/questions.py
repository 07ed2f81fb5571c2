"""One question of a drill, and whether an answer is right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cutcard.engine.actions import ACTIONS_BY_WORD, Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.text.numbers import parse_number

Pile = tuple[str, tuple[Card, ...]]  # whose cards, and the cards


@dataclass(frozen=True)
class Question:
    drill: str  # that its item is from, which a mix of drills is not
    item: str  # what comes back if this is missed
    prompt: str
    answer: Action | float
    explanation: str
    choices: Mapping[Action, str] = field(default_factory=dict)  # with their labels
    hand: tuple[Card, ...] = ()
    upcard: Card | None = None
    corrections: Mapping[Action, str] = field(default_factory=dict)  # for each wrong move
    numbers: Mapping[float, str] = field(default_factory=dict)  # to choose from, with labels
    piles: tuple[Pile, ...] = ()  # in place of a hand and an upcard
    flashes: tuple[Card, ...] = ()  # shown one at a time, before the prompt
    tray: tuple[int, int] | None = None  # cards discarded, and cards in all
    leeway: float = 0
    step: float = 1  # of + and −
    hands: int = 1  # that the answer is bet on, which may be given before it as in 2x50
    seconds: float = 5  # after which an answer is slow

    @property
    def cards_shown(self) -> tuple[Pile, ...]:
        return (("You", self.hand), ("Dealer", (self.upcard,))) if self.upcard else self.piles

    def is_answered_by(self, typed: str) -> bool:
        if not isinstance(self.answer, Action):
            hands, _, each = typed.lower().replace("×", "x").rpartition("x")
            number = parse_number(each.replace("½", ".5"), "the answer")
            is_on_its_hands = not hands or parse_number(hands, "the hands") == self.hands
            return is_on_its_hands and abs(float(number) - self.answer) <= self.leeway
        if (move := _move_in(typed)) not in self.choices:
            labels = (label.lower() for label in self.choices.values())
            raise CutcardError(f"{quoted(typed)} is not {listed(labels)}.")
        return move is self.answer

    def verdict(self, typed: str) -> str:
        if self.is_answered_by(typed):
            return f"Right. {self.explanation}"
        move = _move_in(typed)
        return f"Not quite. {(move and self.corrections.get(move)) or self.explanation}"


def _move_in(typed: str) -> Action | None:
    return ACTIONS_BY_WORD.get(typed.strip().lower().removeprefix("free "))
