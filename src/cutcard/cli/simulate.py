"""`cutcard simulate`"""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from cutcard.cli.files import PICTURES, check_output, write_output
from cutcard.cli.options import AsJson, RoundsPerHour, RulesText
from cutcard.cli.output import INTERRUPTED, print_json, telling_of_compiling
from cutcard.engine.text.numbers import parse_amount


def _text(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


def simulate(
    rules: RulesText = "classic",
    rounds: Annotated[str, _text("N", "Such as 1e9 or 500M.")] = "100M",
    count: Annotated[str, _text("SYSTEM", "A name, or ten tags for A, 2 to 9 and T.")] = "hi-lo",
    ramp: Annotated[str | None, _text("PAIRS", "count:units, such as 0:1,1:2,2:4.")] = None,
    indices: Annotated[str | None, _text("NAME", "i18, i18+fab4, or a file.")] = None,
    strategy: Annotated[str | None, _text("FILE", "Your own chart: CSV, XLSX or Markdown.")] = None,
    seats: Annotated[str, _text("N", "Players at the table. You act last.")] = "1",
    true_count: Annotated[str, _text("HOW", "floor, truncate or round.")] = "floor",
    deck_estimate: Annotated[str, _text("HOW", "exact, or half for half decks.")] = "exact",
    unit: Annotated[str, _text("DOLLARS", "One unit of the ramp.")] = "25",
    bankroll: Annotated[str, _text("DOLLARS", "For the risk of ruin.")] = "10,000",
    rounds_per_hour: RoundsPerHour = "100",
    trip_hours: Annotated[str, _text("N", "For a trip's risk of ruin.")] = "20",
    risk: Annotated[str, _text("CHANCE", "Of ruin, to size bets for: 5% or 0.05.")] = "5%",
    spread: Annotated[str | None, _text("N", "For the best ramp. By default, your ramp's.")] = None,
    seed: Annotated[str | None, _text("N", "To repeat a run.")] = None,
    threads: Annotated[str | None, _text("N", "By default, every core.")] = None,
    cluster: Annotated[str | None, _text("ADDRESS", "Of a Dask scheduler.")] = None,
    plot: Annotated[Path | None, _text("FILE", ".png, .svg or .pdf")] = None,
    as_json: AsJson = False,
) -> None:
    """What a count and a bet ramp win, and at what risk. Ctrl-C prints the results so far."""
    plot = plot and check_output(plot, PICTURES)
    from rich.console import Console
    from rich.progress import Progress

    from cutcard.simulation.result import Simulation
    from cutcard.simulation.simulate import simulate

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("Simulating", total=float(parse_amount(rounds, "the rounds")))
    so_far: list[Simulation] = []

    def advance(result: Simulation) -> None:
        so_far[:] = [result]
        bar.update(task, completed=result.rounds)
        if sys.stderr.isatty():
            bar.start()

    try:
        with telling_of_compiling(as_json):
            simulate(
                rules, rounds, seed=seed, threads=threads, cluster=cluster, count=count, ramp=ramp,
                indices=indices, strategy=strategy, seats=seats, true_count=true_count,
                deck_estimate=deck_estimate, unit=unit, bankroll=bankroll, trip_hours=trip_hours,
                rounds_per_hour=rounds_per_hour, risk=risk, spread=spread, progress=advance,
            )  # fmt: skip
    except KeyboardInterrupt:
        if not so_far:
            raise
    finally:
        if bar.live.is_started:
            bar.stop()
    _present(so_far[0].to_dict(), as_json, plot)
    if not bar.finished:
        print("Stopped early: these are the results so far.", file=sys.stderr)
        raise Exit(INTERRUPTED)


def _present(result: dict[str, Any], as_json: bool, plot: Path | None) -> None:
    from cutcard.simulation.summary import count_rows, figure_rows

    if as_json:
        print_json(result)
    else:
        for label, figure in figure_rows(result):
            print(f"{label:26}{figure}")
        print()
        for count, *figures in count_rows(result):
            print(f"{count:>13}" + "".join(f"{figure:>9}" for figure in figures))
    if plot:
        from cutcard.cli.simulation_picture import simulation_picture

        write_output(plot, simulation_picture(result, plot.suffix.lower()[1:]))
