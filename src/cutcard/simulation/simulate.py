"""`simulate`"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from cutcard.analysis.analysis import off_the_top
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules, as_rules
from cutcard.engine.text.numbers import Amount, parse_seed, parse_whole
from cutcard.simulation.result import Simulation
from cutcard.simulation.runner import tallies
from cutcard.simulation.setup import SIMULATED, Setup
from cutcard.simulation.stakes import Stakes
from cutcard.strategy.chart import Chart
from cutcard.strategy.files.readers import read_chart, read_indices
from cutcard.strategy.files.rows import File
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.tags import read_system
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
    strategy: File | Chart | None = None,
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
    if (seed := parse_seed(seed)) is None:
        seed = secrets.randbits(32)
    threads = None if threads is None else parse_whole(threads, "the threads", 1, MOST_THREADS)
    bets = parse_ramp("0:1" if ramp is None else ramp)
    stakes = Stakes.parse(unit, bankroll, rounds_per_hour, trip_hours, risk, spread)
    setup = Setup(
        rules=rules,
        counting=Counting(
            read_system(count), _method(Rounding, true_count), _method(DeckEstimate, deck_estimate)
        ),
        indices=read_indices(indices),
        seats=parse_whole(seats, "the seats", 1, MOST_SEATS),
        chart_name="own" if isinstance(strategy, Chart) else str(strategy or "basic"),
        indices_name=str(indices or "none"),
        chart=_chart(strategy, rules),  # last, as it may have to compile
    )
    total: Any = 0
    for tally in tallies(setup, seed, rounds, threads, cluster):
        total = total + tally
        if progress:
            progress(Simulation(setup, bets, stakes, seed, total))
    return Simulation(setup, bets, stakes, seed, total)


def _chart(strategy: File | Chart | None, rules: Rules) -> Chart:
    if isinstance(strategy, Chart):
        return strategy
    return off_the_top(rules).chart if strategy in (None, "basic") else read_chart(strategy or "")


def _method(choices: type[Method], typed: str) -> Method:
    try:
        return choices(str(typed).strip().lower())
    except ValueError:
        raise CutcardError(f"{quoted(typed)} is not {listed(choices)}.") from None
