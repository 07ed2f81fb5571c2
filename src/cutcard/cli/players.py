"""Which of the saved players a command is about."""

from typing import Annotated

from typer import Option

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.game.players import DEFAULT_NAME, Kind, Player, parse_name

PlayerName = Annotated[
    str | None, Option("--player", metavar="NAME", help="By default, the first at your screen.")
]


def choose_player(typed: str | None, players: dict[str, Player], seated: list[str]) -> str:
    if typed is None:
        return next((n for n in [*seated, *players] if players[n].kind is Kind.LOCAL), DEFAULT_NAME)
    for name in players or [DEFAULT_NAME]:
        if name.casefold() == parse_name(typed).casefold():
            return name
    known = listed(players or [DEFAULT_NAME], "and")
    raise CutcardError(f"Nobody named {quoted(typed)} has played. The save has {known}.")
