"""JSON as cells. Each table in it is a sheet, named by the keys that lead to it."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cutcard.engine.errors import CutcardError, quoted
from cutcard.importing.cells import (
    MOST_COLUMNS,
    MOST_LINES,
    CellSheet,
    Line,
    tidy,
    too_many_rows,
)
from cutcard.importing.headings import Role, role_named
from cutcard.importing.labels import are_all_upcards, matchup_in, upcards_named
from cutcard.strategy.chart_rows import UPCARDS

DEEPEST = 10  # objects and lists inside each other

Keys = tuple[str, ...]


def json_sheets(name: str, text: str) -> list[CellSheet]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) != value:
                raise CutcardError(f"{name} has the key {quoted(key)} twice in one place.")
        return found

    try:
        value = json.loads(text, object_pairs_hook=without_repeats)
    except CutcardError:
        raise
    except (ValueError, RecursionError) as error:
        raise CutcardError(f"{name} is not JSON: {error}.") from None
    sheets = [] if _is_plain(value) else [*islice(_sheets(name, value, (), None), MOST_LINES + 1)]
    if sum(len(sheet.lines) or 1 for sheet in sheets) > MOST_LINES:
        raise too_many_rows(name)
    return sheets


def _sheets(name: str, value: Any, keys: Keys, upcards: list[Any] | None) -> Iterator[CellSheet]:
    """`upcards` is the nearest list of them, which is the header for any lists of moves."""
    where = f"{name}, {quoted('.'.join(keys))}" if keys else name
    if len(keys) > DEEPEST:
        raise CutcardError(f"{where} is nested over {DEEPEST} deep, which no table is.")
    if isinstance(value, list):
        yield from _list_sheets(name, where, value, keys, upcards)
        return
    if _is_a_play(value):
        yield CellSheet([_line(where, value), _line(where, value.values())], keys)
        return
    upcards = next((each for key, each in value.items() if _is_a_header(key, each)), upcards)
    value = _with_rows_named({key: each for key, each in value.items() if each is not upcards})
    plain = {key: each for key, each in value.items() if _is_plain(each)}
    records = {key: each for key, each in value.items() if _is_a_record(key, each)}
    lists = {key: each for key, each in value.items() if _is_flat(each, list)}
    titles = (*keys, *(f"{key}: {each}" for key, each in plain.items() if isinstance(each, str)))
    titles = titles if len(plain) <= DEEPEST else keys
    if plain:
        yield CellSheet(_key_lines(where, plain), keys)
    if records:
        yield CellSheet(_record_lines(where, records), titles)
    if lists:
        yield _grid(where, lists, upcards)._replace(names=titles)
    for key, each in value.items():
        if key not in plain and key not in records and key not in lists:
            for sheet in _sheets(name, each, (*keys, key), upcards):
                yield sheet._replace(names=(*titles, *sheet.names[len(keys) :]))


def _list_sheets(
    name: str, where: str, items: list[Any], keys: Keys, upcards: list[Any] | None
) -> Iterator[CellSheet]:
    numbered = {f"item {number}": item for number, item in enumerate(items, start=1)}
    if all(_is_flat(item, dict) for item in items):
        lines = _record_lines(where, numbered)
        yield CellSheet([line._replace(cells=line.cells[1:]) for line in lines], keys)
    elif all(_is_plain(item) or _is_flat(item, list) for item in items):
        rows = {key: [item] if _is_plain(item) else item for key, item in numbered.items()}
        header = [_line(where, ["", *upcards])] if upcards else []
        yield CellSheet(
            [*header, *(_line(f"{where}, {key}", row) for key, row in rows.items())], keys
        )
    elif all(map(_is_a_named_row, items)):
        pairs = (sorted(item.values(), key=_is_plain) for item in items)
        named = {str(hand): moves for moves, hand in pairs}
        if len(named) < len(items):
            raise CutcardError(f"{where} gives a hand twice. Keep one.")
        yield from _sheets(name, named, keys, upcards)
    else:
        yield from _sheets(name, numbered, keys, upcards)


def _is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_flat(value: Any, kind: type[dict[Any, Any]] | type[list[Any]]) -> bool:
    if not isinstance(value, kind):
        return False
    return all(map(_is_plain, value.values() if isinstance(value, dict) else value))


def _is_a_play(value: dict[str, Any]) -> bool:
    """Whether it is like {"hand": 16, "dealer": 10, "index": 0}, whatever else it holds."""
    plain = {key: tidy(each) for key, each in value.items() if _is_plain(each)}
    has_a_hand = any(role_named(key) is Role.HAND and matchup_in(plain[key]) for key in plain)
    return has_a_hand and any(role_named(key) in (Role.INDEX, Role.MOVE) for key in plain)


def _is_a_record(key: str, value: Any) -> bool:
    """A row under a hand or an upcard, and not a legend or a description."""
    if not (_is_flat(value, dict) and (matchup_in(key) or upcards_named(key))):
        return False
    return not any(map(_is_a_matchup, value))  # H17 may be the rule that a list is for


def _is_a_matchup(key: str) -> bool:
    return bool((found := matchup_in(key)) and found.upcard)


def _is_a_header(key: str, value: Any) -> bool:
    is_named_so = re.search("(?i)dealer|^up|column|header", key)
    return bool(is_named_so and _is_flat(value, list) and are_all_upcards(map(tidy, value)))


def _is_a_named_row(item: Any) -> bool:
    """Whether it is like {"hand": 16, "moves": [...]}."""
    return isinstance(item, dict) and sorted(map(_is_plain, item.values())) == [False, True]


def _with_rows_named(value: dict[str, Any]) -> dict[str, Any]:
    """A list of hands beside as many lists of moves, as one list of moves for each hand."""
    if len(value) == 2 and all(isinstance(each, list) for each in value.values()):
        rows, hands = sorted(value.values(), key=lambda each: _is_flat(each, list))
        is_a_grid = _is_flat(hands, list) and all(_is_flat(row, list) for row in rows)
        if is_a_grid and len(rows) == len(hands) == len({*map(str, hands)}):
            return dict(zip(map(str, hands), rows, strict=True))
    return value


def _key_lines(where: str, plain: dict[str, Any]) -> list[Line]:
    """Keys such as "16 vs 10" make a list. Any others are a legend or a description."""
    lines = [_line(f"{where}, key {quoted(key)}", [key, each]) for key, each in plain.items()]
    is_a_list = any(map(_is_a_matchup, plain))
    return [_line(where, ["hand", "move"]), *lines] if is_a_list else lines


def _record_lines(where: str, records: dict[str, Any]) -> list[Line]:
    headings = [*dict.fromkeys(key for record in records.values() for key in record)]
    if len(headings) > MOST_COLUMNS:
        raise CutcardError(f"{where} has over {MOST_COLUMNS} columns, which is too many.")
    rows = (
        _line(f"{where}, {quoted(key)}", [key, *map(record.get, headings)])
        for key, record in records.items()
    )
    return [_line(where, ["hand", *headings]), *rows]


def _grid(where: str, lists: dict[str, Any], upcards: list[Any] | None) -> CellSheet:
    rows = [_line(f"{where}, {quoted(key)}", [key, *cells]) for key, cells in lists.items()]
    if upcards is None and any(len(cells) != len(UPCARDS) for cells in lists.values()):
        return CellSheet(rows)
    header = _line(where, ["hand", *(upcards or UPCARDS)])
    return CellSheet([header, *rows], has_assumed_upcards=upcards is None)


def _line(where: str, cells: Iterable[Any]) -> Line:
    return Line(where, [*map(tidy, cells)])
