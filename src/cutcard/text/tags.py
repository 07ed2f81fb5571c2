"""A counting system as people give it: a name, or their own tags."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cutcard.engine.cards import ACE, TEN
from cutcard.engine.count import SYSTEMS, CountSystem, parse_system
from cutcard.engine.errors import CutcardError
from cutcard.text.arguments import as_mapping, check_in_order
from cutcard.text.cards import parse_cards
from cutcard.text.numbers import parse_number

LARGEST_TAG = 20


def read_system(count: str | Sequence[float] | Mapping[Any, float]) -> CountSystem:
    """By name, or as ten tags: for the ace, 2 to 9, and the tens."""
    text = count if isinstance(count, str) else " ".join(map(str, _tags_in(count)))
    if re.search("[a-zA-Z]", text):
        return parse_system(text)
    tags = [parse_number(word, "a tag") for word in re.findall(r"[^\s,;]+", text)]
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


def _tags_in(count: object) -> Iterable[object]:
    if not isinstance(count, Iterable):
        raise CutcardError(
            f"A count is a name, or ten tags in a list or by rank, not a {type(count).__name__}."
        )
    if (by_rank := as_mapping(count)) is None:
        check_in_order(count, "A count's tags")
        return count
    by_points: dict[int, object] = {}
    for ranks, tag in by_rank.items():
        for card in parse_cards(["A" if ranks in (ACE, 11) else ranks]):
            if by_points.setdefault(card.points, tag) != tag:
                raise CutcardError(f"The {card.rank} has another tag than a card of its value.")
    return [by_points[points] for points in sorted(by_points)]
