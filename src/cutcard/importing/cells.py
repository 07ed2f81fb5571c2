"""What every kind of file is turned into: sheets of lines of cells."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from cutcard.engine.errors import CutcardError, quoted

MOST_LINES, MOST_COLUMNS = 5000, 100
LONGEST_CELL = 2000  # characters
LONGEST_LABEL = 80  # characters: longer text is never tried as a hand, a move or a heading

_TIDIED = str.maketrans(
    dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a`")
    | dict.fromkeys("−–—‑", "-")
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹†‡", "*")  # footnote marks, which must not become digits
    | {"’": "'"}
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})([^\s*_][^*_]{0,200})\1(?![\w*])")  # Markdown's
_BLANKS = ("", "n/a", "na", "nan", "null", "none")


class Line(NamedTuple):
    where: str  # such as "mine.csv, row 14"
    cells: list[str]
    level: int | None = None  # of text outside Markdown's tables: 1 to 6 for a heading, else 0
    hidden: frozenset[int] = frozenset()  # the columns where a workbook hides or strikes it out
    comments: tuple[str, ...] = ()  # that a workbook attaches to its cells

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    def refusal(self, cause: str, column: str = "") -> CutcardError:
        return CutcardError(f"{self.where}{f', column {column}' if column else ''}: {cause}")

    def bad_cell(self, column: str, text: str, wanted: str) -> CutcardError:
        problem = f"{quoted(text)} is not known" if text else "the cell is empty"
        if "*" in text:
            problem = f"{quoted(text)} has a footnote mark, and a footnote cannot be played"
        return self.refusal(f"{problem}. Write {wanted}.", column)


class CellSheet(NamedTuple):
    lines: list[Line]
    names: tuple[str, ...] = ()  # a workbook's name for it, or the keys that lead to it in JSON
    is_hidden: bool = False
    keeps_empty_cells: bool = True  # which columns lined up with spaces do not
    has_assumed_upcards: bool = False  # its header is ours, over lists of ten moves


def lines_of(name: str, rows: Iterable[Iterable[object]]) -> list[Line]:
    """The rows as lines, without the empty ones."""
    lines = (Line(f"{name}, row {n}", [*map(tidy, row)]) for n, row in enumerate(rows, start=1))
    return [line for line in lines if any(line.cells)]


def tidy(cell: object) -> str:
    text = "" if cell is None else str(cell)
    text = " ".join(normalize("NFKC", text.translate(_TIDIED)).split())
    text = _EMPHASIS.sub(r"\2", text)
    if re.fullmatch(r"[+-]?\d(\.\d{1,15})?[eE][+-]\d\d", text):
        text = f"{float(text):.15f}".rstrip("0").removesuffix(".")
    # A spreadsheet may write 10 as 10.0 or 1.0E+01, and put a quote before a sign.
    return re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", text.removeprefix("'"))


def is_blank(cell: str) -> bool:
    """Empty, or filled only to say so."""
    return cell.strip("-.·_ ").lower() in _BLANKS


def is_measurement(cell: str) -> bool:
    """A fraction, percentage or amount of money, which no move, hand or index is."""
    return bool(re.fullmatch(r"[+-]?(\d*[.,]\d+(e[+-]?\d+)? ?%?|\d+ ?%|\$[\d.,]+)", cell))


def check_size(line: Line) -> None:
    if any(line.cells[MOST_COLUMNS:]):
        raise line.refusal(f"it has over {MOST_COLUMNS} columns, which is too many.")
    if any(len(cell) > LONGEST_CELL for cell in (*line.cells, *line.comments)):
        raise line.refusal(f"it has a cell of over {LONGEST_CELL:,} characters, which is too long.")


def too_many_rows(name: str) -> CutcardError:
    return CutcardError(f"{name} has over {MOST_LINES:,} rows, which is too many.")
