"""A trip's figure: a few visits from start to end, and the money that visits end with."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cutcard.planning.plot import FELT, GREY, RED, NotebookFigure
from cutcard.planning.trip_picture import TripPicture
from cutcard.planning.trip_words import ENDING_KEYS, ending_labels

COLOURS = (RED, FELT, "#d08a1d", "#3b73a8")  # by ending


def trip_figure(result: dict[str, Any], picture: TripPicture) -> Figure:
    figure = NotebookFigure(figsize=(11, 5.4), layout="constrained")
    paths, ends = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    figure.suptitle(fill(result["summary"], 120), size=11, parse_math=False)
    unit, an_hour = ("Minutes", 60) if picture.hours < 1.5 else ("Hours", 1)
    for ending, hours, dollars in picture.paths:
        times = an_hour * np.array(hours)
        paths.plot(times, dollars, color=COLOURS[ending], linewidth=0.8, alpha=0.7)
        paths.plot(times[-1], dollars[-1], "o", color=COLOURS[ending], ms=4, clip_on=False)
    paths.yaxis.set_major_formatter("${x:,g}" if picture.edges[-1] < 100 else "${x:,.0f}")
    paths.set(title=f"Your money on {len(picture.paths)} typical visits", xlabel=unit)
    paths.set(xlim=(0, an_hour * picture.hours), ylim=(picture.edges[0], picture.edges[-1]))
    bottoms, height, left = (
        picture.edges[:-1],
        np.diff(picture.edges),
        np.zeros(len(picture.edges) - 1),
    )
    for ending, label in ending_labels(result).items():
        shares, chance = np.array(picture.bars[ending]), result[ENDING_KEYS[ending]]
        style: dict[str, Any] = {"color": COLOURS[ending], "label": f"{label}: {chance:.0%}"}
        ends.barh(bottoms, shares, 0.9 * height, left, align="edge", **style)
        left = left + shares
    ends.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ends.set(title="What you leave with", xlabel="Share of visits")
    ends.legend(frameon=False, loc="center right")
    for axes in (paths, ends):
        axes.axhline(result["bankroll"], color=GREY, linewidth=0.8, linestyle="--")
        axes.spines[["top", "right"]].set_visible(False)
    return figure
