"""`cutcard simulate`"""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Exit, Option

from cutcard.cli.files import (
    PICTURES,
    check_output,
    check_replaceable,
    write_editable,
    write_output,
)
from cutcard.cli.options import AsJson, Force, RoundsPerHour, RulesText
from cutcard.cli.output import INTERRUPTED, print_json
from cutcard.cli.plan_option import PlanFile, given_options, options_with_plan
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.store.written import is_same_file


def _text(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


def simulate(
    context: Context,
    rules: RulesText = "classic",
    rounds: Annotated[str, _text("N", "Such as 1e9 or 500M.")] = "100M",
    precision: Annotated[
        str | None, _text("SHARE", "Stop sooner, once the win is known this closely: 1%.")
    ] = None,
    count: Annotated[str, _text("SYSTEM", "A name, or ten tags for A, 2 to 9 and T.")] = "hi-lo",
    ramp: Annotated[
        str | None, _text("PAIRS", "count:bet, such as 0:1,2:4,4:2x6 or '0:$15,2:$50'.")
    ] = None,
    indices: Annotated[str | None, _text("NAME", "top20, all, i18, i18+fab4, or a file.")] = None,
    show_indices: Annotated[bool, Option("--show-indices", help="List them, as read.")] = False,
    strategy: Annotated[str | None, _text("FILE", "Your chart: CSV, XLSX, JSON, Markdown.")] = None,
    seats: Annotated[str, _text("N", "Players at the table. You act last.")] = "1",
    true_count: Annotated[str, _text("HOW", "floor, truncate or round.")] = "floor",
    deck_estimate: Annotated[str, _text("HOW", "exact, half or whole decks.")] = "exact",
    unit: Annotated[str, _text("DOLLARS", "One unit of the ramp.")] = "25",
    bankroll: Annotated[str, _text("DOLLARS", "For the risk of ruin.")] = "10,000",
    rounds_per_hour: RoundsPerHour = "100",
    trip_hours: Annotated[str, _text("N", "For a trip's risk of ruin.")] = "20",
    risk: Annotated[str, _text("CHANCE", "Of ruin, to size bets for: 5% or 0.05.")] = "5%",
    kelly: Annotated[str | None, _text("FRACTION", "In place of --risk, such as 0.5.")] = None,
    spread: Annotated[
        str | None, _text("N", "For the advised bets. By default, your ramp's.")
    ] = None,
    limits: Annotated[str | None, _text("MIN-MAX", "The table's, such as 15-1000.")] = None,
    enter_at: Annotated[str | None, _text("COUNT", "Watch each shoe until this count.")] = None,
    leave_at: Annotated[str | None, _text("COUNT", "Go to a fresh shoe at this count.")] = None,
    walk: Annotated[str, _text("N", "Rounds lost in going there.")] = "6",
    plan: PlanFile = None,
    save_plan: Annotated[Path | None, _text("FILE.toml", "Write the plan, to practise.")] = None,
    force: Force = False,
    seed: Annotated[str | None, _text("N", "To repeat a run.")] = None,
    threads: Annotated[str | None, _text("N", "By default, every core.")] = None,
    cluster: Annotated[str | None, _text("ADDRESS", "Of a Dask scheduler.")] = None,
    plot: Annotated[Path | None, _text("FILE", ".png, .svg or .pdf")] = None,
    as_json: AsJson = False,
) -> None:
    """What a count and a bet ramp win, and at what risk. Ctrl-C prints the results so far."""
    plot = plot and check_output(plot, PICTURES)
    save_plan = save_plan and check_output(save_plan, (".toml",))
    force = force or bool(save_plan and is_same_file(save_plan, plan))
    check_replaceable(save_plan, force)
    from cutcard.importing.plan_file import plan_text
    from cutcard.planning.result import Simulation
    from cutcard.planning.simulate import Run, read_options
    from cutcard.strategy.indices import index_words

    options, sources = options_with_plan(plan, given_options(context))
    get = options.get
    run = Run(get("rounds", rounds), get("seed"), get("threads"), cluster, get("precision"))
    so_far: list[Simulation] = []
    with progress_bar(WORKING_OUT) as advance:
        chosen, origins = read_options(options, sources, advance)
    try:
        with progress_bar("Simulating") as advance:

            def note(result: Simulation) -> None:
                so_far[:] = [result]
                advance(result.rounds / run.rounds)

            run.play(chosen, origins, note)
    except KeyboardInterrupt:
        if not so_far:
            raise
    _print(so_far[0].to_dict(), as_json, show_indices)
    if show_indices and not as_json:
        print(
            "", *(map(index_words, chosen.indices) if chosen.indices else ["No indices."]), sep="\n"
        )
    if plot:
        figure = so_far[0].plot()
        from cutcard.planning.plot import picture_of

        write_output(plot, picture_of(figure, plot.suffix.lower()[1:]))
    if save_plan:
        write_editable(save_plan, plan_text(chosen.pinned()), force)
        print(
            f"Wrote {save_plan}. To practise it: cutcard --plan {save_plan} --coach review",
            file=sys.stderr if as_json else None,
        )
    if so_far[0].rounds < run.rounds and not so_far[0].is_precise:
        print("Stopped early: these are the results so far.", file=sys.stderr)
        raise Exit(INTERRUPTED)


def _print(result: dict[str, Any], as_json: bool, show_indices: bool) -> None:
    from cutcard.importing.own_indices import INDICES_READ
    from cutcard.planning.summary import count_rows, figure_rows

    if as_json:
        print_json(result)
    else:
        offer = "" if show_indices else " --show-indices lists them."
        notes = [note + offer if note.endswith(INDICES_READ) else note for note in result["notes"]]
        for label, figure in figure_rows(result | {"notes": notes}):
            print(f"{label:26}{figure}")
        print()
        for count, *figures in count_rows(result):
            print(f"{count:>13}" + "".join(f"{figure:>9}" for figure in figures))
