"""A file as grids of cells: CSV with any separator, a Markdown table, or an XLSX workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from warnings import catch_warnings
from zipfile import ZipFile

from cutcard.engine.errors import CutcardError, listed, quoted

LARGEST_FILE, LARGEST_UNPACKED = 1_000_000, 20_000_000  # bytes
MOST_LINES, MOST_COLUMNS, MOST_SHEETS = 5000, 100, 20

File = str | PathLike[str]

_TIDIED = str.maketrans(dict.fromkeys("\u200b\ufeff\x1a*`") | dict.fromkeys("−–—‑", "-"))
_RULED_LINE = re.compile(r"[\s|:+-]*-{2}[\s|:+-]*|[\s|]*:-+:[\s|:-]*")


class Line(NamedTuple):
    where: str  # such as "mine.csv, row 14"
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def refusal(self, cause: str, column: str = "") -> CutcardError:
        return CutcardError(f"{self.where}{f', column {column}' if column else ''}: {cause}")

    def bad_cell(self, column: str, text: str, wanted: str) -> CutcardError:
        empty = ", merged, or a formula with no value" if ", sheet " in self.where else ""
        problem = f"{quoted(text)} is not known" if text else f"the cell is empty{empty}"
        return self.refusal(f"{problem}. Write {wanted}.", column)


class CellGrid(NamedTuple):
    title: str  # a sheet's name, or the heading over a Markdown table
    lines: list[Line]


def passed_over(remarks: list[Line]) -> list[str]:
    """A note of them, if there are any."""
    rows = [line.where.rpartition(", ")[2] for line in remarks]
    shown = rows if len(rows) <= 6 else [*rows[:5], f"{len(rows) - 5} more"]
    return [f"Remarks were not read as moves in {listed(shown, 'and')}."] if rows else []


def read_grids(file: File) -> Iterator[list[CellGrid]]:
    """Each way of cutting the file into cells, for a reader to take the first that has a header."""
    content = read_bytes(Path(file).expanduser())
    if content.startswith(b"PK\x03\x04"):
        yield _workbook(str(file), content)
    elif content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CutcardError(f"{file} is an old kind of workbook. Save it as .xlsx or CSV.")
    else:
        yield from text_grids(str(file), decoded(str(file), content))


def decoded(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes  # a browser has none, and decodes for itself

    if texts := from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=9):
        # Its own ranking goes by prose, and would spoil a lone − or ≥ in a table.
        return str(min(texts, key=lambda text: text.encoding == "cp1252"))
    raise CutcardError(f"{name} is not text. Save it as text in UTF-8.")


def text_grids(name: str, text: str, first_row: int = 1) -> Iterator[list[CellGrid]]:
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise CutcardError(f"{name} has over {MOST_LINES:,} rows, which is too many.")
    if any("|" in line and _RULED_LINE.fullmatch(line) for line in lines):
        yield _markdown(name, lines)
    for separator in ",;\t|":
        try:
            rows = list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
                )
            )
        except csv.Error:
            continue
        yield [CellGrid("", _lines(name, rows, first_row))]
    # Columns lined up with spaces.
    for gap in (r"\s{2,}", r"\s+"):
        yield [CellGrid("", _lines(name, (re.split(gap, line.strip()) for line in lines)))]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CutcardError(f"Cannot read {path}: {cause}.") from error
    if len(content) > LARGEST_FILE:
        raise CutcardError(
            f"{path} is over 1 MB, which is too large for a chart, indices or a plan."
        )
    return content


def _lines(name: str, rows: Iterable[Sequence[object]], first: int = 1) -> list[Line]:
    lines = (
        Line(f"{name}, row {n}", [*map(_tidy, row)])
        for n, row in enumerate(rows, first)
        if any(cell is not None for cell in row)
    )
    return [line for line in lines if any(line.cells)]


def _tidy(cell: object) -> str:
    text = " ".join(normalize("NFKC", "" if cell is None else str(cell)).translate(_TIDIED).split())
    # A spreadsheet may write 10 as 10.0, and keep text that starts with a sign behind a quote.
    return re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", text.removeprefix("'"))


def _markdown(name: str, lines: list[str]) -> list[CellGrid]:
    """A grid for each run of lines with a bar in them."""
    grids, heading, in_table = list[CellGrid](), "", False
    for number, line in enumerate(lines, start=1):
        if "|" not in line:
            heading, in_table = line.strip("#*_ ") or heading, False
        elif not _RULED_LINE.fullmatch(line):
            if not in_table:
                grids.append(CellGrid(heading, []))
            grids[-1].lines.extend(
                _lines(name, [line.strip().removeprefix("|").split("|")], number)
            )
            in_table = True
    return grids


def _workbook(name: str, content: bytes) -> list[CellGrid]:
    from openpyxl import load_workbook  # slow to load

    try:
        size = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
        if size <= LARGEST_UNPACKED:
            with catch_warnings(action="ignore"):  # of styles and the like, which are not read
                book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
                sheets = {
                    sheet.title: list(
                        sheet.iter_rows(1, MOST_LINES, 1, MOST_COLUMNS, values_only=True)
                    )
                    for sheet in book.worksheets[:MOST_SHEETS]
                }
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise CutcardError(f"{name} is not a readable .xlsx workbook. Save it as CSV.") from error
    if size > LARGEST_UNPACKED or len(book.worksheets) > MOST_SHEETS:
        raise CutcardError(
            f"{name} has over 20 MB or {MOST_SHEETS} sheets in it. Keep what is needed."
        )
    return [
        CellGrid(title, _lines(f"{name}, sheet {quoted(title)}", rows))
        for title, rows in sheets.items()
    ]
