"""A strategy chart in the terminal's colours."""

from collections.abc import Callable, Collection

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import UPCARDS, row_label, sections_of
from cutcard.strategy.legend import INK, MARKED, colour_of, key_for, notes_for

CellText = Callable[[str, str], Text]  # for a row and an upcard


def chart_table(
    chart: Chart, rules: Rules, marked: Collection[tuple[str, str]] = (), around: str = ""
) -> RenderableType:
    """With `around`, only the section that has that row, so that it fits a small window."""

    def cell(row: str, upcard: str) -> Text:
        return _cell(chart.cell(row, upcard), (row, upcard) in marked)

    key = (Text.assemble(_cell(code), f" {words}") for code, words in key_for(chart.rows).items())
    for title, rows in sections_of(chart.rows).items():
        if around in rows:
            return Group(_section(title, rows, cell), Columns(key, padding=(0, 2)))
    notes = [*notes_for(rules, chart.rows), *([MARKED] if marked else [])]
    return Group(chart_grid(chart.rows, cell), "", Columns(key, padding=(0, 2)), *map(Text, notes))


def chart_grid(rows: Collection[str], cell: CellText) -> RenderableType:
    """Side by side if there is room: the three usual sections, and under them any others."""
    sections = {title: _section(title, own, cell) for title, own in sections_of(rows).items()}
    hard, soft, pairs, *others = sections.values()
    usual = Columns([hard, Text("\n\n").join([soft, pairs])], padding=(1, 2))
    return Group(usual, "", Columns(others, padding=(1, 2))) if others else usual


def _section(title: str, rows: list[str], cell: CellText) -> Text:
    labels = [*map(row_label, rows)]
    cells = [[cell(row, upcard) for upcard in UPCARDS] for row in rows]
    margin = max(5, *map(len, [title, *labels]))
    widths = [max(each.cell_len for each in column) for column in zip(*cells, strict=True)]
    upcards = (f" {up.replace('T', '10')}".ljust(n) for up, n in zip(UPCARDS, widths, strict=True))
    lines = [Text(f"{title:{margin}} {''.join(upcards)}", "bold")]
    for label, own in zip(labels, cells, strict=True):
        for each, width in zip(own, widths, strict=True):
            each.set_length(width)
        lines.append(Text.assemble((f"{label:>{margin}} ", "bold"), *own))
    return Text("\n").join(lines)


def _cell(code: str, is_marked: bool = False) -> Text:
    style = f"{INK} on {colour_of(code)}"
    return Text(f"*{code:2}", f"bold reverse {style}") if is_marked else Text(f" {code:2}", style)
