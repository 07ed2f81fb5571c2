"""Where a chart plays otherwise than the best one, and what each difference costs."""

from typing import NamedTuple

from cutcard.analysis.analysis import Analysis
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import UPCARDS, cells_of, rows_in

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
    rows = [row for row in rows_in(analysis.rules) if row in chart.rows or row in best.rows]
    for column, upcard in enumerate(UPCARDS):
        cells = ((row, chart.cell(row, upcard), best.cell(row, upcard)) for row in rows)
        differing = [(row, yours, usual) for row, yours, usual in cells if yours != usual]
        whole = analysis.share_of(best, upcard) if differing else 0
        for row, yours, usual in differing:
            changed = {each: cells_of(best.rows, each) for each in rows}
            changed[row] = (*changed[row][:column], yours, *changed[row][column + 1 :])
            cost = whole - analysis.share_of(Chart(changed), upcard)
            if abs(cost) > NOTHING_AT_STAKE:
                found.append(Difference(row, upcard, yours, usual, cost))
    return sorted(found, key=lambda each: -each.cost)
