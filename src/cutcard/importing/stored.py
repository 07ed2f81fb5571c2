"""Charts and indices as Cutcard itself writes or names them, which need no reader of tables."""

import re
from collections.abc import Mapping

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted
from cutcard.strategy.bounds import parse_count
from cutcard.strategy.cell_codes import RESCUE, is_a_cell
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ALL_ROWS, INDEXED_ROWS, RESCUE_ROWS, ROWS, UPCARDS
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, INSURANCE, Index

_NAMED = {"none": (), "i18": ILLUSTRIOUS_18, "fab4": FAB_4, "i18+fab4": ILLUSTRIOUS_18 + FAB_4}
_ANSWERS = {Action.INSURE, Action.DECLINE}


def published(name: object) -> tuple[Index, ...] | None:
    plain = re.sub(r"[\s_-]", "", str(name).lower()).replace("illustrious", "i")
    return _NAMED.get(plain.replace(",", "+"))


def whole_chart(rows: object) -> Chart | None:
    """None unless every cell is there, in Cutcard's own letters."""
    if not (isinstance(rows, Mapping) and {*ROWS} <= rows.keys() <= {*ALL_ROWS}):
        return None
    is_whole = all(
        isinstance(cells, list | tuple)
        and len(cells) == len(UPCARDS)
        and all(is_a_cell(cell) and (cell != RESCUE or row in RESCUE_ROWS) for cell in cells)
        for row, cells in rows.items()
    )
    return Chart({row: tuple(rows[row]) for row in ALL_ROWS if row in rows}) if is_whole else None


def stored_chart(rows: object) -> Chart:
    if chart := whole_chart(rows):
        return chart
    raise CutcardError("A stored plan must have the whole of its chart.")


def stored_indices(lines: object) -> tuple[Index, ...]:
    if not isinstance(lines, list):
        raise CutcardError("A stored plan must list its indices.")
    return tuple(_stored_index(str(line)) for line in lines)


def _stored_index(line: str) -> Index:
    match line.split(","):
        case [row, upcard, count, above, below] if (
            row in (*INDEXED_ROWS, INSURANCE) and upcard in UPCARDS
        ):
            possible = _ANSWERS if row == INSURANCE else {*Action} - _ANSWERS
            if {above, below} <= possible:
                return Index(row, upcard, parse_count(count), Action(above), Action(below))
    raise CutcardError(f"{quoted(line)} is not an index as Cutcard stores one.")


def name_of_indices(indices: tuple[Index, ...]) -> str:
    """The name that they are asked for by, or else how many there are."""
    return next((name for name, own in _NAMED.items() if own == indices), f"{len(indices)} listed")
