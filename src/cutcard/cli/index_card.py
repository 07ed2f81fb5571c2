"""The chart and its indices, to print: two pages of a PDF, or side by side in a picture."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from textwrap import fill

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from cutcard.analysis.analysis import Analysis
from cutcard.cli.chart_picture import DPI, PAGE_INCHES, draw_chart
from cutcard.planning.plot import FELT, picture_of
from cutcard.strategy.indices import Index, exception_words, index_words, surrender_words
from cutcard.strategy.legend import INK, notes_for
from cutcard.strategy.plan import Plan
from cutcard.table.guide import counting_words

LEAST_LINES, MOST_LINES = 30, 70  # of a column


def index_card(analysis: Analysis, plan: Plan, found: Sequence[Index], format: str) -> bytes:
    width, height = PAGE_INCHES
    if format == "pdf":
        figures = [Figure(figsize=PAGE_INCHES), Figure(figsize=PAGE_INCHES)]
        places = [(0.0, 0.0, 1.0, 1.0)] * 2
    else:
        figures = [Figure(figsize=(2 * width, height))] * 2
        places = [(0, 0, 0.5, 1), (0.5, 0, 0.5, 1)]
    chart, rules = plan.chart or analysis.chart, analysis.rules
    notes = [note for note in notes_for(rules, chart.rows) if "insurance" not in note]
    notes.append("A * marks a hand that has an index.")
    marked = {(each.row, each.upcard) for each in found}
    draw_chart(figures[0], places[0], chart, rules, analysis.value_of(chart), marked, "", notes)
    words = (
        f"{counting_words(plan.counting, rules)} {surrender_words(rules)} {exception_words(rules)}"
    )
    _draw_list(figures[1], places[1], words, found)

    if format != "pdf":
        return picture_of(figures[0], format, DPI)
    with PdfPages(card := BytesIO()) as pages:
        for figure in figures:
            pages.savefig(figure)
    return card.getvalue()


def _draw_list(
    figure: Figure,
    place: tuple[float, float, float, float],
    words: str,
    found: Sequence[Index],
) -> None:
    page = figure.add_axes(place, xlim=(0, 1), ylim=(1, 0))
    page.set_axis_off()
    page.text(
        0.05, 0.068, "Indices, best first", size=24, weight="bold", family="serif", color=FELT
    )
    page.text(0.05, 0.083, fill(words, 118), size=8.5, va="top", color=INK, linespacing=1.4)
    lines = min(max(LEAST_LINES, ceil(len(found) / 2)), MOST_LINES)
    columns = max(ceil(len(found) / lines), 1)
    size = min(360 / lines + 1.5, 12, 19 / columns)
    for number, each in enumerate(found):
        column, line = divmod(number, lines)
        x, y = 0.085 + 0.91 * column / columns, 0.165 + 0.8 * line / lines
        page.text(x - 0.008, y, f"{number + 1}", size=size, ha="right", color="#66706b")
        page.text(x, y, index_words(each), size=size, color=INK)
