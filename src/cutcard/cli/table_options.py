"""The options that the browser table and the terminal table share."""

from typing import Annotated, Any

from typer import Option

from cutcard.engine.count import parse_system
from cutcard.game.preferences import CoachMode, Standard

TableRules = Annotated[
    str | None, Option("--rules", metavar="TEXT", help="A preset or tokens, such as '6D H17 LS'.")
]
Players = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME", help="Who plays. Repeat it for each seat."),
]
Bots = Annotated[int | None, Option(metavar="N", help="Bots at the table.")]
PracticeSeed = Annotated[
    str | None, Option("--seed", metavar="N", help="A repeatable practice game, not saved.")
]
PracticeCards = Annotated[
    str | None,
    Option("--cards", metavar="CARDS", help="A practice game that starts with these cards."),
]
Coach = Annotated[CoachMode | None, Option(case_sensitive=False, help="When the coach speaks.")]
Learn = Annotated[Standard | None, Option(case_sensitive=False, help="What the coach grades by.")]
Count = Annotated[str | None, Option(metavar="SYSTEM", help="Hi-Lo, KO, Zen and others.")]
CountChecks = Annotated[bool | None, Option(help="Be asked the count now and then.")]


def wishes(count: str | None, **others: object) -> dict[str, Any]:
    """The preferences that were asked for, by their names in the save."""
    asked = others | {"count_system": None if count is None else parse_system(count).name}
    return {name: wish for name, wish in asked.items() if wish is not None}
