"""Whether a table holds a chart, indices, or figures that are neither."""

import re
from enum import Enum

from cutcard.engine.errors import quoted
from cutcard.importing.cells import is_measurement
from cutcard.importing.headings import Role
from cutcard.importing.index_text import count_in
from cutcard.importing.keys import Key
from cutcard.importing.labels import (
    matchup_in,
)
from cutcard.importing.layout import CellTable
from cutcard.importing.moves import moves_in

_FEWEST_CODES = 20  # a full grid of so many single digits holds codes for moves, and not indices


class Holds(Enum):
    MOVES = "a chart"
    INDICES = "indices"
    BOTH = "a chart with indices"
    FIGURES = "other figures"


def what_it_holds(table: CellTable, key: Key) -> Holds:
    header = table.header
    if not header.is_grid and not header.of(Role.INDEX):
        return Holds.MOVES
    cells = [key.meaning(cell) for cell in table.cells(Role.GRID, Role.INDEX)]
    has_moves = any(moves_in(cell) is not None for cell in cells)
    if header.is_grid and not has_moves:
        has_hands = header.is_turned or any(map(matchup_in, table.under(header.label)))
        values = [cell for cell in cells if is_measurement(cell) and _is_small(cell)]
        if not has_hands or 2 * len(values) > len(cells):
            return Holds.FIGURES
    _check_are_not_codes(table, cells)
    if not header.is_grid:
        return Holds.INDICES
    if not any(map(count_in, cells)):
        return Holds.MOVES if has_moves else Holds.BOTH
    return Holds.BOTH if has_moves else Holds.INDICES


def _is_small(measurement: str) -> bool:
    """Whether it looks like a hand's value, which an index with a decimal seldom does."""
    return bool(re.search(r"%|[.,]\d\d|^[+-]?0?[.,]", measurement))


def _check_are_not_codes(table: CellTable, cells: list[str]) -> None:
    is_full = len(cells) >= len(table.rows) * len(table.header.of(Role.GRID))
    is_a_long_list = table.header.is_grid or len(cells) > 5 * _FEWEST_CODES
    if is_full and is_a_long_list and len(cells) >= _FEWEST_CODES and {*cells} <= {*"012345"}:
        raise table.rows[0].line.refusal(
            f"the code {quoted(cells[0])} could be any move. Write H, S, D, P or R."
        )
