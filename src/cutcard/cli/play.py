"""`cutcard play`"""

import os
import sys
from typing import Annotated

from typer import Option

from cutcard.cli.table_options import TableOptions, with_table_options
from cutcard.table.preferences import CardStyle
from cutcard.terminal.farewell import farewell


@with_table_options
def play(
    table: TableOptions,
    plain: Annotated[bool, Option("--plain", help="Line by line, as for a pipe.")] = False,
    style: Annotated[
        CardStyle | None, Option(case_sensitive=False, help="How cards are drawn.")
    ] = None,
) -> None:
    """Play at the terminal table. The rules, seats, cards' style and coach are remembered."""
    from cutcard.terminal.host import TerminalHost

    with table.open_game(card_style=style) as (save, game), TerminalHost(save, game) as host:
        if plain or not has_screen():
            from cutcard.terminal.plain import PlainTable

            if not PlainTable(host).run():
                return
        else:
            from cutcard.terminal.app import TableApp

            TableApp(host).run()
        print(*farewell(game.table, host.game.table, is_saved=bool(save.path)), sep="\n")


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
