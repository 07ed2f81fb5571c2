"""`cutcard trip`"""

from typing import Annotated, Any

from typer import Context

from cutcard.cli.files import PICTURES, check_output, write_figure
from cutcard.cli.options import AsJson, RoundsPerHour, RulesText
from cutcard.cli.output import exit_as_stopped_early, print_columns, print_json, print_paragraph
from cutcard.cli.plan_option import PlanFile, given_options
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.cli.run_options import (
    ClusterOption,
    LimitsOption,
    PlotOption,
    SeedOption,
    ThreadsOption,
    text_option,
)
from cutcard.engine.rules import Rules
from cutcard.text.rule_names import short_name

_SYSTEMS = "flat, martingale, paroli, dalembert, or bets such as 1-3-2-6 or loss:1-1-2-3."


def trip(
    context: Context,
    rules: RulesText = "classic",
    bankroll: Annotated[str, text_option("DOLLARS", "The money that you bring.")] = "300",
    bet: Annotated[str, text_option("DOLLARS", "Your bet, or a system's unit.")] = "15",
    limits: LimitsOption = None,
    hours: Annotated[str, text_option("N", "The longest that you stay.")] = "4",
    rounds: Annotated[str | None, text_option("N", "In place of --hours.")] = None,
    goal: Annotated[str | None, text_option("DOLLARS", "Leave once you have this much.")] = None,
    stop_loss: Annotated[str | None, text_option("DOLLARS", "Leave once this much down.")] = None,
    system: Annotated[str, text_option("NAME", _SYSTEMS)] = "flat",
    plan: PlanFile = None,
    rounds_per_hour: RoundsPerHour = "100",
    trips: Annotated[str | None, text_option("N", "To play. By default, up to 100,000.")] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
    plot: PlotOption = None,
    as_json: AsJson = False,
) -> None:
    """How a visit to a casino ends: how long the money lasts, and the chance of leaving ahead."""
    plot = plot and check_output(plot, PICTURES)
    from cutcard.planning.trip import TripRun, read_terms

    with progress_bar(WORKING_OUT) as advance:
        terms = read_terms(given_options(context), advance)
    run, latest = TripRun(terms, trips, seed, threads, cluster), None
    try:
        with progress_bar("Playing trips") as advance:
            for latest in run.results():
                advance(latest.trips / run.trips)
    except KeyboardInterrupt:
        if not latest:
            raise
    assert latest, "a run has a block"
    if plot:
        write_figure(plot, latest.plot())
    (print_json if as_json else _print)(latest.to_dict())
    if latest.trips < run.trips:
        exit_as_stopped_early()


def _print(result: dict[str, Any]) -> None:
    from cutcard.planning.summary import dollar_words
    from cutcard.planning.trip_words import figure_rows

    for words in filter(None, (result["summary"], result["verdict"])):
        print_paragraph(words)
        print()
    print_columns(figure_rows(result))
    game, limits = short_name(Rules.parse(result["rules"])), map(dollar_words, result["limits"])
    print(
        f"\nRules: {game}. Limits: {'-'.join(limits)}. {result['rounds_per_hour']} rounds an hour."
    )
    print(f"From {result['trips']:,} trips, seed {result['seed']}. ± is one standard error.")
    for note in result["notes"]:
        print_paragraph(note)
