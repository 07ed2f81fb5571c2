"""Bet ramps: units to bet at each count."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cutcard.analysis.ranks import Floats
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.number_text import parse_number
from cutcard.simulation.counting import LEVELS
from cutcard.simulation.setup import LARGEST_COUNT

MOST_UNITS = 1_000_000
COUNTS = np.arange(LEVELS) - LARGEST_COUNT


@dataclass(frozen=True)
class Ramp:
    """The first step also covers every count below it, and 0 units sits the round out."""

    steps: tuple[tuple[int, float], ...]

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:g}" for count, units in self.steps)

    @property
    def units(self) -> Floats:
        """[level]"""
        counts, units = zip(*self.steps, strict=True)
        return np.array(units, float)[np.maximum(np.searchsorted(counts, COUNTS, "right") - 1, 0)]


def parse_ramp(ramp: str | Mapping[int, float]) -> Ramp:
    text = ",".join(f"{c}:{u}" for c, u in ramp.items()) if isinstance(ramp, Mapping) else str(ramp)
    if "$" in text:
        raise CutcardError(
            "A ramp is in units, such as 0:1,2:4. The unit is what sets the dollars."
        )
    steps: dict[int, float] = {}
    for pair in re.findall(r"[^\s,;]+", re.sub(r"\s*([:=])\s*", ":", text)) or [text]:
        typed_count, colon, typed_units = pair.partition(":")
        if not colon:
            raise CutcardError(f"{quoted(pair)} is not count:units. Write a ramp like 0:1,1:2,2:4.")
        count, units = parse_count(typed_count), parse_number(typed_units, "the units")
        if not (units == 0 or 0.001 <= units <= MOST_UNITS):
            raise CutcardError(
                f"In {quoted(pair)}, the units must be 0, or 0.001 to {MOST_UNITS:,}."
            )
        if steps.setdefault(count, float(units)) != float(units):
            raise CutcardError(f"The ramp has two bets for the count {count}. Keep one.")
    if not any(steps.values()):
        raise CutcardError("That ramp never bets. Give some count at least one unit.")
    return Ramp(tuple(sorted(steps.items())))


def parse_count(typed: str) -> int:
    count = parse_number(typed, "a count")
    if abs(count) > LARGEST_COUNT or count != int(count):
        raise CutcardError(
            f"A count is a whole number from -{LARGEST_COUNT} to {LARGEST_COUNT}, "
            f"not {quoted(typed)}."
        )
    return int(count)


def ramp_of(units: Floats) -> Ramp:
    changes = np.flatnonzero(np.diff(units)) + 1
    levels = [changes[0] - 1, *changes] if len(changes) else [LARGEST_COUNT]
    return Ramp(tuple((int(COUNTS[level]), float(units[level])) for level in levels))
