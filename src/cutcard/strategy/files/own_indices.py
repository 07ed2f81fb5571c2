"""A person's own indices, or the published ones by name."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from os import PathLike
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.strategy.bounds import parse_bound
from cutcard.strategy.chart import CELLS, HARD_ROWS, PAIR_ROWS, ROWS, SOFT_ROWS, Chart, total_row
from cutcard.strategy.files.headings import INDEX_COLUMNS, Columns, Role, find_columns, is_a_note
from cutcard.strategy.files.labels import Section, section_named, upcards_named
from cutcard.strategy.files.sources import CellGrid, Line, read_grids, text_grids
from cutcard.strategy.files.wishes import NO_SPLIT, Wish, wish_in
from cutcard.strategy.index_table import RankedIndex
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, INSURANCE, Index

_NAMED = {"none": (), "i18": ILLUSTRIOUS_18, "fab4": FAB_4, "i18+fab4": ILLUSTRIOUS_18 + FAB_4}
# Of each of these pairs, the second move is the one for the higher counts.
_RISING = {
    (Action.DECLINE, Action.INSURE),
    (Action.STAND, Action.DOUBLE),
    *((Action.HIT, move) for move in (Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)),
}


class IndexReading(NamedTuple):
    indices: tuple[Index, ...]
    notes: list[str]


def read_indices(source: object, computed: Callable[[], Chart]) -> IndexReading:
    """`computed` gives the other move, where a row names only one."""
    if isinstance(source, list | tuple):
        rows = (each.play if isinstance(each, RankedIndex) else each for each in source)
        lines = (",".join(map(str, i[:5])) if isinstance(i, list | tuple) else str(i) for i in rows)
        if not (text := "\n".join(lines)):
            return IndexReading((), [])
        grids = next(text_grids("The list", f"{','.join(INDEX_COLUMNS)}\n{text}", first_row=0))
        columns = [find_columns(grid, {Role.HAND, Role.INDEX}) for grid in grids]
        return _reading("The list", grids, columns, computed)._replace(notes=[])
    if not (source is None or isinstance(source, str | PathLike)):
        raise CutcardError(
            f"Indices are i18, top20, all, a list or a file's name, not a {type(source).__name__}."
        )
    if (named := published(source)) is not None or source is None:
        return IndexReading(named or (), [])
    for grids in read_grids(source):
        lists = [find_columns(grid, {Role.HAND, Role.INDEX}) for grid in grids]
        if any(lists):
            return _reading(str(source), grids, lists, computed)
    raise CutcardError(
        f"{source} has no headings for the hand and the index. "
        f"Start it with: {','.join(INDEX_COLUMNS)}"
    )


def published(name: object) -> tuple[Index, ...] | None:
    plain = re.sub(r"[\s_-]", "", str(name).lower()).replace("illustrious", "i")
    return _NAMED.get(plain.replace(",", "+"))


def _reading(
    name: str,
    grids: list[CellGrid],
    lists: list[tuple[Columns, list[Line]] | None],
    computed: Callable[[], Chart],
) -> IndexReading:
    found: dict[tuple[str, str, frozenset[Action]], Index] = {}
    unread: list[str] = []
    for grid, some in zip(grids, lists, strict=True):
        if some is None:
            unread += [f"No indices were found in {quoted(grid.title)}."] if grid.lines else []
            continue
        columns, lines = some
        if not columns.of.keys() & {Role.ABOVE, Role.BELOW, Role.MOVE}:
            raise columns.header.refusal("no column says which move each index is for. Add one.")
        for line, section in _plays(grid, columns, lines):
            for index in _indices(columns, line, section, computed):
                moves = {Action.SURRENDER} & {*index[-2:]} or {*index[-2:]}
                key = index.row, index.upcard, frozenset(moves)
                if found.setdefault(key, index) != index:
                    raise line.refusal("that hand and upcard already have an index.")
        unread += columns.notes
    if not found:
        raise CutcardError(f"{name} has no indices under its header.")
    notes = ["1 index was read." if len(found) == 1 else f"{len(found)} indices were read."]
    return IndexReading(tuple(found.values()), [*notes, *dict.fromkeys(unread)])


def _plays(
    grid: CellGrid, columns: Columns, lines: list[Line]
) -> Iterator[tuple[Line, Section | None]]:
    """Each with the section that it is in."""
    section = section_named(grid.title)
    for line in [*grid.lines[: grid.lines.index(columns.header)], *lines]:
        if line in lines and not is_a_note(line):
            yield line, section
        else:
            section = section_named("".join(line.cells)) or section


def _indices(
    columns: Columns, line: Line, section: Section | None, computed: Callable[[], Chart]
) -> list[Index]:
    if any(line.cells[len(columns.header.cells) :]):
        raise line.refusal("it has more cells than the header has.")
    rows, typed = columns.situation(line, section)
    upcards = upcards_named(typed)
    if not upcards or (rows == (INSURANCE,) and upcards != ("A",)):
        raise line.bad_cell(Role.UPCARD, typed, "A" if rows == (INSURANCE,) else "2 to 9, T or A")
    if not set(rows) & {*ROWS, INSURANCE}:
        raise line.refusal("that hand has no decision to make.", Role.HAND)
    typed = f"{columns.cell(line, Role.SIDE)} {columns.cell(line, Role.INDEX)}".strip()
    try:
        threshold, is_upwards = parse_bound(typed)
    except CutcardError:
        raise line.bad_cell(Role.INDEX, typed, "a whole count, such as -1") from None
    if is_upwards is None and columns.index_is_on_the_lower_side:
        threshold += 1
    indices = []
    for row, upcard in product((row for row in rows if row in (*ROWS, INSURANCE)), upcards):
        moves = _moves(columns, line, row, upcard, computed)
        move, other, upwards = _stated(moves, is_upwards)
        other = other or _other_move(row, upcard, move, computed())
        if other is None:
            raise line.refusal(f"the chart says {move} too. Add a column for the other move.")
        if upwards is None:
            upwards = _is_for_high_counts(line, row, move, other, threshold)
        above, below = (move, other) if upwards else (other, move)
        indices.append(Index(row, upcard, threshold, above, below))
    return indices


def _stated(
    moves: dict[Role, Wish], is_upwards: bool | None
) -> tuple[Action, Action | None, bool | None]:
    """A move, any other that the row names, and whether the first is for the higher counts."""
    if Role.ABOVE in moves:
        return moves[Role.ABOVE][0], next(iter(moves.get(Role.BELOW, ())), None), True
    if Role.BELOW in moves and Role.MOVE not in moves:
        return moves[Role.BELOW][0], None, False
    move, *others = (*moves[Role.MOVE], *moves.get(Role.BELOW, ()), *moves.get(Role.BASIC, ()))
    upwards = True if is_upwards is None and Role.BELOW in moves else is_upwards
    return move, next((other for other in others if other is not move), None), upwards


def _moves(
    columns: Columns, line: Line, row: str, upcard: str, computed: Callable[[], Chart]
) -> dict[Role, Wish]:
    answers = (Action.INSURE, Action.DECLINE)
    possible = [move for move in Action if (move in answers) == (row == INSURANCE)]
    moves = {}
    for role in columns.of.keys() & {Role.ABOVE, Role.BELOW, Role.BASIC, Role.MOVE}:
        text = columns.cell(line, role)
        wish = wish_in(text, Action.INSURE if row == INSURANCE else Action.SPLIT)
        if not text.strip("-") and role is Role.BASIC:
            continue
        if wish == NO_SPLIT and row in PAIR_ROWS:
            wish = CELLS[computed().cell(total_row(row), upcard)][-1:]
        if wish and Action.SPLIT in wish and row not in PAIR_ROWS:
            raise line.refusal("only a pair can be split. Name one like 8,8.", Role.HAND)
        if wish is None or not set(wish) <= set(possible) or not (wish or role is Role.BASIC):
            raise line.bad_cell(role, text, listed(possible))
        moves[role] = wish
    return moves


def _other_move(row: str, upcard: str, move: Action, chart: Chart) -> Action | None:
    """The chart's own; or where that is this move, the one that it gives way to."""
    if row == INSURANCE:
        return Action.DECLINE if move is Action.INSURE else Action.INSURE
    charted = (*CELLS[chart.cell(row, upcard)], *CELLS[chart.cell(total_row(row), upcard)])
    for other in charted:
        if other not in (move, Action.SURRENDER):
            return other
    is_made = total_row(row) in (*HARD_ROWS[8:], *SOFT_ROWS[6:])  # hard 12 or soft 18, and up
    if move is Action.HIT:
        return Action.STAND if is_made else Action.DOUBLE
    if move is Action.STAND and row in SOFT_ROWS[6:]:
        return Action.DOUBLE if upcard in "23456" else Action.HIT if row == "S18" else None
    return Action.HIT


def _is_for_high_counts(line: Line, row: str, move: Action, usual: Action, threshold: int) -> bool:
    if {(usual, move), (move, usual)} & _RISING:
        return (usual, move) in _RISING
    if row in ("P9", "PT") and {move, usual} == {Action.SPLIT, Action.STAND}:
        return move is Action.SPLIT
    raise line.refusal(
        f"{move} could be for the counts above {threshold} or below. "
        f"Write ≥{threshold} or <{threshold}."
    )
