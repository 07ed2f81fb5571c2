"""The count that bets and indices go by. The coach, drills, simulator and tables all ask here."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cutcard.engine.cards import DECK
from cutcard.engine.count import HI_LO, CountSystem

HALVES = 2  # every tag is a whole number of half points
_HALF_DECK = len(DECK) // 2


class Rounding(StrEnum):
    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


class DeckEstimate(StrEnum):
    EXACT = "exact"
    HALF = "half"


@dataclass(frozen=True)
class Counting:
    """A system, and the way that its running count is made a whole true count."""

    system: CountSystem = HI_LO
    rounding: Rounding = Rounding.FLOOR
    deck_estimate: DeckEstimate = DeckEstimate.EXACT

    def true_count(self, running: float, unseen: int) -> int:
        return int(self.of_halves(round(HALVES * running), unseen))

    def of_halves(self, halves: Any, unseen: int) -> Any:
        """For one running count in half points, or a NumPy array of them.

        It is all in integers, so that a count on a boundary falls on the right side of it.
        """
        if not (cards := self._divisor(unseen)):
            return halves * 0
        above, below = halves * len(DECK), HALVES * cards
        match self.rounding:
            case Rounding.FLOOR:
                return above // below
            case Rounding.ROUND:
                return (2 * above + below) // (2 * below)
            case Rounding.TRUNCATE:
                # Towards zero, with no `if`, which an array could not take.
                positive, negative = (abs(above) + above) // 2, (abs(above) - above) // 2
                return positive // below - negative // below

    def _divisor(self, unseen: int) -> int:
        if self.system.imbalance:  # it goes by its running count, which is to divide by one deck
            return len(DECK)
        if self.deck_estimate is DeckEstimate.HALF:
            return max((unseen + _HALF_DECK // 2) // _HALF_DECK, 1) * _HALF_DECK
        return unseen
