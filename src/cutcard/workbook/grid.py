"""Tables of formulas that name their columns, laid side by side on the Calculations sheet.

In a formula:

    [total]          this row's cell          [^total]         the cell above it
    [rounds.bet]     this round's row         [play.needs@-1]  that row of this round's block
    [play.hand:]     this round's block       [deck.face::]    the whole column
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

SHEET = "Calculations"
FIRST_ROW = 4  # below the title, the note and the headings
FIRST_COLUMN = 2  # right of the contents

Content = str | float  # a formula starts with "="

_REFERENCE = re.compile(r"\[(\^?)(?:(\w+)\.)?(\w+)(::|:|@-?\d+)?\]")


class Column(NamedTuple):
    name: str
    content: Content | Callable[[int, int], Content]  # a function gets the round and row, from 1
    first: Content | None = None  # for the first row of a block, which has none above it
    width: int = 9


@dataclass(frozen=True)
class GridTable:
    name: str
    title: str
    note: str
    columns: Sequence[Column]
    rows: int  # in a block
    blocks: int = 1  # one for each round, or one in all


class Grid:
    def __init__(self, tables: Sequence[GridTable]) -> None:
        self.tables = {table.name: table for table in tables}
        self.columns: dict[tuple[str, str], int] = {}
        left = FIRST_COLUMN
        for table in tables:
            self.columns |= {(table.name, c.name): left + i for i, c in enumerate(table.columns)}
            left += len(table.columns) + 1

    def cells(self, table: GridTable) -> Iterator[tuple[int, int, Content]]:
        """Each cell's row and column, from 0, and its content."""
        for column in table.columns:
            for row in range(table.blocks * table.rows):
                block, step = divmod(row, table.rows)
                content = column.content if step or column.first is None else column.first
                if callable(content):
                    content = content(block + 1, step + 1)
                if isinstance(content, str) and content.startswith("="):
                    content = self._resolve(content, table, row, prefix="")
                yield FIRST_ROW - 1 + row, self.columns[table.name, column.name], content

    def from_elsewhere(self, formula: str, round: int = 1) -> str:
        """A formula for another sheet, about this round."""
        return self._resolve(formula, self.tables["rounds"], round - 1, prefix=f"{SHEET}!")

    def _resolve(self, formula: str, home: GridTable, row: int, prefix: str) -> str:
        round = row if home.name == "rounds" else row // home.rows

        def address(match: re.Match[str]) -> str:
            above, table_name, name, part = match.groups()
            table = self.tables[table_name or home.name]
            letter = xl_col_to_name(self.columns[table.name, name])
            top = FIRST_ROW + (round * table.rows if table.blocks > 1 else 0)
            if part == "::":
                return (
                    f"${letter}${FIRST_ROW}:${letter}${FIRST_ROW + table.blocks * table.rows - 1}"
                )
            if part == ":":
                return f"${letter}${top}:${letter}${top + table.rows - 1}"
            if part:
                index = int(part[1:])
                return f"${letter}${top + (index - 1 if index > 0 else table.rows + index)}"
            if table is home:
                return f"{letter}{FIRST_ROW + (row - 1 if above else row)}"
            return f"${letter}${FIRST_ROW + round if table.name == 'rounds' else top}"

        return _REFERENCE.sub(lambda match: prefix + address(match), formula)


def round_number() -> Column:
    return Column("round", lambda round, _: round, width=7)


def row_number(name: str, start: int = 1) -> Column:
    return Column(name, lambda _, row: row - 1 + start, width=8)


def all_of(*conditions: str | bool | None) -> str:
    """AND, where a rule may settle a condition (a bool) or leave it out (None)."""
    open_ones = [condition for condition in conditions if isinstance(condition, str)]
    if False in conditions or "FALSE" in open_ones:
        return "FALSE"
    return f"AND({','.join(open_ones)})" if len(open_ones) > 1 else [*open_ones, "TRUE"][0]


def any_of(*conditions: str | bool | None) -> str:
    open_ones = [c for c in conditions if isinstance(c, str) and c != "FALSE"]
    if True in conditions or "TRUE" in open_ones:
        return "TRUE"
    return f"OR({','.join(open_ones)})" if len(open_ones) > 1 else [*open_ones, "FALSE"][0]


def first_of(*cases: tuple[str, str], otherwise: str) -> str:
    """Nested IFs, without the cases that the rules make impossible."""
    for condition, value in reversed(cases):
        if condition != "FALSE":
            otherwise = value if condition == "TRUE" else f"IF({condition},{value},{otherwise})"
    return otherwise


def dollars(cents: str) -> str:
    return f'"$"&FIXED(ABS({cents})/100,IF({cents}=100*INT({cents}/100),0,2))'
