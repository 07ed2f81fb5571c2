"""The figures that a simulation's results are put in terms of, as people type them."""

import re

from cutcard.engine.errors import CutcardError, quoted
from cutcard.text.numbers import Amount, parse_amount, parse_number, parse_whole

WIDEST_SPREAD = 1000
USUAL_BANKROLL = 10_000.0  # dollars
MOST_ROUNDS, MOST_THREADS = 10**13, 1024
_HOURS = re.compile(r"(?<=\d) ?(h|hrs?|hours?)\s*$", re.IGNORECASE)
_FRACTIONS = {"full": "1", "half": "1/2", "third": "1/3", "quarter": "1/4"}


def parse_bankroll(typed: Amount) -> float:
    return _between(parse_amount(typed, "the bankroll"), "The bankroll", 0.01, 1e12)


def parse_trip_hours(typed: Amount) -> float:
    hours = _HOURS.sub("", typed) if isinstance(typed, str) else typed
    return _between(hours, "The trip's hours", 0.01, 1e6)


def parse_risk(typed: Amount) -> float:
    return _share(typed, "The risk")


def parse_precision(typed: Amount) -> float:
    return _share(typed, "The precision")


def parse_kelly(typed: Amount) -> float:
    """0.5, 1/2, 50% and half are the same."""
    text = str(typed).strip().lower().removesuffix("kelly").strip(" -")
    top, _, bottom = _FRACTIONS.get(text, text).replace("%", "/100").partition("/")
    parts = [float(parse_number(part, "the Kelly fraction")) for part in (top, bottom or "1")]
    if not (parts[1] > 0 and 0.01 <= parts[0] / parts[1] <= 2):
        raise CutcardError(f"The Kelly fraction must be from 0.01 to 2, not {quoted(typed)}.")
    return parts[0] / parts[1]


def parse_spread(typed: Amount) -> int:
    """12, 1-12 or 1:12."""
    top = str(typed).strip().removeprefix("1-").removeprefix("1:")
    return parse_whole(top, "the spread", 1, WIDEST_SPREAD)


def parse_rounds(typed: Amount) -> int:
    return parse_whole(typed, "the rounds", 1, MOST_ROUNDS)


def parse_threads(typed: Amount) -> int:
    return parse_whole(typed, "the threads", 1, MOST_THREADS)


def _share(typed: Amount, what: str) -> float:
    """5%, 5 and 0.05 are the same."""
    text = str(typed).strip()
    number = _between(text.removesuffix("%"), what, 1e-9 if text.endswith("%") else 1e-12, 99.99)
    return number / 100 if number >= 1 or text.endswith("%") else number


def _between(typed: Amount, what: str, least: float, most: float) -> float:
    number = float(parse_number(typed, what.lower()))
    if not least <= number <= most:
        raise CutcardError(f"{what} must be from {least:g} to {most:,.15g}, not {quoted(typed)}.")
    return number
