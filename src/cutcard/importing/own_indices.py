"""A person's own indices, or the published ones by name."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, product
from os import PathLike
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.count import HI_LO, CountSystem
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.cells import (
    LONGEST_CELL,
    MOST_LINES,
    CellSheet,
    Line,
    is_blank,
    is_measurement,
    tidy,
    too_many_rows,
)
from cutcard.importing.conditions import game_of
from cutcard.importing.contents import Contents, contents_of
from cutcard.importing.entries import Entry, entries_of
from cutcard.importing.formats import read_sheets
from cutcard.importing.headers import Header
from cutcard.importing.headings import INDEX_COLUMNS, Role, TableColumn
from cutcard.importing.index_cells import count_of, indices_of
from cutcard.importing.index_text import count_in
from cutcard.importing.labels import Section
from cutcard.importing.layout import CellTable, Row, Text, with_label_mended
from cutcard.importing.moves import moves_in
from cutcard.importing.remarks import (
    check_loose_text,
    check_row_remark,
    check_side,
    check_titles,
    insurance_index_in,
)
from cutcard.importing.sources import File
from cutcard.importing.stored import published
from cutcard.importing.table_kinds import Holds
from cutcard.importing.titles import Part
from cutcard.strategy.cell_codes import read_cell
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ROWS
from cutcard.strategy.index_table import RankedIndex
from cutcard.strategy.indices import INSURANCE, Index

INDICES_READ = ("index was read.", "indices were read.")
# A running count has the sign of the true count, and is what the true count is made from.
_EXPLAINS_THE_COUNTS = re.compile(
    r"(?i)true|\btc\b|(positive|negative) running|decks (left|remain)"
)
_OWN_COLUMNS = tuple(TableColumn(at, role, role) for at, role in enumerate(INDEX_COLUMNS))


class IndexReading(NamedTuple):
    indices: tuple[Index, ...]
    notes: list[str]


def read_indices(
    source: object,
    computed: Callable[[], Chart],
    *,
    rules: Rules | None = None,
    system: CountSystem = HI_LO,
) -> IndexReading:
    """`computed` gives the other move, where a row names only one.

    Where a file has indices for several games or counts, `rules` and `system` choose among them.
    """
    if isinstance(source, list | tuple):
        if len(source) > MOST_LINES:
            raise too_many_rows("The list")
        lines = [_listed_line(number, item) for number, item in enumerate(source, start=1)]
        return IndexReading(_indices(_own_entries(lines), computed), [])
    if not (source is None or isinstance(source, str | PathLike)):
        raise CutcardError(
            f"Indices are i18, top20, all, a list or a file's name, not a {type(source).__name__}."
        )
    if (named := published(source)) is not None or source is None:
        return IndexReading(named or (), [])
    return _read_file(source, computed, rules or Rules(), system)


def _listed_line(number: int, item: object) -> Line:
    where = f"The list, row {number}"
    item = item.play if isinstance(item, RankedIndex) else item
    cells: Sequence[object]
    if isinstance(item, Mapping):
        cells = [item.get(heading) for heading in INDEX_COLUMNS]
    elif isinstance(item, list | tuple):
        cells = item
    elif len(text := tidy(item)) > LONGEST_CELL:
        raise CutcardError(f"{where} is over {LONGEST_CELL:,} characters, which is too long.")
    else:
        cells = next(csv.reader([text], skipinitialspace=True))
    return Line(where, [*map(tidy, cells)])


def _own_entries(lines: list[Line]) -> list[Entry]:
    """Each line must be an index, in the order of Cutcard's own columns."""
    header = Header(Line("The list", [*INDEX_COLUMNS]), _OWN_COLUMNS)
    rows = [Row(number, with_label_mended(line, header), []) for number, line in enumerate(lines)]
    for row in rows:
        if not all(
            is_blank(cell) or is_measurement(cell) for cell in row.line.cells[len(_OWN_COLUMNS) :]
        ):
            raise row.line.refusal(f"it has more cells than {', '.join(INDEX_COLUMNS)}.")
    return entries_of([Part(CellTable(CellSheet(lines), header, rows), rows, (), None)], {})


def _read_file(
    file: File, chart: Callable[[], Chart], rules: Rules, system: CountSystem
) -> IndexReading:
    contents = contents_of(str(file), read_sheets(file), Holds.INDICES, game_of(rules, system))
    entries = [
        each for each in _with_sections_checked(contents.entries) if _has_an_index(each, chart)
    ]
    if not entries:
        raise CutcardError(
            f"{file} has no indices under headings for the hand and the index, or in a grid. "
            f"Start it with: {','.join(INDEX_COLUMNS)}"
        )
    check_titles(entries)
    _check_is_for_a_true_count(entries, contents.texts, system)
    indices = _indices([*_loose_entries(contents, entries, chart), *entries], chart)
    notes = [f"{len(indices)} {INDICES_READ[len(indices) > 1]}"]
    if others := len({entry.line.where for entry in contents.for_other_games}):
        notes.append(f"Rows for other games or counts were left out: {others}.")
    return IndexReading(indices, [*notes, *contents.notes])


