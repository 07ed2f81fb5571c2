"""The paths that a bankroll may take. A step is many rounds, whose sum is near normal."""

from typing import Any, NamedTuple

import numpy as np

from cutcard.analysis.ranks import Floats

PATHS, PATHS_SHOWN, STEPS = 2000, 12, 200
USUAL_HOURS = 500
PERCENTILES = (5, 25, 50, 75, 95)


class BankrollFan(NamedTuple):
    hours: Floats
    percentiles: Floats  # dollars, by percentile and hour
    paths: Floats  # a few of them


def bankroll_fan(result: dict[str, Any]) -> BankrollFan:
    hours = np.linspace(0, max(USUAL_HOURS, result["trip_hours"]), STEPS + 1)
    mean, sd = (
        result["dollars_per_hour"] * hours[1],
        result["dollars_per_hour_sd"] * hours[1] ** 0.5,
    )
    rng, paths = np.random.default_rng(result["seed"]), [np.full(PATHS, float(result["bankroll"]))]
    for _ in range(STEPS):
        before, after = paths[-1], paths[-1] + rng.normal(mean, sd, PATHS)
        # Ruin may also come within a step, with the chance exp(-2·before·after/sd²).
        paths.append(np.where(2 * before * after > rng.exponential(sd**2, PATHS), after, 0))
    every = np.transpose(paths)
    return BankrollFan(hours, np.percentile(every, PERCENTILES, axis=0), every[:PATHS_SHOWN])
