"""Options that several commands share, and how results are printed."""

import json
import sys
from typing import Annotated, Any

from typer import Option

from cutcard.engine.money import LARGEST_SEED, parse_whole

APPROXIMATE = "Splits are approximate here: the shoe could run out, or OBO meets 21WINS."
BAD_INPUT, INTERRUPTED = 2, 130

RulesText = Annotated[
    str, Option("--rules", metavar="TEXT", help="A preset or tokens, such as '6D H17 LS'.")
]
TableRules = Annotated[
    str | None,
    Option("--rules", metavar="TEXT", help="Change to these rules. They are remembered."),
]
Removed = Annotated[str, Option("--removed", metavar="CARDS", help="Other cards already gone.")]
Pace = Annotated[str, Option("--rounds-per-hour", metavar="N", help="The table's pace.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON only.")]
Players = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME", help="Who plays. Repeat it for each seat."),
]
Bots = Annotated[int | None, Option(metavar="N", help="Bots at the table. Remembered.")]
PracticeSeed = Annotated[
    str | None, Option("--seed", metavar="N", help="A repeatable practice game, not saved.")
]
PracticeCards = Annotated[
    str | None,
    Option("--cards", metavar="CARDS", help="A practice game that starts with these cards."),
]


def parse_seed(typed: str | None) -> int | None:
    return None if typed is None else parse_whole(typed, "a seed", 0, LARGEST_SEED)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2 if sys.stdout.isatty() else None, allow_nan=False))
