"""Checks on what a program passes where several things are expected.

Looping over a mapping gives only its keys, over a set any order, and over bytes their numbers.
"""

from collections.abc import Mapping, Set
from numbers import Number
from typing import Any

from cutcard.engine.errors import CutcardError


def as_mapping(given: Any) -> Mapping[Any, Any] | None:
    """A dictionary, a Counter, or a labelled series such as pandas' `value_counts` gives."""
    if isinstance(given, Mapping):
        return given
    if not hasattr(given, "keys") or list(given.keys()) == list(range(len(given))):
        return None
    if not any(isinstance(value, Number) for value in given):
        return None
    # A filtered column of a data frame keeps its row numbers, which look like cards.
    if isinstance(next(iter(given.keys())), Number) and getattr(given, "name", "") != "count":
        raise CutcardError(
            "This series is labelled with numbers, which may be cards or rows. "
            "Pass its .tolist() or .to_dict()."
        )
    return dict(given.items())


def check_in_order(given: object, what: str) -> None:
    if isinstance(given, Mapping | Set | bytes | bytearray):
        raise CutcardError(f"{what} come in order, as a list, and not a {type(given).__name__}.")
