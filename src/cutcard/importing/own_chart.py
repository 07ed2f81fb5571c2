"""A person's own chart. What it leaves unsaid comes from the computed one, and a note says so."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, product
from os import PathLike
from typing import Any, NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.cells import CellSheet, Line, tidy
from cutcard.importing.chart_cells import FIRST_MOVES, Square, given_moves, text_of, without_changes
from cutcard.importing.conditions import game_of
from cutcard.importing.contents import Contents, contents_of
from cutcard.importing.formats import read_sheets
from cutcard.importing.from_text import text_sheets
from cutcard.importing.game_filter import for_another_game
from cutcard.importing.labels import is_insurance
from cutcard.importing.moves import NO, moves_in, moves_mentioned
from cutcard.importing.remarks import (
    check_loose_text,
    check_row_remark,
    check_titles,
    insurance_index_in,
)
from cutcard.importing.stored import whole_chart
from cutcard.importing.table_kinds import Holds
from cutcard.strategy.cell_codes import CELL_OF, RESCUE, Cell, Change, Moves, read_cell
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import (
    ALL_ROWS,
    RESCUE_ROWS,
    ROWS,
    UPCARDS,
    counts_cards,
    rows_in,
    total_row,
)

_LEAST_AGREEMENT = 0.85  # with the computed chart, for an order of upcards that is not stated


class ChartReading(NamedTuple):
    chart: Chart
    notes: list[str]


def read_chart(source: object, rules: Rules, computed: Callable[[], Chart]) -> ChartReading:
    """Reads a file, a dictionary of rows or a data frame. `computed` is called only after that."""
    if whole := whole_chart(source):
        return ChartReading(whole, [])
    contents = _contents(source, rules)
    changes: dict[Square, tuple[Change, ...]] = {}
    if counts_cards(rules):  # elsewhere a number beside a move may be an index
        entries, changes = without_changes(contents.entries)
        contents = contents._replace(entries=entries)
    given, surrenders = given_moves(contents.entries)
    best, cells, named = computed(), dict[Square, str](), {row for row, _ in given}
    rows = [row for row in rows_in(rules) if row in best.rows or row in named]
    for square in product(rows, UPCARDS):  # the totals come before the pairs, which may use them
        if square[0] in RESCUE_ROWS:
            rescues = given.get(square, best.moves(*square))[0] is Action.SURRENDER
            cells[square] = RESCUE if rescues else "S"
            continue
        moves = _completed(given.get(square, best.moves(*square)), square, rules, best, cells)
        if (surrender := surrenders.get(square)) is not None:
            moves = (Action.SURRENDER, moves[-1]) if surrender else _without_surrender(moves)
        own = changes.get(square, ()) if square in given else read_cell(best.cell(*square)).changes
        cells[square] = str(Cell(CELL_OF[moves], own))
    chart = Chart({row: tuple(cells[row, upcard] for upcard in UPCARDS) for row in rows})
    _check_remarks(contents, chart)
    _check_for_a_key_to_colours(contents, chart)
    _check_other_games_are_replaced(contents, given)
    notes = [*contents.notes, *_check_assumed_upcards(contents, chart, best)]
    insurance = (text.text for text in contents.texts if insurance_index_in(text.text))
    notes += [f"{quoted(text)} is an index, and no part of a chart." for text in insurance]
    return ChartReading(chart, [*notes, *_notes(given, rows, rules)])


def _contents(source: Any, rules: Rules) -> Contents:
    name = str(source) if isinstance(source, str | PathLike) else "The strategy"
    contents = contents_of(name, _sheets(name, source), Holds.MOVES, game_of(rules, None))
    if contents.entries:
        return contents
    for table, holds in contents.passed_over:
        raise table.header.line.refusal(f"this table holds {holds.value}, and not a chart.")
    raise CutcardError(
        f"{name} has no header of upcards over named hands, so its cells could be for any. "
        f"Start it with: hand,{','.join(UPCARDS)}"
    )


def _sheets(name: str, source: Any) -> Iterable[list[CellSheet]]:
    if isinstance(source, str | PathLike):
        return read_sheets(source)
    if hasattr(source, "to_csv"):
        return text_sheets(name, source.to_csv(sep="\t"))
    if not isinstance(source, Mapping):
        raise CutcardError(
            "A strategy is a Chart, a file's name, a dictionary of rows or a data frame, "
            f"not a {type(source).__name__}."
        )
    return [[CellSheet([line for row in source for line in _row_lines(name, row, source[row])])]]


def _row_lines(name: str, row: object, cells: object) -> list[Line]:
    """A dictionary's row, under its own header."""
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise CutcardError(f"The strategy's row {quoted(row)} must hold a move for each upcard.")
    upcards, moves = (cells, cells.values()) if isinstance(cells, Mapping) else (UPCARDS, cells)
    where = f"{name}, row {quoted(row)}"
    return [Line(where, ["", *map(tidy, upcards)]), Line(where, [tidy(row), *map(tidy, moves)])]


