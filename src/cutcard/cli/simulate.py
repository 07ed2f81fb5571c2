"""`cutcard simulate`"""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from cutcard.cli.files import (
    PICTURES,
    check_output,
    check_replaceable,
    write_editable,
    write_figure,
)
from cutcard.cli.options import AsJson, Force, RoundsPerHour, RulesText
from cutcard.cli.output import exit_as_stopped_early, print_json
from cutcard.cli.plan_option import PlanFile, given_options, options_with_plan
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.cli.run_options import (
    BankrollOption,
    ClusterOption,
    DeckEstimateOption,
    EnterAtOption,
    KellyOption,
    LeaveAtOption,
    LimitsOption,
    PlotOption,
    PrecisionOption,
    RiskOption,
    SeatsOption,
    SeedOption,
    ThreadsOption,
    TrueCountOption,
    WalkOption,
    text_option,
)
from cutcard.store.written import is_same_file


def simulate(
    context: Context,
    rules: RulesText = "classic",
    rounds: Annotated[str, text_option("N", "Such as 1e9 or 500M.")] = "100M",
    precision: PrecisionOption = None,
    count: Annotated[
        str, text_option("SYSTEM", "A name, or ten tags for A, 2 to 9 and T.")
    ] = "hi-lo",
    ramp: Annotated[
        str | None, text_option("PAIRS", "count:bet, such as 0:1,2:4,4:2x6 or '0:$15,2:$50'.")
    ] = None,
    indices: Annotated[
        str | None, text_option("NAME", "top20, all, i18, i18+fab4, or a file.")
    ] = None,
    show_indices: Annotated[bool, Option("--show-indices", help="List them, as read.")] = False,
    strategy: Annotated[
        str | None, text_option("FILE", "Your chart: CSV, XLSX, JSON, Markdown.")
    ] = None,
    seats: SeatsOption = "1",
    true_count: TrueCountOption = "floor",
    deck_estimate: DeckEstimateOption = "exact",
    unit: Annotated[str, text_option("DOLLARS", "One unit of the ramp.")] = "25",
    bankroll: BankrollOption = "10,000",
    rounds_per_hour: RoundsPerHour = "100",
    trip_hours: Annotated[str, text_option("N", "For a trip's risk of ruin.")] = "20",
    risk: RiskOption = "5%",
    kelly: KellyOption = None,
    spread: Annotated[
        str | None, text_option("N", "For the advised bets. By default, your ramp's.")
    ] = None,
    limits: LimitsOption = None,
    enter_at: EnterAtOption = None,
    leave_at: LeaveAtOption = None,
    walk: WalkOption = "6",
    plan: PlanFile = None,
    save_plan: Annotated[
        Path | None, text_option("FILE.toml", "Write the plan, to practise.")
    ] = None,
    force: Force = False,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
    plot: PlotOption = None,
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
    _print(result := so_far[0].to_dict(), as_json, show_indices)
    if show_indices and not as_json:
        print(
            "", *(map(index_words, chosen.indices) if chosen.indices else ["No indices."]), sep="\n"
        )
    if plot:
        write_figure(plot, so_far[0].plot())
    if save_plan:
        write_editable(save_plan, plan_text(chosen.pinned()), force)
        print(_saved_words(save_plan, result), file=sys.stderr if as_json else None)
    if so_far[0].rounds < run.rounds and not so_far[0].is_precise:
        exit_as_stopped_early()


def _saved_words(file: Path, result: dict[str, Any]) -> str:
    from cutcard.planning.summary import advised_ramp

    words = f"Wrote {file}. To practise it: cutcard --plan {file}"
    if not (best := result["best_ramp"]) or best["is_as_entered"]:
        return words
    return f"{words}\nIt has your own bets. For the advised ones, add --ramp '{advised_ramp(best)}'"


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
