"""The moves that a chart's entries give, once nothing about them is in doubt."""

import re
from collections.abc import Iterator
from itertools import groupby, product

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed, quoted
from cutcard.importing.cells import is_blank
from cutcard.importing.entries import Entry
from cutcard.importing.headings import Role
from cutcard.importing.index_text import count_in
from cutcard.importing.labels import Section, upcards_named
from cutcard.importing.moves import NO, moves_in
from cutcard.strategy.cell_codes import CELL_OF, Change, Moves, is_a_cell, read_cell
from cutcard.strategy.chart_rows import (
    ALL_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    RESCUE_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    is_a_pair,
)
from cutcard.strategy.indices import INSURANCE

FIRST_MOVES = (Action.DOUBLE, Action.SURRENDER)  # which a hand may be unable to make
# Charts fold these into a neighbour, as in 17+, even if only that one surrenders or doubles.
_OBVIOUS_ROWS = {"H4", "H5", "H6", "H7", "H18", "H19", "H20", "S20"}

Square = tuple[str, str]  # a row and an upcard


def given_moves(entries: list[Entry]) -> tuple[dict[Square, Moves], dict[Square, Moves]]:
    """The chart's own, and those of any table of surrenders."""
    entries = [entry for hand in _by_hand(entries) for entry in _checked_hand(hand)]
    entries = _with_unsplit_aces_as_soft_12(_with_whole_rows_as_ordinary(entries))
    _check_totals_are_hard(entries)
    _check_s_is_stand(entries)
    ordinary = [entry for entry in entries if entry.section is not Section.SURRENDER]
    surrenders = [entry for entry in entries if entry.section is Section.SURRENDER]
    _check_upcards(ordinary)
    return _by_square(ordinary), _by_square(surrenders)


def without_changes(entries: list[Entry]) -> tuple[list[Entry], dict[Square, tuple[Change, ...]]]:
    """The entries with cells such as S5 made plain, and the changes that those had."""
    plain, ranked = [], []
    for entry in entries:
        parts = re.fullmatch(r"(\D+?) ?(\d[\dshd]{0,3})", text_of(entry), re.IGNORECASE)
        own: tuple[Change, ...] = ()
        if parts and moves_in(parts[1]) and is_a_cell(code := f"S{parts[2].lower()}"):
            role = Role.GRID if Role.GRID in entry.cells else Role.MOVE
            entry, own = (
                entry._replace(cells=entry.cells | {role: parts[1]}),
                read_cell(code).changes,
            )
        ranked += [(entry.rank, square, own) for square in product(entry.rows, entry.upcards)]
        plain.append(entry)
    return plain, {square: own for _, square, own in sorted(ranked)}


def text_of(entry: Entry) -> str:
    return entry.cells.get(Role.GRID, entry.cells.get(Role.MOVE, ""))


