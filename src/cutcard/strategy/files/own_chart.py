"""A person's own chart. What it leaves unsaid comes from the computed one, and a note says so."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules
from cutcard.strategy.chart import (
    CELL_OF,
    CELLS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    Chart,
    total_row,
)
from cutcard.strategy.files.chart_layouts import Entry, entries_in, missing_upcards, remarks_in
from cutcard.strategy.files.labels import Section, section_named
from cutcard.strategy.files.sources import CellGrid, Line, passed_over, read_grids, text_grids
from cutcard.strategy.files.wishes import NO_SPLIT, Wish, wish_in

_FIRST_MOVES = (Action.DOUBLE, Action.SURRENDER)  # which a hand may be unable to make

Square = tuple[str, str]  # a row and an upcard


class ChartReading(NamedTuple):
    chart: Chart
    notes: list[str]


def read_chart(source: object, rules: Rules, computed: Callable[[], Chart]) -> ChartReading:
    """From a file, a dictionary of rows or a data frame. `computed` is called once that is read."""
    if isinstance(source, Mapping) and _is_whole(source):
        return ChartReading(Chart({row: tuple(source[row]) for row in ROWS}), [])
    entries, notes = _entries(source)
    entries = _with_whole_rows_as_ordinary(entries)
    _check_totals_are_hard(entries)
    _check_s_is_stand(entries)
    wishes = _wishes([each for each in entries if each.section is not Section.SURRENDER])
    surrenders = _wishes([each for each in entries if each.section is Section.SURRENDER])
    best, cells = computed(), dict[Square, str]()
    for row in ROWS:  # the totals come before the pairs, which may use them
        for upcard in UPCARDS:
            wish = wishes.get((row, upcard), CELLS[best.cell(row, upcard)])
            moves = _completed(wish, (row, upcard), rules, best, cells)
            if (surrender := surrenders.get((row, upcard))) is not None:
                moves = (Action.SURRENDER, moves[-1]) if surrender else _without_surrender(moves)
            cells[row, upcard] = CELL_OF[moves]
    chart = Chart({row: tuple(cells[row, upcard] for upcard in UPCARDS) for row in ROWS})
    return ChartReading(chart, [*notes, *_notes(wishes, rules)])


def _is_whole(rows: Mapping[Any, Any]) -> bool:
    """As a saved plan has it, which can be opened without computing a chart."""
    return rows.keys() == set(ROWS) and all(
        isinstance(cells, list)
        and len(cells) == len(UPCARDS)
        and all(isinstance(cell, str) and cell in CELLS for cell in cells)
        for cells in rows.values()
    )


def _entries(source: object) -> tuple[list[Entry], list[str]]:
    name, ways = _grids(source)
    section = section_named(Path(name).stem.replace("-", " "))
    missing = list(UPCARDS)
    for grids in ways:
        found = [entries_in(grid, None) for grid in grids]
        if any(found):
            unread = [
                quoted(grid.title)
                for grid, some in zip(grids, found, strict=True)
                if not some and grid.lines
            ]
            notes = [f"No chart was found in {listed(unread)}."] if unread else []
            entries = [entry for some in found for entry in some]
            remarks = [
                line for pair in zip(grids, found, strict=True) for line in remarks_in(*pair)
            ]
            notes += passed_over(remarks)
            if section and all(entry.is_bare for entry in entries):
                entries = _entries_by_name(grids, section)
                if section is not Section.SURRENDER:
                    notes.append(f"Its rows are {section} hands, by the file's name.")
            return entries, notes
        missing = min([missing, *map(missing_upcards, grids)], key=len)
    if 0 < len(missing) <= 3:
        raise CutcardError(f"{name} has no heading for {listed(missing, 'and')}. Add that column.")
    raise CutcardError(
        f"{name} has no header of upcards over named hands, so its cells could be for any. "
        f"Start it with: hand,{','.join(UPCARDS)}"
    )


def _entries_by_name(grids: list[CellGrid], section: Section) -> list[Entry]:
    try:
        return [entry for grid in grids for entry in entries_in(grid, section)]
    except CutcardError as error:
        raise CutcardError(f"{error} The file's name says that it has {section} hands.") from None


def _with_whole_rows_as_ordinary(entries: list[Entry]) -> list[Entry]:
    """A title such as "Late surrender" may be a game's rule, over its whole chart."""
    given = {entry.row for entry in entries if entry.section is not Section.SURRENDER}
    played = {entry.row for entry in entries if _plays_on(entry.text)} - given
    return [entry._replace(section=None) if entry.row in played else entry for entry in entries]


def _plays_on(cell: str) -> bool:
    return (wish_in(cell, Action.SURRENDER) or (Action.SURRENDER,))[0] is not Action.SURRENDER


def _check_s_is_stand(entries: list[Entry]) -> None:
    if any(entry.text.lower() == "st" for entry in entries):
        for entry in (e for e in entries if e.text.lower() == "s" and e.row in PAIR_ROWS):
            raise entry.line.refusal("beside St, S may be split or stand. Write P for a split.")


