"""Options that several commands share."""

from typing import Annotated

from typer import Option

from cutcard.cli.output import print_notices
from cutcard.text.rule_names import as_rules, game_preset


def _tell_spanish_apart(typed: str | None) -> str | None:
    if typed and "spanish" in typed.lower() and game_preset(as_rules(typed)) != "spanish-21":
        print_notices(["SPANISH only takes the 10s out. The whole game is spanish-21."])
    return typed


_RULES = "A preset or tokens, such as '6D H17 LS'."
RulesText = Annotated[
    str, Option("--rules", metavar="TEXT", help=_RULES, callback=_tell_spanish_apart)
]
Removed = Annotated[str, Option("--removed", metavar="CARDS", help="Other cards already gone.")]
RoundsPerHour = Annotated[str, Option("--rounds-per-hour", metavar="N", help="The table's pace.")]
Force = Annotated[bool, Option("--force", help="Replace a file that you wrote or edited.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON only.")]
