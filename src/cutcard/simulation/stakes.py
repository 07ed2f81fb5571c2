"""The money that a simulation's results are put in terms of."""

from dataclasses import dataclass
from typing import Self

from cutcard.engine.bets import parse_bet
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.text.money import DOLLAR
from cutcard.engine.text.numbers import (
    Amount,
    parse_amount,
    parse_number,
    parse_rounds_per_hour,
    parse_whole,
)

WIDEST_SPREAD = 1000


@dataclass(frozen=True)
class Stakes:
    unit: float  # dollars, as is the bankroll
    bankroll: float
    rounds_per_hour: int
    trip_hours: float
    risk: float
    spread: int | None

    @classmethod
    def parse(
        cls,
        unit: Amount,
        bankroll: Amount,
        rounds_per_hour: Amount,
        trip_hours: Amount,
        risk: Amount,
        spread: Amount | None,
    ) -> Self:
        return cls(
            unit=parse_bet(unit) / DOLLAR,
            bankroll=_between(parse_amount(bankroll, "the bankroll"), "The bankroll", 0.01, 1e12),
            rounds_per_hour=parse_rounds_per_hour(rounds_per_hour),
            trip_hours=_between(trip_hours, "The trip's hours", 0.01, 1e6),
            risk=_parse_risk(risk),
            spread=None if spread is None else _parse_spread(spread),
        )


def _parse_risk(typed: Amount) -> float:
    """5%, 5 and 0.05 are the same."""
    text = str(typed).strip()
    number = _between(text.removesuffix("%"), "The risk", 1e-9, 99.99)
    return number / 100 if number >= 1 or text.endswith("%") else number


def _parse_spread(typed: Amount) -> int:
    """12, 1-12 or 1:12."""
    top = str(typed).strip().removeprefix("1-").removeprefix("1:")
    return parse_whole(top, "the spread", 1, WIDEST_SPREAD)


def _between(typed: Amount, what: str, least: float, most: float) -> float:
    number = float(parse_number(typed, what.lower()))
    if not least <= number <= most:
        raise CutcardError(f"{what} must be from {least:g} to {most:g}, not {quoted(typed)}.")
    return number
