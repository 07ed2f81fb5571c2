"""Money is whole cents inside, and dollars wherever people read or type it."""

import re
from decimal import Decimal

from cutcard.engine.errors import CutcardError, quoted

DOLLAR = 100
DEFAULT_BET = 25 * DOLLAR
LARGEST_BET = 1_000_000 * DOLLAR
LARGEST_SEED = 2**64 - 1
FASTEST_PACE = 10_000  # rounds an hour

Amount = str | int | float | Decimal

_NUMBER = re.compile(r"([+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,3})?)([kmbt]?)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?[kmbt]?")
DECIMAL_COMMA = re.compile(r"[+-]?\$?\d+,\d{1,2}")
_SUFFIXES = {"": 0, "k": 3, "m": 6, "b": 9, "t": 12}


def parse_number(typed: Amount, what: str) -> Decimal:
    """A number as people write it: `1,000`, `$12.50`, `12,5`, `1e9`, `100M`."""
    if isinstance(typed, int) and typed.bit_length() > 100:  # too long even to print
        raise CutcardError(f"That number is far too large for {what}.")
    text = re.sub(r"[_$]", "", str(typed)).strip().lower().replace("\N{MINUS SIGN}", "-")
    text = re.sub(r"\s(?=\d{3}\b|[kmbt]$)", "", text)  # 1 000 is a number, and 10 20 is not
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not (match := _NUMBER.fullmatch(text)):
        raise CutcardError(f"{quoted(typed)} is not a number. Write {what} in digits.")
    sign, digits, exponent = Decimal(match[1]).as_tuple()
    return Decimal((sign, digits, int(exponent) + _SUFFIXES[match[2]]))  # exact at any length


def parse_whole(typed: Amount, what: str, least: int, most: int) -> int:
    number = parse_number(typed, what)
    if not least <= number <= most or number != int(number):
        raise CutcardError(
            f"{what.capitalize()} must be a whole number from {least:,} to {most:,}, "
            f"not {quoted(typed)}."
        )
    return int(number)


def parse_bet(typed: Amount) -> int:
    """A bet typed in dollars, as cents."""
    numerator, denominator = parse_number(typed, "a bet").as_integer_ratio()
    cents, fraction = divmod(numerator * DOLLAR, denominator)
    if fraction and cents >= 0:
        raise CutcardError(f"A bet is in whole cents, and {quoted(typed)} is not.")
    return check_bet(cents)


def check_bet(cents: int) -> int:
    if type(cents) is not int:
        raise CutcardError(f"A bet is a whole number of cents, not {quoted(cents)}.")
    if cents < 1:
        raise CutcardError("A bet must be at least $0.01.")
    if cents > LARGEST_BET:
        raise CutcardError(f"A bet can be at most {money(LARGEST_BET)}.")
    return cents


def dollars(cents: int) -> int | float:
    """For JSON: 25 and 37.5."""
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def money(cents: int, *, signed: bool = False) -> str:
    """For people: $2,000, $37.50, and with a sign +$25."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}" + (f".{part:02}" if part else "")
