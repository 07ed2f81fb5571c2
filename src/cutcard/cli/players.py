"""Which of the saved players a command is about."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.table.players import DEFAULT_NAME, name_key, parse_name
from cutcard.table.preferences import HOST
from cutcard.table.table import Table

PlayerName = Annotated[
    str | None, Option("--player", metavar="NAME", help="By default, the first at your screen.")
]


def choose_player(
    typed: str | None, table: Table | None, drillers: Sequence[str] | None = None
) -> str:
    """With `drillers`, who have only drilled, the name may also be one of theirs or a new one."""
    if typed is None:
        return table.players_at(HOST)[0] if table else DEFAULT_NAME
    names = list(table.players) if table else [DEFAULT_NAME]
    for name in (*names, *(drillers or ())):
        if name_key(name) == name_key(parse_name(typed)):
            return name
    if drillers is not None:
        return parse_name(typed)
    known = listed(names, "and")
    raise CutcardError(f"Nobody named {quoted(typed)} has played. The save has {known}.")