def _check_other_games_are_replaced(contents: Contents, given: Mapping[Square, Moves]) -> None:
    for entry in contents.for_other_games:
        if any(
            row in ROWS and (row, up) not in given for row in entry.rows for up in entry.upcards
        ):
            raise for_another_game(entry)


def _check_remarks(contents: Contents, chart: Chart) -> None:
    check_titles(contents.entries)
    for text in contents.texts:
        if not insurance_index_in(text.text):  # which is no part of a chart
            check_loose_text(text.line, text.text, lambda: chart)
    for _, row in groupby(contents.entries, lambda entry: entry.line.where):
        entries = [*row]
        moves = {move for entry in entries for move in (moves_in(text_of(entry)) or ())[:1]}
        for remark, entry in {each: e for e in entries for each in e.remarks}.items():
            check_row_remark(entry, remark, moves, lambda: chart)


def _check_for_a_key_to_colours(contents: Contents, chart: Chart) -> None:
    """A workbook that names a move which no cell has may show that move by colour alone."""
    made = {
        move for cells in chart.rows.values() for cell in cells for move in read_cell(cell).moves()
    }
    titles = {title.text for entry in contents.entries for title in entry.part.titles}
    for text in (each for each in contents.texts if ", sheet " in each.line.where):
        is_unmade = " " not in text.text and not {*moves_mentioned(text.text)} <= made
        if is_unmade and text.text not in titles and not is_insurance(text.text):
            raise text.line.refusal(
                f"{quoted(text.text)} may be a key to colours. Put the move in its cells."
            )


def _check_assumed_upcards(contents: Contents, chart: Chart, best: Chart) -> list[str]:
    """A list of ten moves may start at the ace or end there, so its moves must show which."""
    entries = [each for each in contents.entries if each.part.table.sheet.has_assumed_upcards]
    rows = {row for entry in entries for row in entry.rows if row in ROWS}
    if not rows:
        return []

    def agreement(shift: int) -> float:
        pairs = (
            (chart.rows[row][at], best.rows[row][at - shift]) for row in rows for at in range(10)
        )
        return sum(own[0] == usual[0] for own, usual in pairs) / (len(rows) * len(UPCARDS))

    if agreement(0) < _LEAST_AGREEMENT or agreement(0) <= agreement(1):
        raise entries[0].line.refusal(
            'nothing says which upcard each move is for. Add "upcards": [2, 3, …] beside the rows.'
        )
    return ["Its lists of moves were taken to be against 2 to 10, and then the ace."]


def _completed(
    moves: Moves, square: Square, rules: Rules, best: Chart, own: Mapping[Square, str]
) -> Moves:
    row, upcard = square
    if len(moves) == 2 and moves[0] is Action.SPLIT:  # as charts mark a split that needs DAS
        otherwise = NO if moves[1] is Action.SPLIT else moves[1:]
        moves = moves[:1] if rules.double_after_split else otherwise
    if moves == NO:
        return read_cell(own[total_row(row), upcard]).moves()
    if moves in CELL_OF:
        return moves
    usual = best.moves(row, upcard)[-1]
    if usual is Action.SPLIT and moves == (Action.DOUBLE,):
        usual = best.moves(total_row(row), upcard)[-1]
    return (*moves, usual)


def _without_surrender(moves: Moves) -> Moves:
    return tuple(move for move in moves if move is not Action.SURRENDER)


def _notes(given: Mapping[Square, Moves], rows: list[str], rules: Rules) -> Iterator[str]:
    if unused := [row for row in ALL_ROWS if row not in rows and (row, "2") in given]:
        yield f"This game has no use for {_in_runs(unused)}."
    if left_out := [row for row in rows if any((row, up) not in given for up in UPCARDS)]:
        gloss = " S12 is two aces that cannot be split." if "S12" in left_out else ""
        yield f"The computed chart filled in what was left out of {_in_runs(left_out)}.{gloss}"
    played = [moves for (row, _), moves in given.items() if row not in RESCUE_ROWS]
    if any(moves == (move,) for moves in played for move in FIRST_MOVES):
        yield "Where a plain D or R cannot be played, the computed chart's move is."
    if any(len(moves) == 2 and moves[0] is Action.SPLIT for moves in given.values()):
        has = "has" if rules.double_after_split else "lacks"
        yield f"A split with another move beside it was taken to need DAS, which this game {has}."


def _in_runs(rows: list[str]) -> str:
    """The rows in brief, as in "H4 to H7, S12 and PT"."""
    runs = groupby(rows, lambda row: (row[0], ALL_ROWS.index(row) - rows.index(row)))
    ends = (list(run) for _, run in runs)
    return listed((run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in ends), "and")
