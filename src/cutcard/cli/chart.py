"""`cutcard chart`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from cutcard.analysis.wording import edge_words
from cutcard.cli.files import PICTURES, check_output, write_output
from cutcard.cli.options import AsJson, Removed, RulesText
from cutcard.cli.output import print_json, telling_of_compiling
from cutcard.engine.rules import short_name


def chart(
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=".csv, .png, .svg or .pdf")
    ] = None,
    removed: Removed = "",
    rules: RulesText = "classic",
    as_json: AsJson = False,
) -> None:
    """The strategy chart, computed for these rules."""
    output = output and check_output(output, (".csv", *PICTURES))
    from cutcard.analysis.analysis import analyze
    from cutcard.strategy.chart import UPCARDS

    with telling_of_compiling(as_json):
        analysis = analyze(rules, removed)
        chart, ev = analysis.chart, analysis.basic_ev
    caption = "Some cards are gone from the shoe." if removed.strip() else ""
    if output and output.suffix.lower() == ".csv":
        write_output(output, chart.to_csv().encode())
    elif output:
        from cutcard.cli.chart_picture import chart_picture

        write_output(output, chart_picture(analysis, output.suffix.lower()[1:], caption))

    if as_json:
        print_json(
            {"rules": str(analysis.rules), "upcards": UPCARDS, "rows": chart.rows, "basic_ev": ev}
        )
    elif output:
        print(f"Wrote {output}.")
    else:
        from rich.console import Console

        from cutcard.terminal.chart_table import chart_table

        print(f"Rules: {short_name(analysis.rules)}. {caption}".strip())
        print(f"Following this chart, {edge_words(ev)}.\n", flush=True)
        Console().print(chart_table(chart, analysis.rules))
