"""Text as cells: Markdown, CSV with any separator, or columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from cutcard.importing.cells import MOST_LINES, CellSheet, Line, lines_of, tidy, too_many_rows

_BOX_DRAWING = str.maketrans(
    dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═", "-") | dict.fromkeys("┌┬┐├┼┤└┴┘", "+")
)


def text_sheets(name: str, text: str) -> Iterator[list[CellSheet]]:
    """A sheet for each way of cutting it."""
    lines = text.translate(_BOX_DRAWING).splitlines()
    if len(lines) > MOST_LINES:
        raise too_many_rows(name)
    if any(_is_ruled(line) and ("|" in line or "+" in line) for line in lines):
        yield [CellSheet([*_markdown(name, lines)])]
    for separator in (each for each in ",;\t|" if each in text):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            yield [CellSheet(lines_of(name, rows))]
    for gap in (r"\s{2,}", r"\s+"):
        cut = (re.split(gap, line.strip()) for line in lines)
        yield [CellSheet(lines_of(name, cut), keeps_empty_cells=False)]


def _is_ruled(line: str) -> bool:
    return set(line) <= set("|:+-= \t") and bool(set(line) & set("-="))


def _markdown(name: str, lines: list[str]) -> Iterator[Line]:
    for number, line in enumerate(lines, start=1):
        where, text = f"{name}, row {number}", line.strip()
        if not text or _is_ruled(text):
            continue
        if "|" in text and not re.match(r"#+ [^|]", text):
            cells = text.removeprefix("|").removesuffix("|").split("|")
            yield Line(where, [*map(tidy, cells)])
        else:
            title = text.lstrip("#")
            yield Line(where, [tidy(title)], level=min(len(text) - len(title), 6))
