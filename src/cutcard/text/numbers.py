"""Numbers as people type them."""

import re
import unicodedata
from decimal import Decimal

from cutcard.engine.bets import check_bet
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR

LARGEST_SEED = 2**64 - 1
FASTEST_PACE = 10_000  # rounds an hour
IN_WORDS = "none one two three four five six seven eight nine ten eleven".split()  # noqa: SIM905

Amount = str | int | float | Decimal

_NUMBER = re.compile(r"([+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,3})?)([kmbt]?)")
_THOUSANDS = re.compile(r"[+-]?[1-9](\d{0,2}(,\d{3})*|\d?(,\d\d)+),\d{3}(\.\d*)?[kmbt]?")
_DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}((\.\d{3}){2,}(,\d+)?|\.\d{3},\d+)")
_POINT_OR_THOUSANDS = re.compile(r"\D*([1-9]\d{0,2})\.(\d{3})[^\dkmbte.,]*", re.IGNORECASE)
_CURRENCY_WORD = re.compile(
    r"\b(us|ca?|au?|nz|hk|s|r)(?=\$)|(?<![a-z])(usd|eur|gbp|cad|aud|chf|euros?|dollars?|kr|zł)\b"
)
DECIMAL_COMMA = re.compile(r"[+-]?[^\d\s,]?\d+,\d{1,2}[^\d\s,]?")
_SUFFIXES = {"": 0, "k": 3, "m": 6, "b": 9, "t": 12}


def parse_number(typed: Amount, what: str) -> Decimal:
    """A number as people write it: `1,000`, `$12.50`, `12,5 €`, `1e9`, `100M`."""
    if isinstance(typed, int) and typed.bit_length() > 100:  # too long even to print
        raise CutcardError(f"That number is far too large for {what}.")
    if callable(typed) or isinstance(typed, list | tuple | set | dict):
        raise CutcardError(f"Give {what} as a number or as text, not a {type(typed).__name__}.")
    text = _CURRENCY_WORD.sub("", str(typed).lower().replace("\N{MINUS SIGN}", "-"))
    text = "".join("$" if has_currency_sign(each) and each != "¢" else each for each in text)
    text = re.sub(r"^(\s*[+-]?)\$|\$\s*$", r"\1", text.replace("_", "")).strip()
    text = re.sub(r"\s(?=\d{3}\b|[kmbt]$)", "", text)  # 1 000 is a number, and 10 20 is not
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif _DOTTED_THOUSANDS.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    elif DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not (match := _NUMBER.fullmatch(text)):
        shown = quoted(typed) if str(typed).strip() else "An empty entry"
        raise CutcardError(f"{shown} is not a number. Write {what} in digits.")
    sign, digits, exponent = Decimal(match[1]).as_tuple()
    return Decimal((sign, digits, int(exponent) + _SUFFIXES[match[2]]))  # exact at any length


def parse_amount(typed: Amount, what: str) -> Decimal:
    """Money or rounds, which never have three decimals: `10.000` may be ten thousand."""
    if isinstance(typed, str) and (parts := _POINT_OR_THOUSANDS.fullmatch(typed)):
        raise CutcardError(
            f"{quoted(typed)} is ambiguous: its point may mark thousands. "
            f"Write {parts[1]}{parts[2]}, or at most two decimals, for whole cents."
        )
    return parse_number(typed, what)


def has_currency_sign(text: str) -> bool:
    return any(unicodedata.category(letter) == "Sc" for letter in text)


def parse_whole(typed: Amount, what: str, least: int, most: int) -> int:
    number = parse_amount(typed, what)
    if not least <= number <= most or number != int(number):
        raise CutcardError(
            f"{what.capitalize()} must be a whole number from {least:,} to {most:,}, "
            f"not {quoted(typed)}."
        )
    return int(number)


def parse_seed(typed: Amount | None) -> int | None:
    return None if typed is None else parse_whole(typed, "a seed", 0, LARGEST_SEED)


def parse_rounds_per_hour(typed: Amount) -> int:
    return parse_whole(typed, "the rounds an hour", 1, FASTEST_PACE)


def signed(number: float) -> str:
    return f"{number:+g}" if number else "0"


def parse_bet(typed: Amount) -> int:
    """A bet typed in dollars, as cents."""
    numerator, denominator = parse_amount(typed, "a bet").as_integer_ratio()
    cents, fraction = divmod(numerator * DOLLAR, denominator)
    if fraction and cents >= 0:
        raise CutcardError(f"A bet is in whole cents, and {quoted(typed)} is not.")
    return check_bet(cents)