def _by_hand(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries grouped by a grid's row, or by its column if the grid is turned."""
    hands: dict[object, list[Entry]] = {}
    for entry in entries:
        table = entry.part.table
        line = None if table.header.is_turned else entry.line.where
        hands.setdefault((table, line, entry.label), []).append(entry)
    return iter(hands.values())


def _checked_hand(hand: list[Entry]) -> list[Entry]:
    """None for a row that is no part of a chart."""
    first, moves = hand[0], {moves_in(text_of(entry)) for entry in hand}
    if first.rows == (INSURANCE,):
        for entry in (e for e in hand if moves_in(text_of(e), Action.INSURE) == (Action.INSURE,)):
            raise entry.line.refusal("a chart never insures. Give insurance as an index.")
        return []
    is_dashes = all(text_of(entry) and is_blank(text_of(entry)) for entry in hand)
    if is_dashes and first.section is not Section.SURRENDER and first.rows[0] not in PAIR_ROWS:
        return []
    rows = {*first.rows} & {*ROWS}
    if rows & _OBVIOUS_ROWS and rows - _OBVIOUS_ROWS and (len(moves) > 1 or len(hand) == 1):
        for entry in (each for each in hand if _is_a_first_move(each)):
            raise entry.line.refusal(
                f"{quoted(text_of(entry))} can hardly be for all of {entry.label}. "
                "Give the total that it is for a row of its own.",
                entry.upcards[0],
            )
    return hand


def _is_a_first_move(entry: Entry) -> bool:
    yes = Action.SURRENDER if entry.section is Section.SURRENDER else Action.SPLIT
    return any(move in FIRST_MOVES for move in moves_in(text_of(entry), yes) or ())


def _with_whole_rows_as_ordinary(entries: list[Entry]) -> list[Entry]:
    """A title such as "Late surrender" may be a game's rule, over its whole chart."""
    given = {row for e in entries if e.section is not Section.SURRENDER for row in e.rows}
    played = {row for entry in entries if _plays_on(entry) for row in entry.rows} - given
    return [entry._replace(section=None) if played & {*entry.rows} else entry for entry in entries]


def _plays_on(entry: Entry) -> bool:
    moves = moves_in(text_of(entry), Action.SURRENDER)
    return bool(moves and moves[0] is not Action.SURRENDER)


def _with_unsplit_aces_as_soft_12(entries: list[Entry]) -> list[Entry]:
    """A,A may be among the soft hands as well as the pairs, for when it cannot be split."""
    aces = [entry for entry in entries if entry.rows == ("PA",)]
    splitting = {_row_of(each) for each in aces if Action.SPLIT in (moves_in(text_of(each)) or ())}
    return [
        entry._replace(rows=("S12",))
        if entry.rows == ("PA",)
        and _row_of(entry) not in splitting
        and (entry.section is Section.SOFT or (splitting and entry.section is None))
        else entry
        for entry in entries
    ]


def _row_of(entry: Entry) -> object:
    """What the cells for one hand share, where a grid may have that hand on two lines."""
    table = entry.part.table
    is_on_one_line = table.header.is_grid and not table.header.is_turned
    return entry.line.where if is_on_one_line else (table, entry.section)


def _check_totals_are_hard(entries: list[Entry]) -> None:
    if any(row in SOFT_ROWS for entry in entries for row in entry.rows):
        return
    for entry in (each for each in entries if each.is_bare and each.rows[0] in HARD_ROWS[9:]):
        if Action.DOUBLE in (moves_in(text_of(entry)) or ()):
            raise entry.line.refusal(
                f"{entry.label} doubles, so it may be soft or hard. Put Soft or Hard over the rows."
            )


def _check_s_is_stand(entries: list[Entry]) -> None:
    pairs = [entry for entry in entries if entry.rows[0] in PAIR_ROWS]
    moves = [moves_in(text_of(entry)) for entry in pairs]
    only_refuses = NO in moves and not any(Action.SPLIT in each for each in moves if each)
    if (has_st := any(text_of(entry).lower() == "st" for entry in entries)) or only_refuses:
        for entry in (each for each in pairs if text_of(each).lower() == "s"):
            raise entry.line.refusal(
                f"beside {'St' if has_st else 'N'}, S may be split or stand. Write P for a split."
            )


def _check_upcards(entries: list[Entry]) -> None:
    for table, _ in groupby(entry.part.table for entry in entries):
        header = table.header
        named = {up for column in header.of(Role.GRID) for up in upcards_named(column.heading)}
        lacking = [upcard for upcard in UPCARDS if upcard not in named]
        if lacking and header.is_grid and not header.is_turned:
            raise header.line.refusal(f"this header has no {listed(lacking)}. Add that column.")


def _by_square(entries: list[Entry]) -> dict[Square, Moves]:
    found: dict[Square, tuple[int, Moves]] = {}
    for entry in sorted(entries, key=lambda each: -each.rank):
        for row, upcard in product((row for row in entry.rows if row in ALL_ROWS), entry.upcards):
            moves = _moves(entry, row, upcard)
            rank, earlier = found.setdefault((row, upcard), (entry.rank, moves))
            if earlier != moves and rank == entry.rank:
                fix = "Put Hard, Soft or Pairs over each part." if entry.is_bare else "Keep one."
                raise entry.line.refusal(
                    f"{row} is given twice against {upcard}, differently. {fix}"
                )
    return {square: moves for square, (_, moves) in found.items()}


def _moves(entry: Entry, row: str, upcard: str) -> Moves:
    line, text = entry.line._replace(where=f"{entry.line.where} ({row})"), text_of(entry)
    if text.isdigit():
        raise line.refusal(
            f"the code {quoted(text)} could be any move. Write H, S, D, P or R.", upcard
        )
    if count_in(text):
        raise line.refusal(f"{quoted(text)} is an index, and a chart holds only moves.", upcard)
    if entry.section is Section.SURRENDER:
        moves = NO if is_blank(text) else moves_in(text, Action.SURRENDER)
        if moves is None:
            raise line.bad_cell(upcard, text, "R, or leave it empty")
        return moves[:1] if moves[:1] == (Action.SURRENDER,) else NO
    moves = moves_in(text)
    if row in RESCUE_ROWS:
        if not moves or not {*moves} <= {Action.SURRENDER, Action.STAND}:
            raise line.bad_cell(upcard, text, "R or S")
        return moves[:1]
    if moves is not None and not is_a_pair(row) and (moves == NO or Action.SPLIT in moves):
        raise line.refusal(f"{quoted(text)} is for a pair. Name one like 8,8.", upcard)
    if moves is None and is_a_cell(text):
        cause = "goes by the number of cards, and these rules do not. Give the chart's own rules."
        raise line.refusal(f"{quoted(text)} {cause}", upcard)
    if moves is None or not _fits_a_cell(moves):
        raise line.bad_cell(upcard, text, "H, S, Dh, Ds, P, Rh, Rs or Rp")
    return moves


def _fits_a_cell(moves: Moves) -> bool:
    """Whether the moves make a cell, as they are or once the computed chart completes them."""
    if moves[:1] == (Action.SPLIT,):
        return len(moves) < 3 and not {Action.INSURE, Action.DECLINE} & {*moves}
    return moves in CELL_OF or moves == NO or (len(moves) == 1 and moves[0] in FIRST_MOVES)
