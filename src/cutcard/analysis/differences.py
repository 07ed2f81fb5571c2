"""Where a chart plays otherwise than the best one, and what each difference costs."""

from typing import NamedTuple

from cutcard.analysis.analysis import Analysis
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ROWS, UPCARDS

NOTHING_AT_STAKE = 1e-14


class Difference(NamedTuple):
    hand: str  # a chart's row
    upcard: str
    yours: str
    best: str
    cost: float  # of a bet each round, were it the only difference


def differences(analysis: Analysis, chart: Chart) -> list[Difference]:
    """The costliest first. A cell that these rules never play differently is not one."""
    best, found = analysis.chart, []
    for column, upcard in enumerate(UPCARDS):
        rows = [row for row in ROWS if chart.rows[row][column] != best.rows[row][column]]
        whole = analysis.share_of(best, upcard) if rows else 0
        for row in rows:
            cells = (
                *best.rows[row][:column],
                chart.rows[row][column],
                *best.rows[row][column + 1 :],
            )
            cost = whole - analysis.share_of(Chart({**best.rows, row: cells}), upcard)
            if abs(cost) > NOTHING_AT_STAKE:
                found.append(Difference(row, upcard, cells[column], best.rows[row][column], cost))
    return sorted(found, key=lambda each: -each.cost)
