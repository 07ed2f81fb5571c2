"""Options that several commands share."""

from typing import Annotated

from typer import Option

RulesText = Annotated[
    str, Option("--rules", metavar="TEXT", help="A preset or tokens, such as '6D H17 LS'.")
]
Removed = Annotated[str, Option("--removed", metavar="CARDS", help="Other cards already gone.")]
RoundsPerHour = Annotated[str, Option("--rounds-per-hour", metavar="N", help="The table's pace.")]
Force = Annotated[bool, Option("--force", help="Replace a file that you wrote or edited.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON only.")]
