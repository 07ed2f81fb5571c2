"""The header that starts a table: upcards over a grid, hands over a grid, or a list's headings."""

from collections.abc import Callable
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from cutcard.importing.cells import MOST_COLUMNS, Line, is_blank
from cutcard.importing.headings import Role, TableColumn, column_of, role_named
from cutcard.importing.labels import are_all_upcards, matchup_in, section_named, upcards_named
from cutcard.strategy.chart_rows import UPCARDS

LINES_AHEAD = 15  # enough for a row for each card


class Header(NamedTuple):
    line: Line
    columns: tuple[TableColumn, ...]
    is_turned: bool = False  # a grid with the upcards down its side

    @property
    def span(self) -> range:
        return range(self.columns[0].at, self.columns[-1].at + 1)

    @property
    def is_grid(self) -> bool:
        return bool(self.of(Role.GRID))

    @property
    def label(self) -> TableColumn:
        """The column that names each row."""
        return self.of(Role.UPCARD if self.is_turned else Role.HAND)[0]

    def of(self, *roles: Role) -> list[TableColumn]:
        return [column for column in self.columns if column.role in roles]

    def overlaps(self, other: "Header") -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop


def headers_in(line: Line, ahead: list[Line]) -> list[Header]:
    """There are several where tables stand side by side."""
    if not 2 <= sum(map(bool, line.cells)) <= 2 * MOST_COLUMNS:
        return []
    return _grids(line, ahead) or _turned_grids(line, ahead) or _lists(line, ahead)


def _grids(line: Line, ahead: list[Line]) -> list[Header]:
    starts_with_upcards = are_all_upcards(takewhile(upcards_named, line.cells))
    if starts_with_upcards and _has_hands(0, ahead):
        line = line._replace(cells=["", *line.cells])  # the corner was left out
    runs = [run for run in _runs(line, upcards_named) if _is_upcards(line, run, ahead)]
    labels = [_label_column(run, ahead) for run in runs]
    headers: list[Header] = []
    for run, label, next_label in zip(runs, labels, [*labels[1:], len(line.cells)], strict=False):
        taken = headers[-1].span.stop if headers else 0
        left = takewhile(line.cell, range(min(label, run.start) - 1, taken - 1, -1))
        right = takewhile(line.cell, range(max(label + 1, run.stop), next_label))
        beside = [*left, *range(label + 1, run.start), *right]
        columns = [
            TableColumn(label, line.cell(label), Role.HAND),
            *(TableColumn(at, line.cell(at), Role.GRID) for at in run),
            *(_beside_a_grid(column_of(at, line.cell(at), _under(at, ahead))) for at in beside),
        ]
        headers.append(Header(line, tuple(sorted(columns))))
    return headers


def _runs(line: Line, test: Callable[[str], object]) -> list[range]:
    """The runs of neighbouring cells that pass the test."""
    grouped = groupby(range(len(line.cells)), lambda at: bool(test(line.cells[at])))
    runs = [[*run] for passes, run in grouped if passes]
    return [range(run[0], run[-1] + 1) for run in runs]


def _is_upcards(line: Line, run: range, ahead: list[Line]) -> bool:
    """All of them; or some in order, as over a table of surrenders."""
    headings = [line.cell(at) for at in run]
    if len(headings) < 2 or matchup_in(line.cell(run.stop)):
        return False
    if are_all_upcards(headings):
        return True
    order = [UPCARDS.index(upcards_named(heading)[0]) for heading in headings]
    is_rising = all(low < high for low, high in pairwise(order[order[0] == 9 :]))
    is_alone = not any(line.cells[: max(run.start - 1, 0)] + line.cells[run.stop :][:1])
    corner, labels = line.cell(run.start - 1), _under(run.start - 1, ahead)
    is_over_hands = labels and matchup_in(labels[0]) and not are_all_upcards(labels[:10])
    is_a_row = matchup_in(corner) or run.start == 0
    return bool(is_rising and (is_alone or len(run) > 6) and is_over_hands and not is_a_row)


def _label_column(run: range, ahead: list[Line]) -> int:
    """The nearest on the left, past any of filler or of kinds of hand; or else on the right."""
    near = (*range(run.start - 1, run.start - 4, -1), run.stop)
    return next((at for at in near if _has_hands(at, ahead)), run.start - 1)


def _has_hands(at: int, lines: list[Line]) -> bool:
    return any(map(matchup_in, _under(at, lines)))


def _beside_a_grid(column: TableColumn) -> TableColumn:
    is_understood = column.role in (Role.KIND, Role.CONDITION, Role.REMARK)
    return column if is_understood else column._replace(role=Role.UNKNOWN)


