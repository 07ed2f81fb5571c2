"""Checks on what a program passes where several things are expected.

Looping over a mapping gives only its keys, over a set any order, and over bytes their numbers.
"""

from collections.abc import Mapping, Set
from typing import Any

from cutcard.engine.errors import CutcardError


def as_mapping(given: Any) -> Mapping[Any, Any] | None:
    """A dictionary, a Counter, or a labelled series such as pandas' `value_counts` gives."""
    if isinstance(given, Mapping):
        return given
    if hasattr(given, "keys") and list(given.keys()) != list(range(len(given))):
        return dict(given.items())
    return None


def check_in_order(given: object, what: str) -> None:
    if isinstance(given, Mapping | Set | bytes | bytearray):
        raise CutcardError(f"{what} come in order, as a list, and not a {type(given).__name__}.")
