"""A worksheet whose formulas are written with their stored values."""

from collections.abc import Callable
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from cutcard.workbook.grid import Content

FELT, GOLD, PAPER = "#0E6344", "#F2CF7A", "#FDFBF4"
INPUT = {"locked": False, "bg_color": "#FFF8DC", "border": 1, "border_color": "#D9CFA8"}

StoredValue = Callable[[int, int, int], object]  # of a sheet, row and column, each from 0


class Sheet:
    def __init__(self, book: Workbook, name: str, stored: StoredValue) -> None:
        self.book, self.cells, self._stored = book, book.add_worksheet(name), stored
        self._formats: dict[tuple[tuple[str, Any], ...], Any] = {}
        self.cells.protect(options={"format_columns": True, "format_rows": True})

    @staticmethod
    def address(row: int, column: int) -> str:
        return str(xl_rowcol_to_cell(row, column))

    def put(
        self,
        row: int,
        column: int,
        content: Content,
        to: tuple[int, int] | None = None,
        /,
        **style: Any,
    ) -> None:
        """Write a cell, merged as far as `to`."""
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self.book.add_format({"valign": "vcenter"} | style)
        if to and to != (row, column):
            self.cells.merge_range(row, column, *to, "", self._formats[key])
        if isinstance(content, str) and content.startswith("="):
            value = self._stored(self.cells.index, row, column)
            self.cells.write_formula(row, column, content, self._formats[key], value)
        else:
            self.cells.write(row, column, content, self._formats[key])

    def highlight(
        self, area: tuple[int, int, int, int], rule: dict[str, str], **style: Any
    ) -> None:
        self.cells.conditional_format(*area, rule | {"format": self.book.add_format(style)})
