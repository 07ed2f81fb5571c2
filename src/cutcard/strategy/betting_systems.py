"""Betting systems, which choose each bet by the results of the last ones."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.strategy.ramp import MOST_UNITS
from cutcard.text.numbers import parse_number

LONGEST_SEQUENCE = 100  # bets
_DOUBLINGS = 30  # which take a cent past the largest bet


class Steps(NamedTuple):
    """Each step's bet in units, and the step that follows it. A push changes nothing."""

    units: Sequence[float]
    after_a_win: Sequence[int]
    after_a_loss: Sequence[int]


class BettingSystem(NamedTuple):
    name: str
    title: str
    sequence: tuple[float, ...] = ()  # in units, and then round again
    rises_on_a_loss: bool = False

    def steps(self, rounds: int) -> Steps:
        """All that a trip of so many rounds can reach."""
        if self == DALEMBERT:
            return Steps(range(1, rounds + 2), [0, *range(rounds)], [*range(1, rounds + 1), rounds])
        onwards = [*range(1, len(self.sequence)), _DOUBLINGS if self == MARTINGALE else 0]
        back = [0] * len(onwards)
        return Steps(self.sequence, *((back, onwards) if self.rises_on_a_loss else (onwards, back)))


FLAT = BettingSystem("flat", "Flat betting", (1,))
MARTINGALE = BettingSystem(
    "martingale", "Martingale", tuple(2**losses for losses in range(_DOUBLINGS + 1)), True
)
PAROLI = BettingSystem("paroli", "Paroli", (1, 2, 4))
DALEMBERT = BettingSystem("dalembert", "D'Alembert")
NAMED = {system.name: system for system in (FLAT, MARTINGALE, PAROLI, DALEMBERT)}


def parse_betting_system(typed: object) -> BettingSystem:
    """A name, or a sequence such as `1-3-2-6` or `loss:1-1-2-3`."""
    text = "-".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    if named := NAMED.get(re.sub(r"\W", "", text.lower())):
        return named
    when, _, bets = text.lower().rpartition(":")
    parts = re.split(r"[-–,;\s]+", bets.strip(), maxsplit=LONGEST_SEQUENCE)
    if when.strip() not in ("", "win", "loss") or len(parts) < 2 or not bets.strip()[0].isdigit():
        raise CutcardError(
            f"{quoted(typed)} is not a betting system. Choose {listed(NAMED)}, or write its bets "
            "like 1-3-2-6 or loss:1-1-2-3."
        )
    if len(parts) > LONGEST_SEQUENCE:
        raise CutcardError(f"A betting system can have at most {LONGEST_SEQUENCE} bets.")
    units = tuple(float(parse_number(part, "each bet of a system")) for part in parts)
    if not all(1 <= each <= MOST_UNITS for each in units):
        raise CutcardError(f"Each bet of a system must be from 1 to {MOST_UNITS:,} units.")
    on_a_loss = when.strip() == "loss"
    name = "loss:" * on_a_loss + "-".join(f"{each:.10g}" for each in units)
    return BettingSystem(name, name, units, on_a_loss)
