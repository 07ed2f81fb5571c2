"""`cutcard play`"""

import os
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Option

from cutcard.cli.table_options import TableOptions, with_table_options
from cutcard.table.preferences import CardStyle
from cutcard.terminal.farewell import farewell

if TYPE_CHECKING:
    from cutcard.terminal.host import TerminalHost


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
        if run_table(host, plain or not has_screen()):
            print(*farewell(game.table, host.state.game.table, is_saved=bool(save.path)), sep="\n")


def run_table(host: "TerminalHost", is_plain: bool, only_practice: bool = False) -> bool:
    """Says whether a person ended it, as against a pipe running dry."""
    if is_plain:
        from cutcard.terminal.plain import PlainTable

        return PlainTable(host, only_practice).run()
    from cutcard.terminal.app import TableApp

    TableApp(host, only_practice).run()
    return True


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
