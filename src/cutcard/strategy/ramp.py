"""Bet ramps: units to bet at each count."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.text.numbers import parse_number

MOST_UNITS = 1_000_000
LARGEST_COUNT = 40  # either way; the simulator takes any count beyond as this


@dataclass(frozen=True)
class Ramp:
    """The first step also covers every count below it, and 0 units sits the round out."""

    steps: tuple[tuple[int, float], ...]

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:g}" for count, units in self.steps)

    def units_at(self, count: int) -> float:
        reached = [units for least, units in self.steps if count >= least]
        return reached[-1] if reached else self.steps[0][1]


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
