"""Options that several commands share."""

from typing import Annotated

from typer import Option

RulesText = Annotated[
    str, Option("--rules", metavar="TEXT", help="A preset or tokens, such as '6D H17 LS'.")
]
Removed = Annotated[str, Option("--removed", metavar="CARDS", help="Other cards already gone.")]
RoundsPerHour = Annotated[str, Option("--rounds-per-hour", metavar="N", help="The table's pace.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON only.")]
