"""A strategy chart as one printable page."""

from collections.abc import Collection, Sequence
from itertools import combinations
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from cutcard.analysis.wording import edge_words
from cutcard.engine.rules import Rules
from cutcard.planning.plot import FELT, picture_of
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import UPCARDS, row_label, sections_of
from cutcard.strategy.legend import INK, MARKED, colour_of, key_for, notes_for
from cutcard.text.rule_names import GAMES, game_preset
from cutcard.text.rule_words import describe

PAGE_INCHES = 8.27, 11  # fits both A4 and US Letter
COLUMNS, LINES = 26, 34  # the page's grid, in cells
LEFT, RIGHT, TOP, BOTTOM = 2.6, 15, 5.2, 32.3
HEADING, GAP, KEY_LINE, SMALL_LINE = 1.9, 0.6, 0.75, 0.49
DPI = 200
_HEADINGS = {
    "Hard": "Hard totals",
    "Soft": "Soft totals",
    "Pairs": "Pairs",
    "Bonus": "Bonus hands",
    "Doubled": "After a double",
    "Free hard": "Free hands, hard",
    "Free soft": "Free hands, soft",
}

Section = tuple[str, list[str]]  # a title and its rows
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
    title = f"{GAMES[game_preset(rules)]} strategy"
    page.text(1.3, 2.3, title, size=24, weight="bold", family="serif", color=FELT)
    words = fill(". ".join(describe(rules).values()) + f". {caption}", 118, max_lines=5)
    page.text(1.3, 2.8, words, size=8.5, va="top", color=INK, linespacing=1.4)

    usual = [*notes_for(rules, chart.rows), *([MARKED] if marked else [])]
    notes = [f"Following this chart, {edge_words(ev)}.", *(usual if notes is None else notes)]
    small_print, key = "\n".join(fill(note, 62) for note in notes), key_for(chart.rows)
    # Under the left column goes the key, and under the right one the small print.
    feet = len(key) * KEY_LINE, (small_print.count("\n") + 1) * SMALL_LINE
    columns, height = _laid_out(sections_of(chart.rows), feet)
    bottoms = []
    for left, sections in zip((LEFT, RIGHT), columns, strict=True):
        top = TOP
        for heading, rows in sections:
            _section(page, chart, marked, _HEADINGS[heading], rows, (left, top + HEADING), height)
            top += HEADING + len(rows) * height
        bottoms.append(top + GAP)
    for line, (cell, meaning) in enumerate(key.items()):
        _cell(page, LEFT, top := bottoms[0] + line * KEY_LINE, cell, height=0.9 * KEY_LINE)
        page.text(LEFT + 1.3, top + KEY_LINE / 2, meaning, size=9.5, va="center", color=INK)
    page.text(RIGHT - 1.2, bottoms[1], small_print, size=8, va="top", color=INK, linespacing=1.4)
    footer = fill(f"Computed by Cutcard for {rules}", 150)
    page.text(1.3, BOTTOM + 0.5, footer, size=6.5, va="top", color="#66706b")


def _laid_out(
    sections: dict[str, list[str]], feet: tuple[float, float]
) -> tuple[list[list[Section]], float]:
    """The sections in two columns, cut where that lets the rows be tallest; and that height."""

    def height(columns: list[list[Section]]) -> float:
        return min(
            (BOTTOM - TOP - GAP - foot - HEADING * len(own)) / sum(len(rows) for _, rows in own)
            for own, foot in zip(columns, feet, strict=True)
        )

    hard, *others = sections.items()
    ways = [
        [[hard, *left], [each for each in others if each not in left]]
        for number in range(len(others))
        for left in combinations(others, number)
    ]
    best = max(ways, key=lambda columns: min(height(columns), 1))
    return best, min(height(best), 1)


def _section(
    page: Axes, chart: Chart, marked: Marked, heading: str, rows: list[str],
    corner: tuple[float, float], height: float,
) -> None:  # fmt: skip
    left, top = corner
    page.text(left - 1.2, top - 0.95, heading, size=12, weight="bold", color=FELT)
    page.text(left + 10, top - 0.95, "Dealer shows", size=8, ha="right", color="#66706b")
    label = {"size": _font_size(height), "weight": "bold", "va": "center", "color": INK}
    for column, upcard in enumerate(UPCARDS):
        page.text(left + column + 0.5, top - 0.35, upcard.replace("T", "10"), label, ha="center")
    for line, row in enumerate(rows):
        name = row_label(row).replace(" ", "\n")
        own = (
            label | {"size": _font_size(height) * 0.7, "linespacing": 0.9}
            if "\n" in name
            else label
        )
        page.text(left - 0.15, top + (line + 0.53) * height, name, own, ha="right")
        for column, cell in enumerate(chart.rows[row]):
            is_marked = (row, UPCARDS[column]) in marked
            _cell(page, left + column, top + line * height, cell, height, is_marked=is_marked)


def _cell(
    page: Axes, x: float, y: float, cell: str, height: float, *, is_marked: bool = False
) -> None:
    page.add_patch(
        Rectangle((x, y), 1, height, facecolor=colour_of(cell), edgecolor="#8d897d", lw=0.5)
    )
    text = f"{cell}*" if is_marked else cell
    page.text(
        x + 0.5,
        y + 0.54 * height,
        text,
        weight="bold" if is_marked else "normal",
        size=min(_font_size(height), 28 / len(text)),
        ha="center",
        va="center",
        color=INK,
    )


def _font_size(height: float) -> float:
    return min(10, 15 * height)
