"""The public `trip`: its options read into terms, and the trips played."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike
from typing import Any

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import with_plan_file
from cutcard.importing.sources import File
from cutcard.planning.simulate import check_progress, read_options, seed_of
from cutcard.planning.trip_result import Trip
from cutcard.simulation.runner import in_order
from cutcard.simulation.trip_blocks import make_tables, play_trip_block, trips_a_block
from cutcard.simulation.trip_tally import TripTally
from cutcard.strategy.plan_values import MOST_ROUNDS, parse_threads
from cutcard.strategy.trip_terms import TripTerms, trip_terms
from cutcard.text.numbers import Amount, parse_whole

MOST_TRIPS = 10**9
USUAL_TRIPS, FEWEST_USUAL_TRIPS, USUAL_ROUNDS = 100_000, 1000, 10**8  # the rounds in all
OF_THE_PLAN = ("rules", "limits", "rounds_per_hour")


def trip(
    rules: Rules | str | None = None,
    *,
    bankroll: Amount | None = None,
    bet: Amount | None = None,
    limits: str | Sequence[Amount] | None = None,
    hours: Amount | None = None,
    rounds: Amount | None = None,
    goal: Amount | None = None,
    stop_loss: Amount | None = None,
    system: str | Sequence[Amount] | None = None,
    plan: File | None = None,
    rounds_per_hour: Amount | None = None,
    trips: Amount | None = None,
    seed: Amount | None = None,
    threads: Amount | None = None,
    cluster: Any = None,
    progress: Callable[[Trip], object] | None = None,
) -> Trip:
    """Play whole visits, card by card. Money is in dollars.

    What is left out comes from the `plan`, or else is $300 at a $15 table for four hours.
    One seed gives one result. `progress` is called with the result so far, and the result's
    `to_dict()` has its figures.
    """
    check_progress(progress)
    options = {
        "rules": rules, "bankroll": bankroll, "bet": bet, "limits": limits, "hours": hours,
        "rounds": rounds, "goal": goal, "stop_loss": stop_loss, "system": system, "plan": plan,
        "rounds_per_hour": rounds_per_hour,
    }  # fmt: skip
    for result in TripRun(read_terms(options), trips, seed, threads, cluster).results():
        if progress:
            progress(result)
    return result


def read_terms(
    options: Mapping[str, Any], on_indices: Callable[[float], object] | None = None
) -> TripTerms:
    given = {key: options[key] for key in OF_THE_PLAN if options.get(key) is not None}
    if not isinstance(file := options.get("plan"), str | PathLike | None):
        raise CutcardError(f"A plan is the name of its file, not {quoted(file)}.")
    given, sources, notes = (given, {}, []) if file is None else with_plan_file(file, given)
    plan, origins = read_options(given, sources, on_indices)
    terms = trip_terms(plan, options, has_plan=file is not None)
    return replace(terms, notes=(*notes, *origins.notes, *terms.notes))


class TripRun:
    def __init__(
        self,
        terms: TripTerms,
        trips: Amount | None,
        seed: Amount | None,
        threads: Amount | None,
        cluster: Any,
    ) -> None:
        usual = min(max(USUAL_ROUNDS // terms.rounds, FEWEST_USUAL_TRIPS), USUAL_TRIPS)
        self.trips = parse_whole(usual if trips is None else trips, "the trips", 1, MOST_TRIPS)
        if self.trips * terms.rounds > MOST_ROUNDS:
            raise CutcardError(
                f"{self.trips:,} trips of {terms.rounds:,} rounds are over {MOST_ROUNDS:,} rounds. "
                "Play fewer trips."
            )
        self._terms, self._seed, self._cluster = terms, seed_of(seed), cluster
        self._threads = None if threads is None else parse_threads(threads)

    def results(self) -> Iterator[Trip]:
        """The result so far, after each block. A system's blocks alternate with flat betting's."""
        terms, size = self._terms, trips_a_block(self._terms)
        ways, tallies = terms.ways_to_bet, [TripTally()] * len(terms.ways_to_bet)
        calls = (
            (way, self._seed, block, min(size, self.trips - first))
            for block, first in enumerate(range(0, self.trips, size))
            for way in ways
        )
        rounds = len(ways) * self.trips * terms.rounds
        blocks = in_order(
            play_trip_block, calls, self._threads, self._cluster, rounds, lambda: make_tables(terms)
        )
        with closing(blocks):
            for played in zip(*[blocks] * len(ways), strict=True):
                tallies = [each.with_block(own) for each, own in zip(tallies, played, strict=True)]
                yield Trip(terms, self._seed, tallies)