def _turned_grids(line: Line, ahead: list[Line]) -> list[Header]:
    headers = []
    for run in _runs(line, bool):
        hands = [at for at in run if matchup_in(line.cells[at])]
        label = hands[0] - 1 if len(hands) > 1 else -1
        rows = (each for each in ahead if each.cell(label) and each.cell(label + 1))
        upcards = (
            [*takewhile(upcards_named, (row.cell(label) for row in rows))] if label >= 0 else []
        )
        if len(upcards) >= len(UPCARDS) and are_all_upcards(upcards):
            columns = [
                TableColumn(label, line.cell(label), Role.UPCARD),
                *(_over_a_hand(at, line.cells[at]) for at in range(hands[0], run.stop)),
            ]
            headers.append(Header(line, tuple(columns), is_turned=True))
    return headers


def _over_a_hand(at: int, heading: str) -> TableColumn:
    role = Role.REMARK if role_named(heading) is Role.REMARK else Role.GRID
    return TableColumn(at, heading, role)


def _lists(line: Line, ahead: list[Line]) -> list[Header]:
    headers = []
    for span in _list_spans(line):
        if rows := _first_rows(line, span, ahead):
            headers.append(Header(line, _list_columns(line, span, rows)))
    return [header for header in headers if _is_a_list(header)]


def _first_rows(header: Line, span: range, ahead: list[Line]) -> list[Line]:
    """The rows up to the next header. Words with no row under them are only a title."""
    part = slice(span.start, span.stop)
    filled = (line for line in ahead if sum(map(bool, line.cells[part])) > 1)
    others = (line for line in filled if line.cells[part] != header.cells[part])
    return [*takewhile(lambda line: not _is_a_header(line, span), others)]


def _list_spans(line: Line) -> list[range]:
    """A list beside another is past a gap, or starts with the same heading."""
    runs = _runs(line, bool)
    spans = [run for run in runs if _has_headings(line, run)]
    others = (role_named(line.cells[run.start]) for run in runs if run not in spans)
    if len(spans) < 2 and not all(role is Role.UNKNOWN for role in others):
        spans = [range(runs[0].start, len(line.cells))]  # one list, with a gap in it
    cuts = (
        [*(at for at in span if line.cells[at] == line.cells[span.start]), span.stop]
        for span in spans
    )
    spans = [range(start, stop) for each in cuts for start, stop in pairwise(each)]
    return [span for span in spans if _has_headings(line, span)]


def _has_headings(line: Line, span: range) -> bool:
    cells = [*filter(None, line.cells[span.start : span.stop])]
    roles = {*map(role_named, cells)} - {Role.UNKNOWN, Role.REMARK}
    if len(roles) < 2 or not roles & {Role.HAND, Role.KIND}:
        return False
    has_numbers = any(cell.lstrip("+-").isdigit() for cell in cells)
    return not (has_numbers or all(map(section_named, cells)))


def _is_a_header(line: Line, span: range) -> bool:
    runs = (
        line.cells[run.start : run.stop] for run in _runs(line, upcards_named) if run.start in span
    )
    return _has_headings(line, span) or any(map(are_all_upcards, runs))


def _list_columns(line: Line, span: range, rows: list[Line]) -> tuple[TableColumn, ...]:
    # A row that is too long may have a hand cut at its comma, and so its cells out of place.
    rows = [row for row in rows if not any(row.cells[len(line.cells) :])]
    columns = [column_of(at, line.cell(at), _under(at, rows)) for at in span if line.cell(at)]
    roles = [column.role for column in columns]
    deviations = [column for column in columns if "deviat" in column.heading.lower()]

    def settled(column: TableColumn) -> TableColumn:
        """The column's role, where two columns seem to have the same one."""
        if column.role is Role.MOVE and column not in deviations and not column.conditions:
            is_the_usual_move = any(each.role is Role.MOVE for each in deviations)
            return column._replace(role=Role.BASIC) if is_the_usual_move else column
        if column.role is Role.HAND and roles.count(Role.HAND) > 1 and Role.UPCARD in roles:
            named = map(matchup_in, _under(column.at, rows))
            repeats_others = any(each and each.upcard for each in named)
            return column._replace(role=Role.REMARK) if repeats_others else column
        return column

    return tuple(map(settled, columns))


def _is_a_list(header: Header) -> bool:
    return bool(header.of(Role.HAND) and header.of(Role.INDEX, Role.MOVE))


def _under(at: int, lines: list[Line]) -> list[str]:
    return [line.cell(at) for line in lines if not is_blank(line.cell(at))]
