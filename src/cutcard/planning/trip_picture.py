"""What a picture of trips shows: a few of their paths, beside the money that trips end with."""

from math import ceil
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import Floats
from cutcard.engine.money import DOLLAR
from cutcard.simulation.trip_blocks import rounds_a_point
from cutcard.simulation.trip_kernel import BANKROLL, ENDING, ENDINGS, ROUNDS
from cutcard.simulation.trip_tally import TripTally
from cutcard.strategy.trip_terms import TripTerms

PATHS_SHOWN, BARS, POINTS_SHOWN = 24, 24, 150
RARE = 0.01  # of the trips, at either end, which join the last bar


class Path(NamedTuple):
    ending: int
    hours: list[float]
    dollars: list[float]


class TripPicture(NamedTuple):
    paths: list[Path]
    hours: float  # of the longest
    edges: list[float]  # of the bars, in dollars
    bars: list[list[float]]  # [ending, bar]: shares of the trips


def trip_picture(terms: TripTerms, tally: TripTally) -> TripPicture:
    records, apart, paths = tally.records, rounds_a_point(terms), []
    shown = _typical(tally)
    longest = int(records[shown, ROUNDS].max())
    every = ceil(longest / apart / POINTS_SHOWN)
    for record, path in zip(records[shown], tally.paths[shown], strict=True):
        last = ceil(record[ROUNDS] / apart)
        points = np.array([*range(0, last, every), last])
        hours = np.minimum(points * apart, record[ROUNDS]) / terms.plan.rounds_per_hour
        paths.append(
            Path(int(record[ENDING]), hours.round(4).tolist(), (path[points] / DOLLAR).tolist())
        )
    edges = _edges(terms, records[:, BANKROLL] / DOLLAR, paths)
    ends = np.clip(records[:, BANKROLL] / DOLLAR, edges[0], edges[-1])
    bars = [np.histogram(ends[records[:, ENDING] == each], edges)[0] for each in ENDINGS]
    shares = (np.array(bars) / len(records)).tolist()
    return TripPicture(paths, longest / terms.plan.rounds_per_hour, edges, shares)


def _typical(tally: TripTally) -> list[int]:
    """Evenly spaced from the worst result to the best, as so few taken at random would mislead."""
    order = np.lexsort((tally.records[:, ROUNDS], tally.records[:, BANKROLL]))
    ranks = dict(enumerate(np.argsort(order)[: len(tally.paths)] / len(order)))
    count, chosen = min(PATHS_SHOWN, len(ranks)), []
    for place in range(count):
        _, trip = min((abs(rank - (place + 0.5) / count), trip) for trip, rank in ranks.items())
        chosen.append(trip)
        del ranks[trip]
    return sorted(chosen)


def _edges(terms: TripTerms, ends: Floats, paths: list[Path]) -> list[float]:
    """Bars are a whole number of bets wide, or some would catch more results than others."""
    shown = [*np.quantile(ends, [RARE, 1 - RARE]), terms.bankroll / DOLLAR]
    shown += (end(path.dollars) for path in paths for end in (min, max))
    bet = terms.bet / DOLLAR
    width = bet * max(ceil((max(shown) - min(shown)) / BARS / bet), 1)
    return [width * bar for bar in range(int(min(shown) // width), int(max(shown) // width) + 2)]
