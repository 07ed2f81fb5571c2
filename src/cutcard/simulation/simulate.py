"""`simulate`"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from os import PathLike
from typing import Any, TypeVar

from cutcard.analysis.analysis import off_the_top
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.libraries import check_installed
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules, as_rules
from cutcard.engine.text.numbers import Amount, parse_seed, parse_whole
from cutcard.engine.text.tags import read_system
from cutcard.simulation.result import Simulation
from cutcard.simulation.setup import SIMULATED, Setup
from cutcard.simulation.stakes import Stakes
from cutcard.strategy.chart import Chart
from cutcard.strategy.files.own_chart import ChartReading, read_chart
from cutcard.strategy.files.own_indices import read_indices
from cutcard.strategy.files.sources import File
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.true_count import Counting, DeckEstimate, Rounding

MOST_ROUNDS, MOST_THREADS = 10**13, 1024

Method = TypeVar("Method", bound=StrEnum)


def simulate(
    rules: Rules | str = "classic",
    rounds: Amount = 10**8,
    *,
    seed: Amount | None = None,
    threads: Amount | None = None,
    cluster: Any = None,
    count: str | Sequence[float] = "hi-lo",
    ramp: str | Mapping[int, float] | None = None,
    indices: File | None = None,
    strategy: File | Chart | Mapping[Any, Any] | None = None,
    seats: Amount = 1,
    true_count: str = "floor",
    deck_estimate: str = "exact",
    unit: Amount = 25,
    bankroll: Amount = 10_000,
    rounds_per_hour: Amount = 100,
    trip_hours: Amount = 20,
    risk: Amount = 0.05,
    spread: Amount | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play this many rounds. One seed gives one result, on any number of threads or workers.

    `progress` is called with the result so far, every few million rounds.
    """
    rules, rounds = as_rules(rules), parse_whole(rounds, "the rounds", 1, MOST_ROUNDS)
    SIMULATED.check(rules)
    check_installed("numba", "The simulator")
    if (seed := parse_seed(seed)) is None:
        seed = secrets.randbits(32)
    threads = None if threads is None else parse_whole(threads, "the threads", 1, MOST_THREADS)
    bets = parse_ramp("0:1" if ramp is None else ramp)
    stakes = Stakes.parse(unit, bankroll, rounds_per_hour, trip_hours, risk, spread)
    counting = Counting(
        read_system(count), _method(Rounding, true_count), _method(DeckEstimate, deck_estimate)
    )
    seats = parse_whole(seats, "the seats", 1, MOST_SEATS)

    def computed() -> Chart:  # only once the files have been read, as it may have to compile
        return off_the_top(rules).chart

    own_indices, own_chart = read_indices(indices, computed), _chart(strategy, rules, computed)
    setup = Setup(
        rules=rules,
        chart=own_chart.chart,
        counting=counting,
        indices=own_indices.indices,
        seats=seats,
        chart_name=str(strategy or "basic")
        if isinstance(strategy, str | PathLike | None)
        else "own",
        indices_name=str(indices or "none"),
        notes=(*own_chart.notes, *own_indices.notes),
    )
    from cutcard.simulation.runner import tallies  # which loads Numba

    total: Any = 0
    for tally in tallies(setup, seed, rounds, threads, cluster):
        total = total + tally
        if progress:
            progress(Simulation(setup, bets, stakes, seed, total))
    return Simulation(setup, bets, stakes, seed, total)


def _chart(strategy: object, rules: Rules, computed: Callable[[], Chart]) -> ChartReading:
    if isinstance(strategy, Chart):
        return ChartReading(strategy, [])
    if strategy is None or (isinstance(strategy, str) and strategy == "basic"):
        return ChartReading(computed(), [])
    return read_chart(strategy, rules, computed)


def _method(choices: type[Method], typed: str) -> Method:
    try:
        return choices(str(typed).strip().lower())
    except ValueError:
        raise CutcardError(f"{quoted(typed)} is not {listed(choices)}.") from None
