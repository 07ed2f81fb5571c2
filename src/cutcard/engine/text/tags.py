"""A counting system as people give it: a name, or their own tags."""

import re
from collections.abc import Iterable, Sequence

from cutcard.engine.cards import TEN
from cutcard.engine.count import SYSTEMS, CountSystem, parse_system
from cutcard.engine.errors import CutcardError
from cutcard.engine.text.numbers import parse_number

LARGEST_TAG = 20


def read_system(count: str | Sequence[float]) -> CountSystem:
    """By name, or as ten tags: for the ace, 2 to 9, and the tens."""
    text = (
        count
        if isinstance(count, str) or not isinstance(count, Iterable)
        else " ".join(map(str, count))
    )
    if re.search("[a-zA-Z]", str(text)):
        return parse_system(str(text))
    tags = [parse_number(word, "a tag") for word in re.findall(r"[^\s,;]+", str(text))]
    if len(tags) != TEN or any(abs(tag) > LARGEST_TAG or 2 * tag % 1 for tag in tags):
        raise CutcardError(
            f"A count is a name, or ten tags for A, 2 to 9 and T, in halves up to {LARGEST_TAG}.\n"
            "Hi-Lo is -1,1,1,1,1,1,0,0,0,-1."
        )
    for system in SYSTEMS:  # so that KO's tags get KO's starting count
        if list(system.tags) == tags and not system.red_seven:
            return system
    name = " ".join(f"{rank}:{float(tag):g}" for rank, tag in zip("A23456789T", tags, strict=True))
    return CountSystem(name, tuple(map(float, tags)))
