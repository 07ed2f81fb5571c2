"""A sheet's cells, sorted: each is in a table's header, in one of its rows, or is loose text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from cutcard.importing.cells import CellSheet, Line, is_blank, is_measurement
from cutcard.importing.conditions import only_conditions
from cutcard.importing.headers import LINES_AHEAD, Header, headers_in
from cutcard.importing.headings import MOVE_ROLES, Role, TableColumn
from cutcard.importing.index_text import count_in
from cutcard.importing.keys import is_a_key, with_keys_joined
from cutcard.importing.labels import (
    is_insurance,
    matchup_in,
    rows_named,
    section_named,
    upcards_named,
)
from cutcard.importing.moves import moves_in


class Text(NamedTuple):
    """Cells next to each other that no table's column accounts for."""

    number: int  # of its line in the sheet
    line: Line
    at: int
    text: str
    may_be_a_title: bool = True


class Row(NamedTuple):
    number: int
    line: Line
    remarks: list[str]  # beside it


@dataclass(eq=False)
class CellTable:
    sheet: CellSheet
    header: Header
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def grid_columns(self) -> list[TableColumn]:
        """The upcards' columns. Where 1 and 11 are both there, an empty one is left out."""
        columns = self.header.of(Role.GRID)
        filled = [each for each in columns if not all(map(is_blank, self.under(each)))]
        named = {upcards_named(column.heading) for column in filled} - {()}
        return [
            each for each in columns if each in filled or upcards_named(each.heading) not in named
        ]

    def under(self, column: TableColumn) -> list[str]:
        return [row.line.cell(column.at) for row in self.rows]

    def cells(self, *roles: Role) -> list[str]:
        """The cells under these roles that are not blank."""
        cells = (cell for column in self.header.of(*roles) for cell in self.under(column))
        return [cell for cell in cells if not is_blank(cell)]


def has_a_header(sheet: CellSheet) -> bool:
    return any(_headers(sheet, number) for number in range(len(sheet.lines)))


def sort_cells(sheet: CellSheet) -> tuple[list[CellTable], list[Text]]:
    tables: list[CellTable] = []
    texts: list[Text] = []
    under_way: list[CellTable] = []
    for number, line in enumerate(sheet.lines):
        started = [CellTable(sheet, header) for header in _headers(sheet, number)]
        under_way = [
            table
            for table in under_way
            if line.level is None and not any(table.header.overlaps(t.header) for t in started)
        ]
        taken = {at for table in started for at in table.header.span}
        texts += (text for table in started for text in _heading_texts(number, table.header))
        rows = []
        for table in under_way:
            if _is_a_row(line, table.header, sheet.lines[max(number - 1, 0) : number + 2]):
                line = with_label_mended(line, table.header)
                table.rows.append(row := Row(number, line, [*line.comments]))
                rows.append((table.header, row))
                taken |= _taken_by(line, table.header)
        for text in _loose_texts(number, line, taken):
            texts += _beside_a_row(text, rows)
        comments = () if rows else line.comments
        texts += (Text(number, line, 0, comment, may_be_a_title=False) for comment in comments)
        tables += started
        under_way += started
    return [table for table in tables if table.rows], texts


def with_label_mended(line: Line, header: Header) -> Line:
    """A hand such as A,7, in a file of commas with no quotes round it, is cut in two."""
    at, end = header.label.at, header.span.stop
    label = f"{line.cell(at)},{line.cell(at + 1)}"
    is_too_long = bool(line.cell(end)) and not header.line.cell(end)
    if header.is_grid:
        is_too_long |= len(line.cells) > len(header.line.cells)
    is_two_cards = upcards_named(line.cell(at + 1)) and len(rows_named(label)) == 1
    if not (is_too_long and is_two_cards):
        return line
    return line._replace(cells=[*line.cells[:at], label, *line.cells[at + 2 :]])


def _headers(sheet: CellSheet, number: int) -> list[Header]:
    return headers_in(sheet.lines[number], sheet.lines[number + 1 : number + 1 + LINES_AHEAD])


def _heading_texts(number: int, header: Header) -> Iterator[Text]:
    """The corner may be a title, and a heading over nothing may be a remark."""
    corner = header.label
    if section_named(corner.heading) or only_conditions(corner.heading):
        yield Text(number, header.line, corner.at, corner.heading)
    for column in (corner, *header.of(Role.UNKNOWN, Role.REMARK)):
        yield Text(number, header.line, column.at, column.heading, may_be_a_title=False)


def _is_a_row(line: Line, header: Header, around: list[Line]) -> bool:
    """Anything that looks like one is, so that it must be read or else refused."""
    label = line.cell(header.label.at)
    columns = header.of(Role.GRID, Role.UPCARD, Role.INDEX, *MOVE_ROLES)
    others = [line.cell(column.at) for column in columns if column != header.label]
    if is_a_key([cell for cell in line.cells[header.span.start : header.span.stop] if cell]):
        return False
    if not any(others):
        return _is_an_empty_row(label, [each.cell(header.label.at) for each in around])
    if matchup_in(label) or (header.is_turned and upcards_named(label)):
        return True
    plays = [cell for cell in others if moves_in(cell) is not None or count_in(cell)]
    if not header.is_grid:
        return len(plays) + sum(cell.upper() in ("A", "T") for cell in others) > 1
    may_be_titles = label[:1].isalpha() or any(map(section_named, plays))
    is_filler = label.isdigit() and all(map(is_blank, others))
    return is_filler or len(plays) > (2 if may_be_titles else 0)


def _is_an_empty_row(label: str, labels_around: list[str]) -> bool:
    """Whether a lone label is a hand with no moves, and not a title such as "Hard (5-21)"."""
    if only_conditions(label):  # H17 is the dealer's rule, unless it is among H16 and the like
        return sum(bool(re.fullmatch(r"(?i)[hs]\d+", each)) for each in labels_around) > 1
    is_a_title = section_named(label) or is_insurance(label) or label.lower() == "aces"
    return bool(matchup_in(label)) and not is_a_title


def _taken_by(line: Line, header: Header) -> set[int]:
    """Words in a column of remarks are left loose, to be judged like any others."""
    taken = {column.at for column in header.columns if column.role is not Role.REMARK}
    numbered = {column.at for column in header.of(Role.REMARK)}
    if header.span.start == 1:
        numbered.add(0)  # as a data frame numbers its rows, under no heading
    numbers = {at for at in numbered if re.fullmatch(r"#?\d+\.?", line.cell(at))}
    return taken | numbers | {at for at, cell in enumerate(line.cells) if is_measurement(cell)}


def _loose_texts(number: int, line: Line, taken: set[int]) -> Iterator[Text]:
    loose = {at: cell for at, cell in enumerate(line.cells) if at not in taken}
    cells = with_keys_joined({at: cell for at, cell in loose.items() if not is_blank(cell)})
    for _, run in groupby(enumerate(cells), lambda each: each[1] - each[0]):
        columns = [at for _, at in run]
        yield Text(number, line, columns[0], " ".join(cells[at] for at in columns))


def _beside_a_row(text: Text, rows: list[tuple[Header, Row]]) -> list[Text]:
    """Gives it to the nearest row as a remark, or else gives it back."""
    if not rows:
        return [text]
    header, row = min(rows, key=lambda each: min(abs(text.at - at) for at in each[0].span))
    if text.at < header.span.start and section_named(text.text):
        return [text]  # a title down the side
    row.remarks.append(text.text)
    return []
