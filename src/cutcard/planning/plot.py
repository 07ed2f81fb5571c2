"""A simulation's figure: the edge by count, and a fan of the paths that a bankroll may take."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

FELT, RED, GREY = "#0e6344", "#b3323c", "#66706b"

Series = NDArray[np.float64]


class NotebookFigure(Figure):
    """A notebook shows a plain Figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        return picture_of(self, "png")


def picture_of(figure: Figure, format: str, dpi: int = 150) -> bytes:
    figure.savefig(picture := BytesIO(), format=format, dpi=dpi)
    return picture.getvalue()


def simulation_figure(
    result: dict[str, Any], hours: Series, percentiles: Series, paths: Series
) -> Figure:
    figure = NotebookFigure(figsize=(11, 4.6), layout="constrained")
    edges, fan = figure.subplots(1, 2)
    figure.suptitle(
        f"{result['rules']}\n{result['count']}, ramp {result['ramp']}, {result['rounds']:,} rounds",
        size=10,
        parse_math=False,  # a ramp may have dollar signs
        wrap=True,
    )
    _draw_edges(edges, result)
    _draw_fan(fan, hours, percentiles, paths)
    for axes in (edges, fan):
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _draw_edges(axes: Axes, result: dict[str, Any]) -> None:
    counts, edges, errors = (
        np.array([row[key] for row in result["by_count"]])
        for key in ("count", "ev", "standard_error")
    )
    axes.bar(counts, edges, yerr=2 * errors, color=np.where(edges > 0, FELT, RED), ecolor=GREY)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    axes.locator_params(axis="x", integer=True)
    kind = "True" if result["balanced"] else "Running"
    axes.set(title="Your edge, with two standard errors", xlabel=f"{kind} count")


def _draw_fan(axes: Axes, hours: Series, percentiles: Series, paths: Series) -> None:
    lowest, low, median, high, highest = percentiles
    for share, band, alpha in ((90, (lowest, highest), 0.13), (50, (low, high), 0.27)):
        label = f"{share}% of players"
        axes.fill_between(hours, *band, color=FELT, alpha=alpha, linewidth=0, label=label)
    axes.plot(hours, paths.T, color=GREY, linewidth=0.5)
    axes.plot(hours, median, color=FELT, linewidth=2, label="Median")
    axes.yaxis.set_major_formatter("${x:,.0f}")
    axes.set(title="The bankroll", xlabel="Hours", xlim=(0, hours[-1]), ylim=(0, None))
    axes.legend(frameon=False, loc="upper left")
