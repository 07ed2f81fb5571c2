"""A strategy chart in the terminal's colours."""

from collections.abc import Callable, Collection

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import SECTIONS, UPCARDS, row_label
from cutcard.strategy.legend import COLOURS, INK, MARKED, key_for, notes_for

CellText = Callable[[str, str], Text]  # for a row and an upcard


def chart_table(
    chart: Chart, rules: Rules, marked: Collection[tuple[str, str]] = ()
) -> RenderableType:
    key = (Text.assemble(_cell(cell), f" {words}") for cell, words in key_for(chart.rows).items())
    cells = chart_grid(lambda row, upcard: _cell(chart.cell(row, upcard), (row, upcard) in marked))
    notes = [*notes_for(rules), *([MARKED] if marked else [])]
    return Group(cells, "", Columns(key, padding=(0, 2)), *map(Text, notes))


def chart_grid(cell: CellText) -> RenderableType:
    hard, soft, pairs = (_section(title, cell) for title in SECTIONS)
    return Columns([hard, Text("\n\n").join([soft, pairs])], padding=(1, 2))


def _section(title: str, cell: CellText) -> Text:
    lines = [Text(f"{title:5} " + "".join(f" {up.replace('T', '10'):2}" for up in UPCARDS), "bold")]
    for row in SECTIONS[title]:
        lines.append(
            Text.assemble((f"{row_label(row):>5} ", "bold"), *(cell(row, up) for up in UPCARDS))
        )
    return Text("\n").join(lines)


def _cell(cell: str, is_marked: bool = False) -> Text:
    style = f"{INK} on {COLOURS[cell]}"
    return Text(f"*{cell:2}", f"bold reverse {style}") if is_marked else Text(f" {cell:2}", style)
