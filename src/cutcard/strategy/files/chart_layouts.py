"""Where a chart's cells are in a grid: under a row of upcards, or one to a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed
from cutcard.strategy.chart import UPCARDS
from cutcard.strategy.files.headings import Columns, Role, find_columns, is_a_note
from cutcard.strategy.files.labels import (
    Section,
    is_bare_total,
    rows_named,
    section_named,
    upcards_named,
)
from cutcard.strategy.files.sources import CellGrid, Line
from cutcard.strategy.files.wishes import names_a_move, wish_in


class Entry(NamedTuple):
    """One cell, as it was written."""

    line: Line
    row: str
    upcard: str
    text: str
    section: Section | None
    is_bare: bool = False  # its row is a number, with nothing to say that it is hard


class Panel(NamedTuple):
    """One table's columns. Several may stand side by side."""

    upcards: dict[int, tuple[str, ...]]
    label: int  # the column that names the hands
    has_spare_column: bool  # with no heading, after the last


def entries_in(grid: CellGrid, section: Section | None) -> list[Entry]:
    """There are none if the grid has no header."""
    section = section_named(grid.title) or section
    if found := list(_under_upcards(grid.lines, section)):
        return _with_unsplit_aces_as_soft_12(found)
    if as_list := find_columns(grid, {Role.HAND, Role.UPCARD, Role.MOVE}):
        return list(_one_to_a_line(*as_list, section))
    return list(_under_upcards(_turned(grid.lines), section))


def missing_upcards(grid: CellGrid) -> list[str]:
    """Of the line that is most like a header."""
    return min(map(_lacking, grid.lines), key=len, default=list(UPCARDS))


def remarks_in(grid: CellGrid, entries: list[Entry]) -> list[Line]:
    """The lines among and under the hands that say more of a move than was read."""
    places = {entry.line.where for entry in entries}
    read = [number for number, line in enumerate(grid.lines) if line.where in places]
    return [
        line
        for number, line in enumerate(grid.lines)
        if read and number >= read[0] and not (_panels(line) or _title(line, None))
        if any(
            names_a_move(cell) and not (number in read and _is_plain(cell)) for cell in line.cells
        )
    ]


def _is_plain(cell: str) -> bool:
    return bool(wish_in(cell) is not None or rows_named(cell) or section_named(cell))


def _lacking(line: Line) -> list[str]:
    named = {upcard for cell in line.cells for upcard in upcards_named(cell)}
    return [upcard for upcard in UPCARDS if upcard not in named]


def _with_unsplit_aces_as_soft_12(entries: list[Entry]) -> list[Entry]:
    """A,A may be among the soft hands as well as the pairs, for when it cannot be split."""
    aces = [entry for entry in entries if entry.row == "PA"]
    splitting = [each.line for each in aces if Action.SPLIT in (wish_in(each.text) or ())]
    return [
        entry._replace(row="S12")
        if entry.row == "PA"
        and entry.line not in splitting
        and (entry.section is Section.SOFT or (splitting and entry.section is None))
        else entry
        for entry in entries
    ]


def _under_upcards(lines: list[Line], section: Section | None) -> Iterator[Entry]:
    panels: list[Panel] = []
    sections: dict[int | None, Section | None] = {None: section}  # by a panel's label column
    for line in lines:
        if header := _panels(line):
            panels = header
        across: Sequence[Panel | None] = panels or [None]
        for panel in across:
            at = panel and panel.label
            if panel and not header and _is_a_row(line, panel):
                beside = line.cell(panel.label - 1) if panel is panels[0] and panel.label else ""
                sections[at] = section_named(beside) or sections.get(at, sections[None])
                yield from _row_entries(line, panel, sections[at])
            elif panels and not header and 0 < len(lacking := _lacking(line)) <= 2:
                raise line.refusal(f"this header has no {listed(lacking)}. Add that column.")
            elif named := _title(line, panel if len(panels) > 1 else None):
                sections = sections | {at: named} if len(panels) > 1 else {None: named}
            elif not panels and _moves_in(line) >= len(UPCARDS) - 2 and any(map(_panels, lines)):
                raise line.refusal("it has moves, but comes before the upcards' header.")


