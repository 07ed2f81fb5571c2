"""What a row's other columns say of it. One that might change its meaning is used or refused."""

import re
from functools import lru_cache

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed, quoted
from cutcard.importing.cells import Line, is_blank, is_measurement
from cutcard.importing.conditions import (
    ALWAYS,
    Conditions,
    GameFacts,
    all_hold,
    only_conditions,
    opposite,
    split_conditions,
)
from cutcard.importing.headers import Header
from cutcard.importing.headings import MOVE_ROLES, TRUTH, Role, TableColumn
from cutcard.importing.index_text import count_in, side_in
from cutcard.importing.labels import Section, section_named
from cutcard.importing.layout import CellTable, Row
from cutcard.importing.moves import moves_in, moves_mentioned

_ONE_OF_EACH = (Role.HAND, Role.PAIR, Role.UPCARD, Role.INDEX, Role.SIDE, *MOVE_ROLES)
_KIND_LETTERS = {"h": Section.HARD, "s": Section.SOFT, "p": Section.PAIRS}
_OTHER_KINDS = re.compile(r"(?i)i(llustrious)?[ _-]?18|ins\w*|stand\w*|hit\w*|doubl\w*")
_ANY_GAME = re.compile(r"(?i)(any|all|both|either)( games?| rules| decks)?")


def chosen_columns(header: Header, game: GameFacts) -> dict[Role, list[TableColumn]]:
    """For each role, the columns to look in. Of "Index" and "H17 index", the game decides."""
    chosen = {}
    for role in (role for role in _ONE_OF_EACH if header.of(role)):
        columns = header.of(role)
        headings = listed((quoted(column.heading) for column in columns), "and")
        columns = [column for column in columns if all_hold(column.conditions, game)]
        if not columns:
            raise header.line.refusal(f"no {role} is for this game and count, only {headings}.")
        if len({len(column.conditions) for column in columns}) < len(columns):
            raise header.line.refusal(f"{headings} could each give the {role}. Keep one.")
        chosen[role] = sorted(columns, key=lambda column: -len(column.conditions))
    return chosen


def cells_by_role(line: Line, chosen: dict[Role, list[TableColumn]]) -> dict[Role, str]:
    cells = {}
    for role, columns in chosen.items():
        column = next((each for each in columns if line.cell(each.at)), columns[0])
        cells[role] = line.cell(column.at)
        if role is Role.INDEX:
            cells[role] = _with_its_heading(cells[role], column.heading)
    return cells


def _with_its_heading(index: str, heading: str) -> str:
    """Under "Stand at or above", 4 is "stand ≥ 4"."""
    if not (count := count_in(index)):
        return index
    moves = moves_mentioned(split_conditions(heading)[1])
    move = moves[0] if len(moves) == 1 and not count.move else ""
    side = side_in(heading) if count.is_upwards is None and not count.move else ""
    return f"{move} {side}{index}".strip()


@lru_cache(maxsize=1)
def kinds_of(table: CellTable) -> dict[int, Section]:
    """By each row's number. Of "soft: no" and "pair: yes", the second holds."""
    kinds: dict[int, Section] = {}
    for column in table.header.of(Role.KIND):
        cells, kind = table.under(column), None
        has_hard = Section.HARD in map(section_named, cells)
        is_said_once = _heads_groups(cells) and (has_hard or table.header.is_grid)
        for row, cell in zip(table.rows, cells, strict=True):
            kind = kind if is_blank(cell) and is_said_once else _kind(row.line, column, cell)
            if (kind and kinds.get(row.number) in (None, Section.HARD)) or kind is Section.PAIRS:
                kinds[row.number] = kind
    return kinds


def _kind(line: Line, column: TableColumn, cell: str) -> Section | None:
    asked = re.search("hard|soft|pair", column.heading.lower().replace("usable", "soft"))
    if asked and cell.lower() in TRUTH:
        otherwise = Section.SOFT if asked[0] == Section.HARD else Section.HARD
        return Section(asked[0]) if TRUTH[cell.lower()] else otherwise
    kind = section_named(cell) or _KIND_LETTERS.get(cell.lower())
    if not (kind or is_blank(cell) or _OTHER_KINDS.fullmatch(cell)):
        raise line.bad_cell(quoted(column.heading), cell, "hard, soft or pair")
    return kind


def _heads_groups(cells: list[str]) -> bool:
    """Whether each value is written once, at the top of the rows that it seems to be for."""
    filled = [cell for cell in cells if cell]
    return bool(cells[0]) and len({*filled}) == len(filled) < len(cells)


def conditions_of(table: CellTable, row: Row) -> Conditions:
    conditions = ALWAYS
    for column in table.header.of(Role.CONDITION):
        cell = row.line.cell(column.at)
        if not cell and column in _grouping_columns(table):
            raise row.line.bad_cell(quoted(column.heading), cell, "the game that it is for, or any")
        if not (is_blank(cell) or _ANY_GAME.fullmatch(cell)):
            conditions |= _conditions(row.line, column.heading, cell)
    return conditions


@lru_cache(maxsize=1)
def _grouping_columns(table: CellTable) -> list[TableColumn]:
    """The columns where an empty cell may mean "as above" as well as "any game"."""
    columns = ((column, table.under(column)) for column in table.header.of(Role.CONDITION))
    # Such as 1, then empty cells, and then 2.
    return [
        each for each, cells in columns if _heads_groups(cells) and not cells[1] and any(cells[2:])
    ]


def _conditions(line: Line, heading: str, cell: str) -> Conditions:
    if len(asked := only_conditions(heading)) == 1 and cell.lower() in TRUTH:
        return asked if TRUTH[cell.lower()] else frozenset(map(opposite, asked))
    if "17" in heading and moves_in(cell) in ((Action.HIT,), (Action.STAND,)):
        return only_conditions(f"{cell[0]}17")
    as_decks = only_conditions(f"{cell} decks") if "deck" in heading.lower() else ALWAYS
    if not (conditions := only_conditions(cell) or as_decks):
        raise line.bad_cell(quoted(heading), cell, "rules such as H17 or 2D, or a count's name")
    return conditions


def remarks_of(table: CellTable, row: Row) -> list[str]:
    """Under a heading that is not known, only a sentence or a measurement is let by."""
    remarks = [*row.remarks]
    for column in table.header.of(Role.UNKNOWN):
        cell = row.line.cell(column.at)
        if is_blank(cell) or is_measurement(cell) or column in _measured_columns(table):
            continue
        if len(cell.split()) < 3 and not only_conditions(cell):
            raise row.line.refusal(
                f"{quoted(cell)} under {quoted(column.heading)} may change what the row means. "
                "Delete that column, or head it Notes."
            )
        remarks.append(cell)
    return remarks


@lru_cache(maxsize=1)
def _measured_columns(table: CellTable) -> list[TableColumn]:
    """Among fractions, a whole number is a measurement too."""
    columns = ((column, table.under(column)) for column in table.header.of(Role.UNKNOWN))
    return [each for each, cells in columns if 2 * sum(map(is_measurement, cells)) > len(cells)]
