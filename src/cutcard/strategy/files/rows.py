"""A table of cells from a CSV file, however a spreadsheet or a person saved it."""

import codecs
import csv
import io
from collections.abc import Callable, Collection, Sequence
from os import PathLike
from pathlib import Path

from cutcard.engine.errors import CutcardError, listed

LARGEST_FILE = 1_000_000  # bytes

File = str | PathLike[str]
Rows = list[tuple[int, dict[str, str]]]  # each with its row number in the file


def read_rows(
    file: File, heading: Callable[[str], str], columns: Sequence[str], *, any_corner: bool = False
) -> Rows:
    """The rows under the first that has all these columns, once `heading` has tidied its cells."""
    text, closest = _read_text(Path(file).expanduser()), set[str]()
    for delimiter in ",;\t|":
        try:
            lines = list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
                )
            )
        except csv.Error:
            continue
        rows = [[" ".join(cell.replace("\u200b", "").split()) for cell in line] for line in lines]
        for number, row in enumerate(rows, start=1):
            names = [heading(cell) for cell in row]
            first = next((at for at, name in enumerate(names) if name in columns), 0)
            if any_corner and first and columns[0] not in names:
                names[first - 1] = columns[0]
            closest = max(closest, set(names) & set(columns), key=len)
            if closest == set(columns):
                return _rows_under(
                    file, names, columns, list(enumerate(rows[number:], start=number + 1)), heading
                )
    missing = listed((column for column in columns if column not in closest), "and")
    raise CutcardError(
        f"{file} has no heading for {missing}. Its header needs: {','.join(columns)}"
    )


def _rows_under(
    file: File,
    names: list[str],
    columns: Collection[str],
    rows: list[tuple[int, list[str]]],
    heading: Callable[[str], str],
) -> Rows:
    for column in columns:
        if names.count(column) > 1:
            raise CutcardError(f"{file} has two columns headed {column}. Keep one.")
    found = []
    for number, row in rows:
        cells = {c: row[names.index(c)] if names.index(c) < len(row) else "" for c in columns}
        is_header_again = (
            sum(heading(cell) == column for column, cell in cells.items()) >= len(cells) - 1
        )
        if all(cells.values()) and any(row[len(names) :]):
            raise CutcardError(f"{file}, row {number}: it has more cells than the header has.")
        if any(cells.values()) and not is_header_again:
            found.append((number, cells))
    return found


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise CutcardError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from error
    if len(content) > LARGEST_FILE:
        raise CutcardError(f"{path} is over 1 MB, which is too large for a chart or indices.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CutcardError(f"{path} is a workbook. Save its sheet as CSV, and give that.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig").replace("\x1a", "")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
