"""`cutcard chart`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from cutcard.analysis.wording import edge_words
from cutcard.cli.files import (
    PICTURES,
    TABLES,
    check_output,
    check_replaceable,
    write_editable,
    write_output,
)
from cutcard.cli.options import AsJson, Force, Removed, RulesText
from cutcard.cli.output import print_json
from cutcard.strategy.chart_rows import UPCARDS, row_name
from cutcard.text.cards import parse_cards, spell
from cutcard.text.rule_names import short_name

if TYPE_CHECKING:
    from cutcard.analysis.differences import Difference


def chart(
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help=".csv, .xlsx, .png, .svg or .pdf"),
    ] = None,
    strategy: Annotated[
        str | None, Option(metavar="FILE", help="Your own chart, to compare with the best.")
    ] = None,
    removed: Removed = "",
    rules: RulesText = "classic",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """The strategy chart, computed for these rules; or your own, and what it costs."""
    output = output and check_output(output, (*TABLES, *PICTURES))
    check_replaceable(output, force)
    from cutcard.analysis.analysis import analyze
    from cutcard.analysis.differences import differences
    from cutcard.importing.own_chart import read_chart

    analysis = analyze(rules, removed)
    own = None if strategy is None else read_chart(strategy, analysis.rules, lambda: analysis.chart)
    chart, notes = own or (analysis.chart, [])
    ev, found = analysis.value_of(chart), differences(analysis, chart)
    marked = {(each.hand, each.upcard) for each in found}
    caption = "Some cards are gone from the shoe." if removed.strip() else ""
    if analysis.rules.bonuses and caption:
        caption = f"The shoe is without {spell(parse_cards(removed, analysis.rules))}."
    if output and output.suffix.lower() in TABLES:
        write_editable(output, chart.to_csv(), force)
    elif output:
        from cutcard.cli.chart_picture import chart_picture

        kind = output.suffix.lower()[1:]
        write_output(output, chart_picture(chart, analysis.rules, ev, marked, kind, caption))

    if as_json:
        result: dict[str, Any] = {
            "rules": str(analysis.rules),
            "upcards": UPCARDS,
            "rows": chart.rows,
            "basic_ev": ev,
        }
        if own:
            result |= {"best_ev": analysis.basic_ev, "cost": analysis.basic_ev - ev, "notes": notes}
            result["differences"] = [each._asdict() for each in found]
        print_json(result)
        return
    if output:
        print(f"Wrote {output}.")
    else:
        from rich.console import Console

        from cutcard.terminal.chart_table import chart_table

        print(f"Rules: {short_name(analysis.rules)}. {caption}".strip())
        print(f"Following this chart, {edge_words(ev)}.\n", flush=True)
        Console().print(chart_table(chart, analysis.rules, marked))
    if own:
        _print_comparison(found, analysis.basic_ev, ev, notes)


def _print_comparison(found: list["Difference"], best: float, ev: float, notes: list[str]) -> None:
    if found:
        print("\nEach difference, and what it alone costs in percent of a bet a round:")
        hands = [
            f"{row_name(each.hand)} against {each.upcard.replace('T', '10')}" for each in found
        ]
        width = max(16, *map(len, hands)) + 2
        print(f"  {'Hand':{width}}{'Yours':7}{'Best':7}Cost")
        for situation, (_, _, yours, usual, cost) in zip(hands, found, strict=True):
            print(f"  {situation:{width}}{yours:7}{usual:7}{cost:.5%}")
        print(f"Together they cost {best - ev:.5%}. With the best chart, {edge_words(best)}.")
    else:
        print("\nYour chart plays every hand as the best one does.")
    for note in notes:
        print(f"Note: {note}")
