"""The figures that a simulation's results are put in terms of, as people type them."""

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.text.numbers import Amount, parse_amount, parse_number, parse_whole

WIDEST_SPREAD = 1000
USUAL_BANKROLL = 10_000.0  # dollars
MOST_ROUNDS, MOST_THREADS = 10**13, 1024


def parse_bankroll(typed: Amount) -> float:
    return _between(parse_amount(typed, "the bankroll"), "The bankroll", 0.01, 1e12)


def parse_trip_hours(typed: Amount) -> float:
    return _between(typed, "The trip's hours", 0.01, 1e6)


def parse_risk(typed: Amount) -> float:
    """5%, 5 and 0.05 are the same."""
    text = str(typed).strip()
    number = _between(text.removesuffix("%"), "The risk", 1e-9, 99.99)
    return number / 100 if number >= 1 or text.endswith("%") else number


def parse_spread(typed: Amount) -> int:
    """12, 1-12 or 1:12."""
    top = str(typed).strip().removeprefix("1-").removeprefix("1:")
    return parse_whole(top, "the spread", 1, WIDEST_SPREAD)


def parse_rounds(typed: Amount) -> int:
    return parse_whole(typed, "the rounds", 1, MOST_ROUNDS)


def parse_threads(typed: Amount) -> int:
    return parse_whole(typed, "the threads", 1, MOST_THREADS)


def _between(typed: Amount, what: str, least: float, most: float) -> float:
    number = float(parse_number(typed, what.lower()))
    if not least <= number <= most:
        raise CutcardError(f"{what} must be from {least:g} to {most:g}, not {quoted(typed)}.")
    return number
