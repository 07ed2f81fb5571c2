"""A decision as the coach explains it: the hand, the upcard, and how often the dealer busts."""

from fractions import Fraction
from typing import NamedTuple

from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.strategy.chart_rows import card_letter
from cutcard.text.numbers import IN_WORDS

WEAK_UPCARDS = range(2, 7)


class Position(NamedTuple):
    hand: Hand
    upcard: Card
    rules: Rules
    busts: float  # but for a 22 that pushes

    @property
    def is_weak(self) -> bool:
        return self.upcard.points in WEAK_UPCARDS

    @property
    def upcard_words(self) -> str:
        return f"The dealer's {card_letter(self.upcard).replace('T', '10').replace('A', 'ace')}"

    @property
    def weak_words(self) -> str:
        beyond = " with 23 or more" if self.rules.push_22 else ""
        return f"{self.upcard_words} busts{beyond} {_how_often(self.busts)}"

    @property
    def strong_words(self) -> str:
        totals = "17 to 22" if self.rules.push_22 else "17 or more"
        return f"{self.upcard_words} makes {totals} {_how_often(1 - self.busts)}"


def _how_often(chance: float) -> str:
    near = Fraction(chance).limit_denominator(5)
    if abs(near - chance) > 0.06:
        near = Fraction(round(10 * chance), 10)
    if near in (0, 1):
        return "almost always" if near else "almost never"
    times = "once" if near.numerator == 1 else f"{IN_WORDS[near.numerator]} times"
    return f"about {times} in {IN_WORDS[near.denominator]}"
