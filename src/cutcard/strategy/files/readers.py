"""A user's own chart and indices."""

import re
from contextlib import suppress

from cutcard.engine.actions import Action, parse_action
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.strategy.chart import CELLS, PAIR_ROWS, ROWS, UPCARDS, Chart
from cutcard.strategy.files.rows import File, read_rows
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, INSURANCE, Index
from cutcard.strategy.ramp import parse_count

INDEX_COLUMNS = ("hand", "upcard", "index", "action_at_or_above", "action_below")
_NAMED_INDICES = {
    "none": (),
    "i18": ILLUSTRIOUS_18,
    "fab4": FAB_4,
    "i18+fab4": ILLUSTRIOUS_18 + FAB_4,
}
_CELLS = {cell.upper(): cell for cell in CELLS} | {"D": "Dh", "R": "Rh"}
_NEVER_PLAYED = ("H21", "S21")
_ALWAYS_HIT = ("H4", "S12")  # only pairs that cannot be split, so most charts leave them out


def read_chart(file: File) -> Chart:
    rows = dict.fromkeys(_ALWAYS_HIT, ("H",) * len(UPCARDS))
    given: dict[str, tuple[str, ...]] = {}
    for number, cells in read_rows(file, _chart_heading, ("hand", *UPCARDS), any_corner=True):
        row = _row_name(cells["hand"])
        if row in _NEVER_PLAYED or (row not in ROWS and not any(cells[up] for up in UPCARDS)):
            continue  # a section's title, or a note
        if row not in ROWS:
            raise _bad_cell(file, number, "hand", cells["hand"], "H16, S18, P8 and the like")
        choices = {
            typed: cell
            for typed, cell in _CELLS.items()
            if row in PAIR_ROWS or Action.SPLIT not in CELLS[cell]
        }
        for upcard in UPCARDS:
            if cells[upcard].upper() not in choices:
                raise _bad_cell(
                    file,
                    f"{number} ({row})",
                    upcard,
                    cells[upcard],
                    listed(dict.fromkeys(choices.values())),
                )
        moves = tuple(choices[cells[upcard].upper()] for upcard in UPCARDS)
        if given.setdefault(row, moves) != moves:
            raise CutcardError(
                f"{file}, row {number}: {row} is given twice, differently. Keep one."
            )
    if missing := [row for row in ROWS if row not in rows | given]:
        raise CutcardError(
            f"{file} has no row for {listed(missing[:5], 'and')}. Add a cell for each upcard."
        )
    return Chart(rows | given)


def read_indices(indices: File | None) -> tuple[Index, ...]:
    """By name, or from a file."""
    name = re.sub(r"[\s_-]", "", str(indices).lower()).replace("illustrious", "i").replace(",", "+")
    if indices is None or name in _NAMED_INDICES:
        return _NAMED_INDICES[name]
    found: dict[tuple[str, str, bool], Index] = {}
    for number, cells in read_rows(indices, _index_heading, INDEX_COLUMNS):
        if sum(map(bool, cells.values())) == 1 and _row_name(cells["hand"]) not in (
            *ROWS,
            INSURANCE,
        ):
            continue  # a note
        index = _index(indices, number, cells)
        if (
            found.setdefault((index.row, index.upcard, Action.SURRENDER in index[-2:]), index)
            != index
        ):
            raise CutcardError(
                f"{indices}, row {number}: that hand and upcard already have an index."
            )
    if not found:
        raise CutcardError(f"{indices} has no indices under its header.")
    return tuple(found.values())


def _index(file: File, number: int, cells: dict[str, str]) -> Index:
    row, upcard = _row_name(cells["hand"]), _chart_heading(cells["upcard"])
    if row not in (*ROWS, INSURANCE):
        raise _bad_cell(file, number, "hand", cells["hand"], "H16, S18, P8 or insurance")
    if upcard not in (("A",) if row == INSURANCE else UPCARDS):
        raise _bad_cell(
            file, number, "upcard", cells["upcard"], "A" if row == INSURANCE else "2 to 9, T or A"
        )
    try:
        threshold = parse_count(cells["index"].replace("–", "-").lstrip("'"))
    except CutcardError:
        raise _bad_cell(
            file, number, "index", cells["index"], "a whole count, such as -1"
        ) from None
    answers = (Action.INSURE, Action.DECLINE)
    moves = [
        move
        for move in Action
        if (move in answers) == (row == INSURANCE)
        and (move is not Action.SPLIT or row in PAIR_ROWS)
    ]

    def action(column: str) -> Action:
        with suppress(CutcardError):
            if (move := parse_action(cells[column])) in moves:
                return move
        raise _bad_cell(file, number, column, cells[column], listed(moves))

    return Index(row, upcard, threshold, *map(action, INDEX_COLUMNS[-2:]))


def _bad_cell(file: File, row: int | str, column: str, text: str, wanted: str) -> CutcardError:
    problem = f"{quoted(text)} is not known" if text else "the cell is empty"
    return CutcardError(f"{file}, row {row}, column {column}: {problem}. Write {wanted}.")


def _chart_heading(cell: str) -> str:
    name = re.sub(r"[.,]0+$", "", cell.upper())
    return {"10": "T", "11": "A", "ACE": "A", "HAND": "hand"}.get(name, name)


def _index_heading(cell: str) -> str:
    letters = re.sub(r"[^a-z]", "", cell.lower())
    return next((name for name in INDEX_COLUMNS if name.replace("_", "") == letters), "")


def _row_name(cell: str) -> str:
    """Also from "16", "hard 16", "A,7" and "TT"."""
    name = re.sub(r"\s", "", cell.upper())
    for word in ("HARD", "SOFT", "PAIR"):
        name = name.replace(word, word[0])
    if pair := re.fullmatch(r"P(10|\w)|(10|[2-9TA])[,-]?\2", name):
        return "P" + _chart_heading(pair[1] or pair[2])
    if soft := re.fullmatch(r"A[,-]?([2-9])", name):
        return f"S{11 + int(soft[1])}"
    if name.isdigit():
        return f"H{name}"
    return INSURANCE if name == INSURANCE.upper() else name
