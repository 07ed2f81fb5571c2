"""`cutcard indices`"""

import csv
from io import StringIO
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from cutcard.cli.files import (
    PICTURES,
    TABLES,
    check_output,
    check_replaceable,
    write_editable,
    write_output,
)
from cutcard.cli.options import AsJson, Force, RulesText
from cutcard.cli.output import print_json, print_notices
from cutcard.cli.plan_option import PlanFile, given_options, options_with_plan
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.engine.actions import move_name
from cutcard.engine.rules import Rules
from cutcard.strategy.chart_rows import RESCUE_ROWS
from cutcard.text.numbers import signed
from cutcard.text.rule_names import short_name

if TYPE_CHECKING:
    from cutcard.strategy.index_table import RankedIndex


def indices(
    context: Context,
    rules: RulesText = "classic",
    count: Annotated[
        str, Option(metavar="SYSTEM", help="A name, or ten tags for A, 2 to 9 and T.")
    ] = "hi-lo",
    top: Annotated[str | None, Option(metavar="N", help="Only the N most valuable.")] = None,
    ramp: Annotated[
        str | None, Option(metavar="PAIRS", help="The bets to value them with, or else 1 to 12.")
    ] = None,
    true_count: Annotated[str, Option(metavar="HOW", help="floor, truncate or round.")] = "floor",
    deck_estimate: Annotated[
        str, Option(metavar="HOW", help="exact, half or whole decks.")
    ] = "exact",
    plan: PlanFile = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help=".csv, .xlsx, .png, .svg or .pdf"),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """The counts from which a move changes, for these rules and this count, best first."""
    output = output and check_output(output, (*TABLES, *PICTURES))
    check_replaceable(output, force)
    from cutcard.analysis.analysis import computed_chart, off_the_top
    from cutcard.analysis.index_cache import indices_for
    from cutcard.importing.plan_options import parse_top, plan_from
    from cutcard.strategy.index_table import IndexKey
    from cutcard.strategy.indices import allowed_by, exception_words, surrender_words

    most = None if top is None else parse_top(top)
    options, sources = options_with_plan(plan, given_options(context))
    with progress_bar(WORKING_OUT) as advance:
        chosen = plan_from(options, computed_chart, sources=sources).plan
        analysis = off_the_top(chosen.rules or Rules())
        key = IndexKey(analysis.rules, chosen.counting)
        found = chosen.ranked(indices_for(key, analysis.chart, advance))
    if chosen.indices and not (output and output.suffix.lower() in PICTURES):
        print_notices(
            ["These are computed afresh. A card (--output card.pdf) has those of the plan."]
        )
    most = most or chosen.top
    whole = sum(each.gain for each in found)
    shares = [so_far / whole for so_far in accumulate(each.gain for each in found[:most])]
    found = found[:most]

    if output and output.suffix.lower() in TABLES:
        write_editable(output, _as_csv(found), force)
    elif output:
        from cutcard.cli.index_card import index_card

        plays = allowed_by(analysis.rules, chosen.indices)[:most] or [each.play for each in found]
        write_output(output, index_card(analysis, chosen, plays, output.suffix.lower()[1:]))
    if as_json:
        listed = [vars(each) | {"share": s} for each, s in zip(found, shares, strict=True)]
        name = chosen.counting.system.name
        print_json({"rules": str(analysis.rules), "count": name, "gain": whole, "indices": listed})
    elif output:
        print(f"Wrote {output}.")
    else:
        bets = f"the ramp {chosen.ramp}" if chosen.ramp else "bets of 1 to 12"
        print(f"Rules: {short_name(analysis.rules)}. By the {chosen.counting.words}, with {bets}.")
        _print_list(found, shares)
        for words in (surrender_words(analysis.rules), exception_words(analysis.rules)):
            if found and words:
                print(f"\n{words}")


def _as_csv(found: list["RankedIndex"]) -> str:
    from cutcard.importing.headings import INDEX_COLUMNS

    rows = [(*INDEX_COLUMNS, "gain"), *((*each.play, f"{each.gain:.8f}") for each in found)]
    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _print_list(found: list["RankedIndex"], shares: list[float]) -> None:
    from cutcard.strategy.indices import situation_words

    if not found:
        print("There are no indices: this count says nothing of the cards to come at this table.")
        return
    print("Gain is in units for 100 rounds. So far is its running share of what all are worth.\n")
    width = max(16, *(len(situation_words(each.play)) for each in found)) + 2
    headings = f"{'Index':>5}  {'At or above':13}{'Below':11}{'Gain':>7}{'So far':>8}"
    print(f"{'':5}{'Hand':{width}}{headings}")
    for place, (each, share) in enumerate(zip(found, shares, strict=True), start=1):
        above, below = (move_name(move, each.hand in RESCUE_ROWS) for move in each.play[-2:])
        moves = f"{above:13}{below:11}"
        play = f"{situation_words(each.play):{width}}{signed(each.index):>5}  {moves}"
        print(f"{place:3}  {play}{100 * each.gain:z7.4f}{share:8.1%}")
