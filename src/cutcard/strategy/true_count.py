"""The count that bets and indices go by. The coach, drills, simulator and tables all ask here."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import count
from math import ceil, floor, trunc
from typing import Any

from cutcard.engine.count import HI_LO, SYSTEMS, CountSystem
from cutcard.engine.rules import Rules

HALVES = 2  # every tag is a whole number of half points


class Rounding(StrEnum):
    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


_ROUNDINGS: dict[Rounding, Callable[[Fraction], int]] = {
    Rounding.FLOOR: floor,
    Rounding.TRUNCATE: trunc,
    Rounding.ROUND: lambda number: floor(number + Fraction(1, 2)),
}


class DeckEstimate(StrEnum):
    EXACT = "exact"
    HALF = "half"
    WHOLE = "whole"


@dataclass(frozen=True)
class Counting:
    """A system, and the way that its running count is made a whole true count."""

    system: CountSystem = HI_LO
    rounding: Rounding = Rounding.FLOOR
    deck_estimate: DeckEstimate = DeckEstimate.EXACT

    def true_count(self, running: float, unseen: int, rules: Rules) -> int:
        return int(self.of_halves(round(HALVES * running), unseen, rules))

    def of_halves(self, halves: Any, unseen: Any, rules: Rules) -> Any:
        """For a running count in half points. Either may be a NumPy array, so it has no `if`.

        It is all in integers, so that a count on a boundary falls on the right side of it.
        """
        cards = self.divisor(unseen, rules)
        above, below = halves * len(rules.deck) * (cards > 0), HALVES * _at_least_1(cards)
        match self.rounding:
            case Rounding.FLOOR:
                return above // below
            case Rounding.ROUND:
                return (2 * above + below) // (2 * below)
            case Rounding.TRUNCATE:
                positive, negative = (abs(above) + above) // 2, (abs(above) - above) // 2
                return positive // below - negative // below

    def divisor(self, unseen: Any, rules: Rules) -> Any:
        """The cards unseen, as they are estimated."""
        if self.system.imbalance:  # it goes by its running count, which is to divide by one deck
            return len(rules.deck)
        if self.deck_estimate is DeckEstimate.EXACT:
            return unseen
        step = len(rules.deck) // 2 if self.deck_estimate is DeckEstimate.HALF else len(rules.deck)
        return _at_least_1((unseen + step // 2) // step) * step

    def decks_words(self, running: float, unseen: int, rules: Rules) -> str:
        """The decks unseen, to just enough places that dividing by them gives the true count."""
        if self.system.imbalance or not unseen:
            return f"{unseen / len(rules.deck):.1f}"
        decks, true = (
            Fraction(self.divisor(unseen, rules), len(rules.deck)),
            self.true_count(running, unseen, rules),
        )
        whole = _ROUNDINGS[self.rounding]
        for places in count(1):
            scaled = decks * 10**places
            for digits in sorted((floor(scaled), ceil(scaled)), key=lambda n: abs(n - scaled)):
                if digits and whole(Fraction(running) * 10**places / digits) == true:
                    return f"{digits / 10**places:.{places}f}"
        raise AssertionError("enough places always give it")

    @property
    def words(self) -> str:
        """What the count is called."""
        kind = "running count" if self.system.imbalance else "true count"
        return f"{self.system.name} {kind}" if self.system in SYSTEMS else kind


def _at_least_1(number: Any) -> Any:
    return number + (number == 0)
