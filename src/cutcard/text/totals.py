"""A hand named by its total or its pair: `16`, `soft 18`, `pair of 8s`."""

import re

from cutcard.engine.errors import CutcardError, quoted
from cutcard.text.cards import Cards

_TOTAL = re.compile(r"(?:(hard|h|soft|s)\s*)?(\d\d?)|(\d\d?)\s*(hard|soft)")
_PAIR = re.compile(r"(?:a\s+)?pair\s*(?:of)?\s*(10|[2-9tjqka])(?:ce|en)?'?s?")


def cards_for(typed: Cards, from_split: bool = False) -> str | None:
    """The usual cards for such a hand, or None if cards themselves were given."""
    words = [typed] if isinstance(typed, str | int) else typed
    if not (isinstance(words, list) and all(isinstance(word, str | int) for word in words)):
        return None
    text = " ".join(map(str, words)).strip().lower()
    if pair := _PAIR.fullmatch(text):
        return f"{pair[1]} {pair[1]}".upper().replace("10", "T")
    if not (match := _TOTAL.fullmatch(text)):
        return None
    kind, total = match[1] or match[4], int(match[2] or match[3])
    if not kind and not 4 <= total <= 21:
        return None  # such as 88, which is two cards
    if kind not in ("soft", "s"):
        return _hard(total, text)
    # With the ace first, it would be a split ace.
    return _soft(total, text)[:: -1 if from_split else 1]


def _soft(total: int, typed: str) -> str:
    if not 12 <= total <= 21:
        raise CutcardError(f"A soft total is 12 to 21, not {quoted(typed)}.")
    return {12: "A A", 21: "A 5 5"}.get(total, f"A {total - 11}")


def _hard(total: int, typed: str) -> str:
    """Cards for a hard total: with a ten if there is room for one, and no pair if possible."""
    if not 4 <= total <= 21:
        raise CutcardError(f"A hard total is 4 to 21, not {quoted(typed)}.")
    if total <= 11:
        return f"{total - 2} 2"
    return "T 9 2" if total == 21 else f"T {total - 10}".replace("10", "T")
