"""An XLSX workbook as cells, with what it hides, merges and adds in comments."""

import io
import re
from collections import defaultdict
from typing import Any
from warnings import catch_warnings
from zipfile import ZipFile

from cutcard.engine.errors import CutcardError, quoted
from cutcard.importing.cells import (
    MOST_COLUMNS,
    MOST_LINES,
    CellSheet,
    Line,
    tidy,
    too_many_rows,
)
from cutcard.importing.moves import moves_in

LARGEST_UNPACKED = 20_000_000  # bytes
MOST_SHEETS = 20
MOST_MERGED = 100_000  # cells, since openpyxl makes an object for each

_SPAN = re.compile(rb"""(?:mergeCell|hyperlink|comment)\s[^<>]{0,500}?ref=["']([\w$]+:[\w$]+)""")

Place = tuple[int, int]  # a row and a column, each from 1


def workbook_sheets(name: str, content: bytes) -> list[CellSheet]:
    from openpyxl import load_workbook  # slow to load

    try:
        _check_archive(name, ZipFile(io.BytesIO(content)))
        with catch_warnings(action="ignore"):  # of styles and the like, which are not read
            values = load_workbook(io.BytesIO(content), data_only=True).worksheets
            formulas = load_workbook(io.BytesIO(content)).worksheets
    except CutcardError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise CutcardError(f"{name} is not a readable .xlsx workbook. Save it as CSV.") from error
    if len(values) > MOST_SHEETS:
        raise CutcardError(f"{name} has over {MOST_SHEETS} sheets. Keep what is needed.")
    return [
        CellSheet(_lines(f"{name}, sheet {quoted(sheet.title)}", sheet, written), (sheet.title,))
        if sheet.sheet_state == "visible"
        else CellSheet([], (sheet.title,), is_hidden=True)
        for sheet, written in zip(values, formulas, strict=True)
    ]


def _check_archive(name: str, archive: ZipFile) -> None:
    from openpyxl.worksheet.cell_range import CellRange

    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise CutcardError(f"{name} has over 20 MB in it. Keep what is needed.")
    spans = (span for part in archive.infolist() for span in _SPAN.findall(archive.read(part)))
    sizes = (CellRange(span.decode()).size for span in spans)
    if sum(size["rows"] * size["columns"] for size in sizes) > MOST_MERGED:
        raise CutcardError(f"{name} has over {MOST_MERGED:,} merged cells. Keep what is needed.")


def _lines(name: str, sheet: Any, formulas: Any) -> list[Line]:
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in _texts(sheet, formulas).items():
        if row > MOST_LINES:
            raise too_many_rows(name)
        if column > MOST_COLUMNS:
            raise CutcardError(f"{name} has over {MOST_COLUMNS} columns, which is too many.")
        rows[row][column] = text
    hidden_columns = _hidden_columns(sheet)
    lines = []
    for row, texts in sorted(rows.items()):
        cells = [texts.get(column, "") for column in range(1, max(texts) + 1)]
        hidden = frozenset(
            column - 1
            for column in texts
            if sheet.row_dimensions[row].hidden
            or column in hidden_columns
            or sheet.cell(row, column).font.strike
        )
        comments = (sheet.cell(row, column).comment for column in texts)
        said = tuple(tidy(comment.text) for comment in comments if comment)
        lines.append(Line(f"{name}, row {row}", cells, hidden=hidden, comments=said))
    return lines


def _texts(sheet: Any, formulas: Any) -> dict[Place, str]:
    """The text of each cell that is not empty."""
    texts = {}
    # The public ways to walk a sheet make every cell up to the furthest one that has a style.
    for place, cell in sheet._cells.items():
        was_never_computed = cell.value is None and cell.data_type == "n"
        if text := tidy(formulas.cell(*place).value if was_never_computed else cell.value):
            texts[place] = text
    for merged in sheet.merged_cells.ranges:
        text = texts.get((merged.min_row, merged.min_col), "")
        # A title across a table is said once. A move, or a label down the side, is for each cell.
        if text and (merged.min_col == merged.max_col or _is_a_rows_move(text, merged, texts)):
            texts |= dict.fromkeys(merged.cells, text)
    return texts


def _is_a_rows_move(text: str, merged: Any, texts: dict[Place, str]) -> bool:
    return bool(moves_in(text)) and (merged.min_row, merged.min_col - 1) in texts


def _hidden_columns(sheet: Any) -> set[int]:
    hidden = (each for each in sheet.column_dimensions.values() if each.hidden)
    return {at for each in hidden for at in range(each.min, min(each.max, MOST_COLUMNS) + 1)}
