"""Bet ramps: what to bet at each count, in units or in dollars, on one hand or several."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR
from cutcard.strategy.bounds import parse_bound, parse_count
from cutcard.text.numbers import has_currency_sign, parse_bet, parse_number

MOST_UNITS, LEAST_UNITS = 1_000_000, Decimal("0.001")
MOST_HANDS_BET = 3
LONGEST_RAMP = 2000  # characters


class Rung(NamedTuple):
    least: int  # count
    size: float  # of each hand's bet; 0 sits the round out
    hands: int = 1


@dataclass(frozen=True)
class Ramp:
    """The first step also covers every count below it."""

    steps: tuple[Rung, ...]
    is_in_dollars: bool = False

    def __str__(self) -> str:
        def bet(size: float, hands: int) -> str:
            sign = "$" if self.is_in_dollars and size else ""
            figure = f"{size:.2f}" if sign and size % 1 else f"{size:.12g}"
            return f"{f'{hands}x' if hands > 1 else ''}{sign}{figure}"

        return ",".join(f"{count}:{bet(size, hands)}" for count, size, hands in self.steps)

    @property
    def notes(self) -> list[str]:
        (_, units, _), *others = self.steps
        if others or units == 1 or self.is_in_dollars:
            return []
        top = units if units > 2 else 8
        return [
            f"The ramp {self} bets {units:g} units at every count. For a spread, "
            f"give a step for each bet, such as 0:1,2:{top / 2:g},4:{top:g}."
        ]

    def step_at(self, count: int) -> Rung:
        return next((step for step in reversed(self.steps) if count >= step.least), self.steps[0])


def parse_ramp(ramp: str | Mapping[int, float | str]) -> Ramp:
    if not isinstance(ramp, str | Mapping | Ramp):
        raise CutcardError(
            "A ramp is text such as '0:1,2:4', or a dictionary such as {0: 1, 2: 4}, "
            f"not a {type(ramp).__name__}."
        )
    text = ",".join(f"{c}:{u}" for c, u in ramp.items()) if isinstance(ramp, Mapping) else str(ramp)
    if len(text) > LONGEST_RAMP:
        raise CutcardError(f"A ramp can be at most {LONGEST_RAMP:,} characters long.")
    steps: dict[int, Rung] = {}
    floors: list[int] = []  # the steps that say that they cover the counts below
    kinds: set[bool] = set()
    for pair in re.findall(r"[^\s,;]+", _tightened(text)) or [text]:
        typed_count, colon, typed_bet = pair.partition(":")
        if not colon:
            raise CutcardError(f"{quoted(pair)} is not count:units. Write a ramp like 0:1,1:2,2:4.")
        # A range such as 2-3 runs until the next step.
        count, is_upwards = parse_bound(re.sub(r"(?<=\d)(-|\.\.)\+?\d+$", "", typed_count))
        if is_upwards is False:
            floors.append(count := parse_count(str(count - 1)))
        step = Rung(count, *_parse_bet(pair, typed_bet))
        kinds |= {has_currency_sign(typed_bet)} if step.size else set()
        if steps.setdefault(count, step) != step:
            raise CutcardError(f"The ramp has two bets for the count {count}. Keep one.")
    if any(count > min(steps) for count in floors):
        raise CutcardError("Only a ramp's lowest step can cover the counts below it.")
    if not kinds:
        raise CutcardError("That ramp never bets. Give some count at least one unit.")
    if len(kinds) > 1:
        raise CutcardError("A ramp is all in units or all in dollars: give every bet a $, or none.")
    return Ramp(tuple(sorted(steps.values())), is_in_dollars=kinds.pop())


def _tightened(text: str) -> str:
    """The text with no space or thousands' comma inside a step."""
    text = re.sub(r"([<>≤≥]=?)\s*", r"\1", re.sub(r"\s*(:|(?<![<>])=)\s*", ":", text))
    text = re.sub(r"(?<=\d)\s*[xX×*]\s*", "x", text)
    return re.sub(r"(?<=\d),(?=\d{3}(?![\d:]))", "", text)


def _parse_bet(pair: str, typed: str) -> tuple[float, int]:
    hands, _, typed = typed.lower().rpartition("x")
    if hands not in ("", *map(str, range(1, MOST_HANDS_BET + 1))):
        raise CutcardError(
            f"In {quoted(pair)}, the hands must be 1 to {MOST_HANDS_BET}, as in 2x4."
        )
    try:
        size = parse_number(typed.removesuffix("u"), "the units")
    except CutcardError as error:
        raise CutcardError(f"In the ramp's step {quoted(pair)}: {error}") from None
    if not size:
        return 0.0, 1
    if has_currency_sign(typed):
        return parse_bet(typed) / DOLLAR, int(hands or 1)
    if not LEAST_UNITS <= size <= MOST_UNITS:
        raise CutcardError(f"In {quoted(pair)}, the units must be 0, or 0.001 to {MOST_UNITS:,}.")
    return float(size), int(hands or 1)


ONE_TO_TWELVE = parse_ramp("0:1,1:2,2:4,3:6,4:8,5:10,6:12")  # for Hi-Lo