def _grids(source: Any) -> tuple[str, Iterator[list[CellGrid]]]:
    if isinstance(source, str | PathLike):
        return str(source), read_grids(source)
    name = "The strategy"
    if hasattr(source, "to_csv"):
        return name, text_grids(name, source.to_csv(sep="\t"))
    if not isinstance(source, Mapping):
        raise CutcardError(
            "A strategy is a Chart, a file's name, a dictionary of rows or a data frame, "
            f"not a {type(source).__name__}."
        )
    lines = []
    for row, cells in source.items():
        if isinstance(cells, str) or not isinstance(cells, Iterable):
            raise CutcardError(
                f"The strategy's row {quoted(row)} must hold a move for each upcard."
            )
        upcards, moves = (cells, cells.values()) if isinstance(cells, Mapping) else (UPCARDS, cells)
        where = f"{name}, row {quoted(row)}"
        lines += [Line(where, ["", *map(str, upcards)]), Line(where, [str(row), *map(str, moves)])]
    return name, iter([[CellGrid("", lines)]])


def _check_totals_are_hard(entries: list[Entry]) -> None:
    if any(entry.row in SOFT_ROWS for entry in entries):
        return
    for line, row, _, text, _, is_bare in entries:
        if is_bare and row in HARD_ROWS[9:] and Action.DOUBLE in (wish_in(text) or ()):
            raise line.refusal(
                f"{row[1:]} doubles, so it may be soft or hard. Put Soft or Hard over the rows."
            )


def _wishes(entries: list[Entry]) -> dict[Square, Wish]:
    wishes: dict[Square, Wish] = {}
    for entry in (entry for entry in entries if entry.row in ROWS):
        wish = _wish(entry)
        if wishes.setdefault((entry.row, entry.upcard), wish) != wish:
            fix = "Put Hard, Soft or Pairs over each part." if entry.is_bare else "Keep one."
            raise entry.line.refusal(
                f"{entry.row} is given twice against {entry.upcard}, differently. {fix}"
            )
    return wishes


def _wish(entry: Entry) -> Wish:
    line, row, upcard, text, section, _ = entry
    line = line._replace(where=f"{line.where} ({row})")
    if section is Section.SURRENDER:
        wish = wish_in(text, Action.SURRENDER) if text.strip("-") else ()
        if wish is None:
            raise line.bad_cell(upcard, text, "R, or leave it empty")
        return wish[:1] if wish[:1] == (Action.SURRENDER,) else ()
    wish, is_pair = wish_in(text), row in PAIR_ROWS
    if text.isdigit():
        raise line.refusal(
            f"the code {quoted(text)} could be any move. Write H, S, D, P or R.", upcard
        )
    if wish is not None and not is_pair and (wish == NO_SPLIT or Action.SPLIT in wish):
        raise line.refusal(f"{quoted(text)} is for a pair. Name one like 8,8.", upcard)
    splits_or_not = wish is not None and wish[:1] in (NO_SPLIT, (Action.SPLIT,)) and len(wish) < 3
    is_plain = wish in [(move,) for move in _FIRST_MOVES]
    if wish is None or not (wish in CELL_OF or is_plain or splits_or_not):
        raise line.bad_cell(upcard, text, "H, S, Dh, Ds, P, Rh, Rs or Rp")
    return wish


def _completed(
    wish: Wish, square: Square, rules: Rules, best: Chart, own: Mapping[Square, str]
) -> Wish:
    row, upcard = square
    if len(wish) == 2 and wish[0] is Action.SPLIT:  # as charts mark a split that needs DAS
        otherwise = NO_SPLIT if wish[1] is Action.SPLIT else wish[1:]
        wish = wish[:1] if rules.double_after_split else otherwise
    if wish == NO_SPLIT:
        return CELLS[own[total_row(row), upcard]]
    if wish in CELL_OF:
        return wish
    usual = CELLS[best.cell(row, upcard)][-1]
    if usual is Action.SPLIT and wish == (Action.DOUBLE,):
        usual = CELLS[best.cell(total_row(row), upcard)][-1]
    return (*wish, usual)


def _without_surrender(moves: Wish) -> Wish:
    return tuple(move for move in moves if move is not Action.SURRENDER)


def _notes(wishes: Mapping[Square, Wish], rules: Rules) -> Iterator[str]:
    if left_out := [row for row in ROWS if any((row, up) not in wishes for up in UPCARDS)]:
        gloss = " S12 is two aces that cannot be split." if "S12" in left_out else ""
        yield f"The computed chart filled in what was left out of {_in_runs(left_out)}.{gloss}"
    if any(wish == (move,) for wish in wishes.values() for move in _FIRST_MOVES):
        yield "Where a plain D or R cannot be played, the computed chart's move is."
    if any(len(wish) == 2 and wish[0] is Action.SPLIT for wish in wishes.values()):
        has = "has" if rules.double_after_split else "lacks"
        yield f"A split with another move beside it was taken to need DAS, which this game {has}."


def _in_runs(rows: list[str]) -> str:
    """Such as "H4 to H7, S12 and PT"."""
    runs = groupby(rows, lambda row: (row[0], ROWS.index(row) - rows.index(row)))
    ends = (list(run) for _, run in runs)
    return listed((run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in ends), "and")
