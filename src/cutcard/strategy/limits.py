"""A table's limits, which bound the opening bet. Doubles and splits may pass them."""

import re
from typing import NamedTuple

from cutcard.engine.bets import LARGEST_BET
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import money
from cutcard.text.numbers import parse_bet

MAXIMUM_IN_BETS = 100  # how many times its minimum a table usually allows


class Limits(NamedTuple):
    least: int  # cents
    most: int

    def __str__(self) -> str:
        return f"{money(self.least)}-{money(self.most)}"

    def nearest(self, cents: float) -> float:
        return min(max(cents, self.least), self.most)


def parse_limits(typed: object) -> Limits | None:
    text = "-".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed).strip()
    if text.lower() in ("", "none"):
        return None
    ends = [end.strip() for end in re.split(r"(?i)[-–—:/]|\.\.|to", text, maxsplit=2)]
    if len(ends) != 2 or not all(ends):
        raise CutcardError(
            f"{quoted(typed)} is not a table's limits. Write them like 15-1000, or none."
        )
    if (limits := Limits(*map(parse_bet, ends))).least > limits.most:
        raise CutcardError(f"The limits {limits} have the larger first. Write the minimum first.")
    return limits


def usual_limits(lowest_bet: int, highest_bet: int = 0) -> Limits:
    """For a table whose limits are not given."""
    return Limits(lowest_bet, min(max(MAXIMUM_IN_BETS * lowest_bet, highest_bet), LARGEST_BET))
