"""Bet ramps: units to bet at each count."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.text.numbers import has_currency_sign, parse_number
from cutcard.strategy.bounds import parse_bound, parse_count

MOST_UNITS = 1_000_000
LEAST_UNITS = Decimal("0.001")


@dataclass(frozen=True)
class Ramp:
    """The first step also covers every count below it, and 0 units sits the round out."""

    steps: tuple[tuple[int, float], ...]

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:g}" for count, units in self.steps)

    @property
    def notes(self) -> list[str]:
        (_, units), *others = self.steps
        if others or units == 1:
            return []
        top = units if units > 2 else 8
        return [
            f"The ramp {self} bets {units:g} units at every count. For a spread, "
            f"give a step for each bet, such as 0:1,2:{top / 2:g},4:{top:g}."
        ]

    def units_at(self, count: int) -> float:
        reached = [units for least, units in self.steps if count >= least]
        return reached[-1] if reached else self.steps[0][1]


def parse_ramp(ramp: str | Mapping[int, float]) -> Ramp:
    text = ",".join(f"{c}:{u}" for c, u in ramp.items()) if isinstance(ramp, Mapping) else str(ramp)
    if has_currency_sign(text):
        raise CutcardError(
            "A ramp is in units, such as 0:1,2:4. The unit is what sets the dollars."
        )
    steps: dict[int, float] = {}
    text = re.sub(r"([<>≤≥]=?)\s*", r"\1", re.sub(r"\s*(:|(?<![<>])=)\s*", ":", text))
    floors: list[int] = []  # the steps that say that they cover the counts below
    for pair in re.findall(r"[^\s,;]+", text) or [text]:
        typed_count, colon, typed_units = pair.partition(":")
        if not colon:
            raise CutcardError(f"{quoted(pair)} is not count:units. Write a ramp like 0:1,1:2,2:4.")
        # A range such as 2-3 runs until the next step.
        count, is_upwards = parse_bound(re.sub(r"(?<=\d)(-|\.\.)\+?\d+$", "", typed_count))
        units = parse_number(typed_units.lower().removesuffix("u"), "the units")
        if is_upwards is False:
            floors.append(count := parse_count(str(count - 1)))
        if not (units == 0 or LEAST_UNITS <= units <= MOST_UNITS):
            raise CutcardError(
                f"In {quoted(pair)}, the units must be 0, or 0.001 to {MOST_UNITS:,}."
            )
        if steps.setdefault(count, float(units)) != float(units):
            raise CutcardError(f"The ramp has two bets for the count {count}. Keep one.")
    if any(count > min(steps) for count in floors):
        raise CutcardError("Only a ramp's lowest step can cover the counts below it.")
    if not any(steps.values()):
        raise CutcardError("That ramp never bets. Give some count at least one unit.")
    return Ramp(tuple(sorted(steps.items())))
