"""A strategy chart as one printable page."""

from collections.abc import Collection, Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from cutcard.analysis.wording import edge_words
from cutcard.engine.rules import Rules
from cutcard.planning.plot import FELT, picture_of
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import SECTIONS, UPCARDS, row_label
from cutcard.strategy.legend import COLOURS, INK, MARKED, key_for, notes_for
from cutcard.text.rule_words import describe

PAGE_INCHES = 8.27, 11  # fits both A4 and US Letter
COLUMNS, LINES = 26, 34  # the page's grid, in cells
LEFT, RIGHT, TOP = 2.5, 14.7, 7.2
DPI = 200

Marked = Collection[tuple[str, str]]  # cells, by row and upcard


def chart_picture(
    chart: Chart, rules: Rules, ev: float, marked: Marked, format: str, caption: str
) -> bytes:
    figure = Figure(figsize=PAGE_INCHES)
    draw_chart(figure, (0, 0, 1, 1), chart, rules, ev, marked, caption)
    return picture_of(figure, format, DPI)


def draw_chart(
    figure: Figure,
    place: tuple[float, float, float, float],
    chart: Chart,
    rules: Rules,
    ev: float,
    marked: Marked,
    caption: str,
    notes: Sequence[str] | None = None,
) -> None:
    """Draws on a page-sized part of the figure. `notes` replace the usual small print."""
    page = figure.add_axes(place, xlim=(0, COLUMNS), ylim=(LINES, 0))
    page.set_axis_off()
    page.text(1.3, 2.3, "Blackjack strategy", size=24, weight="bold", family="serif", color=FELT)
    words = fill(". ".join(describe(rules).values()) + f". {caption}", 118, max_lines=4)
    page.text(1.3, 2.8, words, size=8.5, va="top", color=INK, linespacing=1.4)

    _section(page, chart, marked, "Hard", LEFT, TOP)
    _section(page, chart, marked, "Soft", RIGHT, TOP)
    _section(page, chart, marked, "Pairs", RIGHT, TOP + 11.6)
    for line, (cell, meaning) in enumerate(key_for(chart.rows).items()):
        _cell(page, LEFT, TOP + 17.8 + line * 0.8, cell, height=0.72)
        page.text(LEFT + 1.3, TOP + 18.2 + line * 0.8, meaning, size=9.5, va="center", color=INK)
    usual = [*notes_for(rules), *([MARKED] if marked else [])]
    notes = [f"Following this chart, {edge_words(ev)}.", *(usual if notes is None else notes)]
    small_print = "\n".join(fill(note, 62) for note in notes)
    page.text(RIGHT - 1.2, TOP + 22.2, small_print, size=8, va="top", color=INK, linespacing=1.4)
    page.text(1.3, LINES - 1.2, f"Computed by Cutcard for {rules}", size=6.5, color="#66706b")


def _section(page: Axes, chart: Chart, marked: Marked, title: str, left: float, top: float) -> None:
    heading = title if title == "Pairs" else f"{title} totals"
    page.text(left - 1.2, top - 1.15, heading, size=12, weight="bold", color=FELT)
    page.text(left + 10, top - 1.15, "Dealer shows", size=8, ha="right", color="#66706b")
    label = {"size": 10, "weight": "bold", "va": "center", "color": INK}
    for column, upcard in enumerate(UPCARDS):
        page.text(left + column + 0.5, top - 0.4, upcard.replace("T", "10"), label, ha="center")
    for line, row in enumerate(SECTIONS[title]):
        page.text(left - 0.2, top + line + 0.53, row_label(row), label, ha="right")
        for column, cell in enumerate(chart.rows[row]):
            _cell(page, left + column, top + line, cell, is_marked=(row, UPCARDS[column]) in marked)


def _cell(
    page: Axes, x: float, y: float, cell: str, height: float = 1, *, is_marked: bool = False
) -> None:
    page.add_patch(
        Rectangle((x, y), 1, height, facecolor=COLOURS[cell], edgecolor="#8d897d", lw=0.5)
    )
    page.text(
        x + 0.5,
        y + height / 2 + 0.04,
        f"{cell}*" if is_marked else cell,
        weight="bold" if is_marked else "normal",
        size=10,
        ha="center",
        va="center",
        color=INK,
    )