def _with_sections_checked(entries: list[Entry]) -> Iterator[Entry]:
    for _, same_part in groupby(entries, lambda entry: entry.part):
        part = [*same_part]
        is_doubtful = _belies_its_title(part)
        for entry in part:
            is_by_title = entry.section is entry.part.section
            yield entry._replace(section=None) if is_doubtful and is_by_title else entry


def _belies_its_title(part: list[Entry]) -> bool:
    """The title "Late surrender" may be the game's rule, and hard totals may include surrenders."""
    if part[0].part.section is Section.SURRENDER:
        weak = (entry.cells.get(Role.GRID) for entry in part if entry.upcards[0] in "234567")
        return any(cell is None or moves_in(cell) or count_in(cell) for cell in weak)
    moves = (moves_in(entry.cells.get(Role.GRID, "")) or () for entry in part)
    return part[0].part.section is Section.HARD and any(Action.SURRENDER in each for each in moves)


def _has_an_index(entry: Entry, chart: Callable[[], Chart]) -> bool:
    """A grid's other cells are empty or are the chart's, and a list may lack one for a game."""
    if Role.GRID not in entry.cells:
        is_one_of_several = len(entry.part.table.header.of(Role.INDEX)) > 1
        return not (is_one_of_several and is_blank(entry.cells[Role.INDEX]))
    if is_blank(text := entry.cells[Role.GRID]):
        return False
    if moves_in(text) is not None:
        _check_is_the_charts(entry, text, chart())
    return moves_in(text) is None


def _check_is_the_charts(entry: Entry, text: str, chart: Chart) -> None:
    """Indices cannot carry a change to the chart, so one must not be lost among them."""
    for row, upcard in product((row for row in entry.rows if row in ROWS), entry.upcards):
        usual = chart.cell(row, upcard)
        if not _agrees(entry, text, read_cell(usual).moves()):
            raise entry.line.refusal(
                f"{quoted(text)} is no index, and this game's chart has {usual} for {row}. "
                "Give the rules or the chart that it is for, or empty that cell.",
                upcard,
            )


def _agrees(entry: Entry, text: str, usual: tuple[Action, ...]) -> bool:
    """Surrender aside, as a grid may leave that to a table of its own."""
    moves = moves_in(text, Action.SURRENDER if entry.section is Section.SURRENDER else Action.SPLIT)
    own = [move for move in moves or () if move is not Action.SURRENDER]
    played = next(move for move in usual if move is not Action.SURRENDER)
    if entry.section is Section.SURRENDER or (moves and not own):
        return True
    if own[:1] == [Action.SPLIT] and len(own) > 1:  # which needs DAS
        return True
    return own[0] is played if own else played is not Action.SPLIT


def _check_is_for_a_true_count(
    entries: list[Entry], texts: list[Text], system: CountSystem
) -> None:
    headers = (table.header for table in dict.fromkeys(entry.part.table for entry in entries))
    said = [(each.line, column.heading) for each in headers for column in each.of(Role.INDEX)]
    remarks = [(entry.line, remark) for entry in entries for remark in entry.remarks]
    remarks += [(text.line, text.text) for text in texts]
    said += [(line, text) for line, text in remarks if not _EXPLAINS_THE_COUNTS.search(text)]
    for line, text in () if system.imbalance else said:
        if re.search(r"(?i)running|\brc\b", text):
            raise line.refusal(
                f"{quoted(text)} is a running count, and this count goes by the true."
            )


def _loose_entries(
    contents: Contents, entries: list[Entry], chart: Callable[[], Chart]
) -> list[Entry]:
    """Any line about insurance. The other text must change nothing."""
    lacks_sides = any(count_of(entry).is_upwards is None for entry in entries)
    lines = []
    for text in contents.texts:
        if count := insurance_index_in(text.text):
            lines.append(text.line._replace(cells=[INSURANCE, "A", count, "insure", "decline"]))
            continue
        check_loose_text(text.line, text.text, chart)
        if lacks_sides and re.search(r"(?i)\b(index|indices|threshold)\b", text.text):
            check_side(text.line, text.text)
    return _own_entries(lines)


def _indices(entries: list[Entry], chart: Callable[[], Chart]) -> tuple[Index, ...]:
    found: dict[tuple[str, str, frozenset[Action]], tuple[int, Index]] = {}
    for entry in entries:
        for index in indices_of(entry, chart):
            moves = {*index[-2:]}
            for remark in entry.remarks:
                check_row_remark(entry, remark, moves, chart)
                if count_of(entry).is_upwards is None:
                    check_side(entry.line, remark)
            key = index.row, index.upcard, frozenset({Action.SURRENDER} & moves or moves)
            rank, earlier = found.setdefault(key, (entry.rank, index))
            if entry.rank > rank:
                found[key] = entry.rank, index
            elif entry.rank == rank and earlier != index:
                raise entry.line.refusal("that hand and upcard already have an index.")
    return tuple(index for _, index in found.values())
