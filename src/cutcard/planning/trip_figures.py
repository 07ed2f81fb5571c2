"""How a visit ends, for the Trip page. Each answer plays more trips, until it is settled."""

import json
from typing import Any

from cutcard.analysis.pausable import Pausable
from cutcard.kernels import builds
from cutcard.planning.kept_runs import keep
from cutcard.planning.trip_result import Trip
from cutcard.planning.trip_words import ENDING_KEYS, ending_labels, figure_rows
from cutcard.simulation.trip_blocks import TripBlock, trips_a_block
from cutcard.simulation.trip_kernel import play_trips
from cutcard.simulation.trip_tally import TripTally
from cutcard.strategy.trip_terms import TripTerms

SEED = 1
TRIPS = 10_000  # after which a chance is within a point, at two standard errors

_runs: dict[TripTerms, TripTally] = {}


def trip_figures(terms: TripTerms) -> Pausable[dict[str, Any]]:
    tallies = []
    for way in terms.ways_to_bet:
        tallies.append(tally := (yield from _with_more_trips(way)))
        keep(_runs, way, tally)
    trip, is_settled = Trip(terms, SEED, tallies), min(each.trips for each in tallies) >= TRIPS
    result, picture = trip.to_dict(), trip.picture()
    endings = ending_labels(result).items()
    shown = {
        "again": not is_settled,
        "summary": result["summary"],
        "verdict": result["verdict"],
        "status": f"From {trip.trips:,} visits{' so far' * (not is_settled)}, played card by card.",
        "endings": [(each, f"{label}: {result[ENDING_KEYS[each]]:.0%}") for each, label in endings],
        "figures": figure_rows(result),
        "bankroll": result["bankroll"],
        "picture": picture._asdict(),
    }
    # With none of NumPy's numbers, as a table may lack it.
    return dict(json.loads(json.dumps(shown)))


def _with_more_trips(terms: TripTerms) -> Pausable[TripTally]:
    """As many blocks as the build can play side by side."""
    tally, size = _runs.get(terms, TripTally()), trips_a_block(terms)
    firsts = range(tally.trips, TRIPS, size)[: builds.current().calls_at_once]
    blocks = [TripBlock(terms, SEED, at // size, min(size, TRIPS - at)) for at in firsts]
    yield from play_trips.run_each([block.arguments for block in blocks])
    for block in blocks:
        tally = tally.with_block(block.played())
    return tally
