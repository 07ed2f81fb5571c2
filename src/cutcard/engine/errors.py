"""The one error that bad input raises, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 40


class CutcardError(ValueError):
    """Bad input. The message names the cause and, where there is one, the fix."""


def quoted(value: object) -> str:
    """What a user gave us, shortened and escaped so that it is safe to print."""
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that looks most like a mistyped word."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    typed = word[:LONGEST_QUOTE].lower()
    return by_lower_case[get_close_matches(typed, by_lower_case, n=1, cutoff=0)[0]]


def listed(words: Iterable[str], last: str = "or") -> str:
    """Words as a sentence lists them: "hit, stand or double"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final
