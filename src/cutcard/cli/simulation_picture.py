"""The edge by count, and a fan of the paths that a bankroll may take."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

FELT, RED, GREY = "#0e6344", "#b3323c", "#66706b"
PATHS, PATHS_DRAWN, STEPS = 2000, 12, 400
USUAL_HOURS = 500


def simulation_picture(result: dict[str, Any], format: str) -> bytes:
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    edges, fan = figure.subplots(1, 2)
    figure.suptitle(
        f"{result['rules']}\n{result['count']}, ramp {result['ramp']}, {result['rounds']:,} rounds",
        size=10,
    )
    _draw_edges(edges, result)
    _draw_fan(fan, result)
    for axes in (edges, fan):
        axes.spines[["top", "right"]].set_visible(False)
    picture = BytesIO()
    figure.savefig(picture, format=format, dpi=150)
    return picture.getvalue()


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


def _draw_fan(axes: Axes, result: dict[str, Any]) -> None:
    """A step is many rounds, whose sum is near normal. A path that reaches zero stays there."""
    hours = np.linspace(0, max(USUAL_HOURS, result["trip_hours"]), STEPS + 1)
    rounds, unit = hours[1] * result["rounds_per_hour"], result["unit"]
    steps = np.random.default_rng(result["seed"]).normal(
        result["ev"] * rounds * unit, result["sd"] * rounds**0.5 * unit, (STEPS, PATHS)
    )
    paths = result["bankroll"] + np.vstack([np.zeros(PATHS), steps.cumsum(axis=0)])
    paths *= np.minimum.accumulate(paths) > 0
    for share in (90, 50):
        low, high = np.percentile(paths, [50 - share / 2, 50 + share / 2], axis=1)
        axes.fill_between(
            hours,
            low,
            high,
            color=FELT,
            alpha=0.45 - share / 280,
            linewidth=0,
            label=f"{share}% of players",
        )
    axes.plot(hours, paths[:, :PATHS_DRAWN], color=GREY, linewidth=0.5)
    axes.plot(hours, np.median(paths, axis=1), color=FELT, linewidth=2, label="Median")
    axes.yaxis.set_major_formatter("${x:,.0f}")
    axes.set(title="The bankroll", xlabel="Hours", xlim=(0, hours[-1]), ylim=(0, None))
    axes.legend(frameon=False, loc="upper left")