def _panels(line: Line) -> list[Panel]:
    panels = []
    for is_upcard, run in groupby(enumerate(map(upcards_named, line.cells)), lambda c: bool(c[1])):
        upcards = dict(run)
        first, after = min(upcards), line.cell(max(upcards) + 1)
        before = line.cell(first - 1) if first else ""
        has_all = {up for some in upcards.values() for up in some} == set(UPCARDS)
        is_one_range = UPCARDS in upcards.values()  # as in the label A,2-A,3
        if is_upcard and has_all and not is_one_range and not (before.isdigit() or after.isdigit()):
            if not first:  # the corner was left out
                upcards = {column + 1: some for column, some in upcards.items()}
            panels.append(Panel(upcards, min(upcards) - 1, not after))
    return panels


def _title(line: Line, panel: Panel | None) -> Section | None:
    cells = line.cells[panel.label : max(panel.upcards) + 1] if panel else line.cells
    filled = [cell for cell in cells if cell and not upcards_named(cell)]
    is_a_key = len(filled) > 1 and wish_in(filled[0]) and not section_named(filled[0])
    return section_named(filled[0]) if filled and not is_a_key else None


def _moves_in(line: Line) -> int:
    """Counting those that another separator has left in one cell."""
    parts = (part for cell in line.cells for part in re.split(r"[,;|\s]", cell))
    return sum(len(part) < 10 and wish_in(part) is not None for part in parts)


def _is_a_row(line: Line, panel: Panel) -> bool:
    own = Line(line.where, line.cells[panel.label : max(panel.upcards) + 1])
    if section_named(own.cell(0)) and not any(own.cells[1:]):
        return False
    has_moves = any(wish_in(cell) for cell in own.cells[1:])
    starts_like_one = rows_named(own.cell(0)) or (own.cell(0)[:1].isdigit() and has_moves)
    return bool(starts_like_one) or _moves_in(own) >= len(panel.upcards) - 2


def _row_entries(line: Line, panel: Panel, section: Section | None) -> Iterator[Entry]:
    label, shift, after = line.cell(panel.label), 0, line.cell(max(panel.upcards) + 1)
    if panel.has_spare_column and wish_in(after) is not None:
        # A hand such as A,7 in a file of commas, with no quotes round it.
        label, shift = f"{label},{line.cell(panel.label + 1)}", 1
        if not upcards_named(line.cell(panel.label + 1)):
            raise line.refusal("it has more cells than the header has.")
    cells = {column: line.cell(column + shift) for column in panel.upcards}
    rows, wishes = rows_named(label, section), {wish_in(cell) for cell in cells.values()}
    if re.fullmatch("2[2-9]|3[01]", label) and wishes == {(Action.STAND,)}:
        return  # a bust, and no pair
    if not rows:
        raise line.bad_cell("hand", label, _ways_to_write(label, section))
    is_bare = section in (None, Section.SURRENDER) and is_bare_total(label)
    for row in rows:
        for column, upcards in panel.upcards.items():
            yield from (Entry(line, row, up, cells[column], section, is_bare) for up in upcards)


def _ways_to_write(label: str, section: Section | None) -> str:
    if re.match(r"\d{4}-\d\d-\d\d", label):
        return "a range as 5 to 8, which a spreadsheet does not turn into a date"
    if section is Section.PAIRS:
        return "a pair's cards, such as 8,8, and not its total"
    if section is Section.SOFT:
        return "a soft hand such as A7 or 18, or put Hard over hard ones"
    return "16, 5-8, A7, soft 18, 8,8 and the like"


def _one_to_a_line(columns: Columns, lines: list[Line], section: Section | None) -> Iterator[Entry]:
    if Role.INDEX in columns.of:
        raise columns.header.refusal("this is a list of indices, and not a chart.")
    for line in lines:
        if is_a_note(line):
            section = section_named("".join(line.cells)) or section
            continue
        rows, upcard = columns.situation(line, section)
        if not upcards_named(upcard):
            raise line.bad_cell(Role.UPCARD, upcard, "2 to 10, or A")
        is_bare = section in (None, Section.SURRENDER) and Role.KIND not in columns.of
        is_bare &= is_bare_total(columns.cell(line, Role.HAND))
        for row, up in product(rows, upcards_named(upcard)):
            yield Entry(line, row, up, columns.cell(line, Role.MOVE), section, is_bare)


def _turned(lines: list[Line]) -> list[Line]:
    """For a chart with the upcards down its side."""
    name = lines[0].where.rpartition(", row ")[0] if lines else ""
    full = [line.cells for line in lines if sum(map(bool, line.cells)) > 2]
    columns = enumerate(zip_longest(*full, fillvalue=""), start=1)
    return [Line(f"{name}, column {number}", list(cells)) for number, cells in columns]
