"""A count as people write it, with or without a side: `-1`, `3+`, `≤0`, `+4 or higher`."""

import re

from cutcard.engine.errors import CutcardError, quoted
from cutcard.text.numbers import parse_number

LARGEST_COUNT = 40  # either way; the simulator takes any count beyond as this
LEVELS = 2 * LARGEST_COUNT + 1  # level 0 is the lowest count

OR_MORE = r"(?:or|and|&) ?(?:more|higher|above|over|up|greater)"
OR_LESS = r"(?:or|and|&) ?(?:less|lower|below|under|fewer)"

_COUNT = r"([+-]?\s?\d+(?:[.,]\d+)?)"
# Each wording, whether it means the counts above, and how far its threshold is from its number.
_SIDES = (
    (rf"(?:≥|>=|=>|at least|from|(?:at )?{OR_MORE})\s*{_COUNT}", True, 0),
    (rf"{_COUNT}\s*(?:\+|{OR_MORE})", True, 0),
    (rf"(?:>|above|over|(?:more|greater) than)\s*{_COUNT}", True, 1),
    (rf"(?:<|below|under|less than)\s*{_COUNT}", False, 0),
    (r"(0)\s*-", False, 0),  # as printed charts mean it: any negative count
    (rf"(?:≤|<=|=<|at most|up to|(?:at )?{OR_LESS})\s*{_COUNT}", False, 1),
    (rf"{_COUNT}\s*(?:-|{OR_LESS})", False, 1),
)


def within_bounds(count: int) -> int:
    return max(-LARGEST_COUNT, min(count, LARGEST_COUNT))


def parse_bound(typed: str) -> tuple[int, bool | None]:
    """The lowest count of the upper side, and whether that side is the one meant, if either is."""
    text = re.sub(
        r"^(at (?!least|most)|if |when )?(tc|true count)?", "", typed.lower().replace("−", "-")
    ).strip()
    if minus_last := re.fullmatch(r"([1-9]\d?)\s*-", text):
        raise CutcardError(f"{quoted(typed)} could be -{minus_last[1]} or ≤{minus_last[1]}.")
    for wording, is_upwards, further in _SIDES:
        if match := re.fullmatch(wording, text):
            return parse_count(str(parse_count(match[1].replace(" ", "")) + further)), is_upwards
    return parse_count(text), None


def parse_count(typed: str) -> int:
    count = parse_number(typed, "a count")
    if abs(count) > LARGEST_COUNT or count != int(count):
        raise CutcardError(
            f"A count is a whole number from -{LARGEST_COUNT} to {LARGEST_COUNT}, "
            f"not {quoted(typed)}."
        )
    return int(count)
