"""`cutcard compare`"""

from itertools import cycle, product
from typing import Annotated, Any

from typer import Context

from cutcard.cli.options import AsJson, RoundsPerHour
from cutcard.cli.output import exit_as_stopped_early, print_columns, print_json, print_paragraph
from cutcard.cli.plan_option import given_options
from cutcard.cli.progress import progress_bar
from cutcard.cli.run_options import (
    BankrollOption,
    ClusterOption,
    DeckEstimateOption,
    EnterAtOption,
    KellyOption,
    LeaveAtOption,
    RiskOption,
    SeatsOption,
    SeedOption,
    ThreadsOption,
    TrueCountOption,
    WalkOption,
    text_option,
)
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.strategy.limits import parse_limits
from cutcard.text.tags import read_system

MOST_ROWS = 40
FEWEST_ROUNDS = 1_000_000  # to size bets by


def compare(
    context: Context,
    rules: Annotated[list[str] | None, text_option("TEXT", "A game. Repeat for each.")] = None,
    count: Annotated[list[str] | None, text_option("SYSTEM", "A count. Repeat for each.")] = None,
    bankroll: BankrollOption = "50,000",
    limits: Annotated[
        list[str] | None, text_option("MIN-MAX", "For all the games, or repeat for each.")
    ] = None,
    unit: Annotated[str, text_option("DOLLARS", "The least bet, without --limits.")] = "25",
    spread: Annotated[str, text_option("N", "The largest bet over the smallest.")] = "12",
    risk: RiskOption = "5%",
    kelly: KellyOption = None,
    enter_at: EnterAtOption = None,
    leave_at: LeaveAtOption = None,
    walk: WalkOption = "6",
    seats: SeatsOption = "1",
    rounds_per_hour: RoundsPerHour = "100",
    true_count: TrueCountOption = "floor",
    deck_estimate: DeckEstimateOption = "exact",
    rounds: Annotated[str, text_option("N", "For each row.")] = "40M",
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
    as_json: AsJson = False,
) -> None:
    """Rank games and counts, each with its best 20 indices and the advised bets."""
    games = _games(rules or ["classic"], limits or [])
    counts = {read_system(typed): typed for typed in count or ["hi-lo"]}.values()
    if len(pairs := [*product(games, counts)]) > MOST_ROWS:
        raise CutcardError(f"That is {len(pairs)} rows, and the most is {MOST_ROWS}. Give fewer.")
    from cutcard.planning.comparison import bounds_words, ranked, with_advised_bets
    from cutcard.planning.simulate import Run, read_options

    run, entries = Run(rounds, seed, threads, cluster, None), list[dict[str, Any]]()
    if run.rounds < FEWEST_ROUNDS:
        raise CutcardError(f"Bets cannot be sized from under {FEWEST_ROUNDS:,} rounds. Play more.")
    bounds = given_options(context) | {"indices": "top20", "bankroll": bankroll}
    try:
        with progress_bar("Comparing") as advance:
            for (game, own_limits), system in pairs:
                table = {"rules": game, "limits": own_limits, "count": system}
                plan, origins = read_options(bounds | table)
                advance(len(entries) / len(pairs))
                entries.append(with_advised_bets(plan, run.play(plan, origins).tally))
    except KeyboardInterrupt:
        if not entries:
            raise
    rows = ranked(entries)
    if as_json:
        print_json({"rows": rows, "seed": run.seed})
    else:
        _print(rows, bounds_words(plan, rows), run.seed)
    if len(rows) < len(pairs):
        exit_as_stopped_early()


def _games(rules: list[str], limits: list[str]) -> list[tuple[Rules, str | None]]:
    """Each with its limits, and none twice."""
    if len(limits) not in (0, 1, len(rules)):
        raise CutcardError("Give --limits just once, or else once for each --rules.")
    tidied = [str(parse_limits(typed) or "") or None for typed in limits] or [None]
    return [*dict.fromkeys(zip(map(Rules.parse, rules), cycle(tidied)))]


def _print(rows: list[dict[str, Any]], bounds: str, seed: int) -> None:
    from cutcard.planning.comparison import key_to, table_rows
    from cutcard.planning.summary import advised_ramp

    print_paragraph(bounds)
    print()
    print_columns([(str(at or ""), *cells) for at, cells in enumerate(table_rows(rows))], words=3)
    print()
    for at, row in enumerate(rows, start=1):
        print_paragraph(f"{at}: Bets {advised_ramp(row).replace(',', ', ')}. {row['note']}".strip())
    print(*key_to(rows), f"Seed {seed}.", sep="\n")
