"""A whole file, with every cell accounted for.

Its tables are found, and become entries. Whatever is left is a title, a key to the codes, or a
remark, and the readers refuse a remark that may change a move.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutcard.engine.errors import CutcardError, quoted
from cutcard.importing.cells import CellSheet, check_size
from cutcard.importing.conditions import GameFacts
from cutcard.importing.entries import Entry, entries_of
from cutcard.importing.game_filter import for_this_game
from cutcard.importing.headings import MOVE_ROLES, Role
from cutcard.importing.keys import Key
from cutcard.importing.labels import (
    Section,
    are_all_upcards,
    is_bare_total,
    matchup_in,
    section_named,
)
from cutcard.importing.layout import CellTable, Text, has_a_header, sort_cells
from cutcard.importing.table_kinds import Holds, what_it_holds
from cutcard.importing.titles import OF_THE_SHEET, Part, parts_of, title_of


class Contents(NamedTuple):
    entries: list[Entry]  # for this game
    for_other_games: list[Entry]
    texts: list[Text]  # on lines of their own, less the key
    passed_over: list[tuple[CellTable, Holds]]
    notes: list[str]


def contents_of(
    name: str, ways: Iterable[list[CellSheet]], wanted: Holds, game: GameFacts
) -> Contents:
    """`ways` are the ways of cutting the file into cells. With no table, it has no entries."""
    sheets = next((sheets for sheets in ways if any(map(has_a_header, sheets))), [])
    for line in (line for sheet in sheets for line in sheet.lines):
        check_size(line)
    key, parts, texts, notes = Key(), list[Part](), list[Text](), list[str]()
    for sheet in sheets:
        tables, loose = sort_cells(sheet)
        loose = _without_key(tables, loose, key)
        parts += parts_of(tables, loose)
        texts += loose
        if sheet.is_hidden:
            notes.append(f"The hidden sheet {quoted(sheet.names[0])} was not read.")
        elif loose and not tables and ", sheet " in loose[0].line.where:
            notes.append(f"No table was found in the sheet {quoted(sheet.names[0])}.")
    holds = {
        table: what_it_holds(table, key) for table in dict.fromkeys(part.table for part in parts)
    }
    passed_over: list[tuple[CellTable, Holds]] = [
        (table, what) for table, what in holds.items() if what not in (wanted, Holds.BOTH)
    ]
    parts = [part for part in parts if holds[part.table] in (wanted, Holds.BOTH)]
    _check_which_way_up([*dict.fromkeys(part.table for part in parts)])
    entries = _entries(name, parts, game, notes)
    entries = [_in_usual_words(entry, key) for entry in entries]
    own, others = for_this_game(entries, game, notes)
    return Contents(own, others, texts, passed_over, [*notes, *_passed_over_notes(passed_over)])


def _without_key(tables: list[CellTable], texts: list[Text], key: Key) -> list[Text]:
    for row in (row for table in tables for row in table.rows):
        row.remarks[:] = filter(None, [key.take_from(row.line, each) for each in row.remarks])
    texts = [text._replace(text=key.take_from(text.line, text.text)) for text in texts]
    return [text for text in texts if text.text]


def _check_which_way_up(tables: list[CellTable]) -> None:
    """Pairs that go by one card look the same either way."""
    if any(table.header.is_turned for table in tables):
        for table in (table for table in tables if table.header.is_grid):
            if not table.header.is_turned and are_all_upcards(table.under(table.header.label)):
                raise table.header.line.refusal(
                    "the upcards could be along its top or down its side. Name a pair like 8,8."
                )


def _entries(name: str, parts: list[Part], game: GameFacts, notes: list[str]) -> list[Entry]:
    """The file's name is a title only where nothing in the file says what its hands are."""
    stem = Path(name).stem.replace("-", " ")
    labels = (label for part in parts for label in _hand_labels(part))
    is_unsaid = not any(part.section or part.table.header.of(Role.KIND) for part in parts)
    if not ((section := section_named(stem)) and is_unsaid and all(map(_may_be_bare, labels))):
        return entries_of(parts, game)
    if parts and section is not Section.SURRENDER:
        notes.append(f"Its rows are {section} hands, by the file's name.")
    titles = (title_of(str(section), OF_THE_SHEET),)
    named = [replace(part, titles=(*titles, *part.titles)) for part in parts]
    try:
        return entries_of(named, game)
    except CutcardError as error:
        raise CutcardError(f"{error} The file's name says that it has {section} hands.") from None


def _hand_labels(part: Part) -> list[str]:
    header = part.table.header
    if header.is_turned:
        return [column.heading for column in header.of(Role.GRID)]
    return [row.line.cell(header.label.at) for row in part.rows]


def _may_be_bare(label: str) -> bool:
    matchup = matchup_in(label)
    return matchup is None or is_bare_total(matchup.hand) or label.upper() in ("AA", "A,A")


def _in_usual_words(entry: Entry, key: Key) -> Entry:
    cells = {
        role: key.meaning(cell) if role in (Role.GRID, *MOVE_ROLES) else cell
        for role, cell in entry.cells.items()
    }
    return entry._replace(cells=cells)


def _passed_over_notes(passed_over: list[tuple[CellTable, Holds]]) -> list[str]:
    notes = []
    for what in Holds:
        lines = [table.header.line for table, holds in passed_over if holds is what]
        places = [line.where.partition(", ")[2] or "the top" for line in lines]
        if places:
            shown = places if len(places) <= 4 else [*places[:3], f"{len(places) - 3} more"]
            notes.append(f"Not read, as holding {what.value}: {'; '.join(shown)}.")
    return notes
