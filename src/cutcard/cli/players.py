"""Which of the saved players a command is about."""

from typing import Annotated

from typer import Option

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.table.players import DEFAULT_NAME, parse_name
from cutcard.table.preferences import HOST
from cutcard.table.table import Table

PlayerName = Annotated[
    str | None, Option("--player", metavar="NAME", help="By default, the first at your screen.")
]


def choose_player(typed: str | None, table: Table | None) -> str:
    if typed is None:
        return table.players_at(HOST)[0] if table else DEFAULT_NAME
    names = list(table.players) if table else [DEFAULT_NAME]
    for name in names:
        if name.casefold() == parse_name(typed).casefold():
            return name
    known = listed(names, "and")
    raise CutcardError(f"Nobody named {quoted(typed)} has played. The save has {known}.")
