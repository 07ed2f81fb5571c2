"""The public `simulate`: its options read into a plan, and the plan run."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike
from typing import Any

from cutcard.analysis.analysis import computed_chart
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.importing.plan_options import plan_from
from cutcard.importing.sources import File
from cutcard.planning.in_force import worked_out
from cutcard.planning.result import Origins, Simulation
from cutcard.simulation.runner import blocks
from cutcard.simulation.setup import Setup
from cutcard.simulation.tally import Tally
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import MORE_THAN_CELLS
from cutcard.strategy.plan import USUAL_RISK, USUAL_WALK, PlanInForce
from cutcard.strategy.plan_values import parse_precision, parse_rounds, parse_threads
from cutcard.text.numbers import Amount, parse_seed
from cutcard.text.rule_names import as_rules


def simulate(
    rules: Rules | str = "classic",
    rounds: Amount = 10**8,
    *,
    seed: Amount | None = None,
    threads: Amount | None = None,
    cluster: Any = None,
    count: str | Sequence[float] = "hi-lo",
    ramp: str | Mapping[int, float | str] | None = None,
    indices: File | Sequence[Any] | None = None,
    strategy: File | Chart | Mapping[Any, Any] | None = None,
    seats: Amount = 1,
    true_count: str = "floor",
    deck_estimate: str = "exact",
    unit: Amount = 25,
    bankroll: Amount = 10_000,
    rounds_per_hour: Amount = 100,
    trip_hours: Amount = 20,
    risk: Amount = USUAL_RISK,
    spread: Amount | None = None,
    limits: str | Sequence[Amount] | None = None,
    enter_at: Amount | None = None,
    leave_at: Amount | None = None,
    walk: Amount = USUAL_WALK,
    kelly: Amount | None = None,
    precision: Amount | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play this many rounds. One seed gives one result, on any number of threads or workers.

    It stops sooner once the standard error is within `precision`, as a share of the win.
    `progress` is called with the result so far, every few million rounds.
    """
    run = Run(rounds, seed, threads, cluster, precision)
    check_progress(progress)
    options = {
        "rules": as_rules(rules), "count": count, "ramp": ramp, "indices": indices,
        "strategy": strategy, "seats": seats, "true_count": true_count,
        "deck_estimate": deck_estimate, "unit": unit, "bankroll": bankroll, "risk": risk,
        "rounds_per_hour": rounds_per_hour, "trip_hours": trip_hours, "spread": spread,
        "limits": limits, "enter_at": enter_at, "leave_at": leave_at, "walk": walk,
        "kelly": kelly,
    }  # fmt: skip
    return run.play(*read_options(options), progress)


def check_progress(progress: object) -> None:
    if not (progress is None or callable(progress)):
        raise CutcardError(
            f"`progress` is a function of the result so far, not {quoted(progress)}."
        )


def seed_of(typed: Amount | None) -> int:
    return secrets.randbits(32) if (chosen := parse_seed(typed)) is None else chosen


def read_options(
    options: Mapping[str, Any],
    sources: Mapping[str, str] | None = None,
    on_indices: Callable[[float], object] | None = None,
) -> tuple[PlanInForce, Origins]:
    asked, notes = plan_from(options, computed_chart, sources=sources)
    if asked.chart and asked.chart.player_under(asked.rules or Rules()):
        raise CutcardError(
            f"{MORE_THAN_CELLS} The simulator plays only cells.\n"
            "Grade the function with `value_of`, or simulate its cells with `strategy=chart.rows`."
        )
    rules = asked.rules or Rules()
    plan = worked_out(replace(asked, rules=rules), rules, on_indices)
    if asked.top and not plan.indices:
        notes.append("This game and count have no indices.")
    chart, indices = options["strategy"] if plan.chart else "basic", options.get("indices")
    return plan, Origins(
        str(chart) if isinstance(chart, str | PathLike) else "own",
        f"{len(plan.indices)} listed"
        if isinstance(indices, list | tuple)
        else str(indices or "none"),
        tuple(notes),
    )


class Run:
    def __init__(
        self,
        rounds: Amount,
        seed: Amount | None,
        threads: Amount | None,
        cluster: Any,
        precision: Amount | None,
    ) -> None:
        self.rounds, self._cluster = parse_rounds(rounds), cluster
        self.seed = seed_of(seed)
        self._threads = None if threads is None else parse_threads(threads)
        self._precision = None if precision is None else parse_precision(precision)

    def play(
        self,
        plan: PlanInForce,
        origins: Origins,
        progress: Callable[[Simulation], object] | None = None,
    ) -> Simulation:
        tally, setup = Tally(), Setup.of(plan)
        with closing(blocks(setup, self.seed, self.rounds, self._threads, self._cluster)) as played:
            for block in played:
                tally = tally.with_block(block)
                result = Simulation(plan, origins, self.seed, tally, self._precision)
                if progress:
                    progress(result)
                if result.is_precise:
                    break
        return result
