"""`cutcard play`"""

import os
import sys
from typing import Annotated

from typer import Option

from cutcard.cli.options import Players, PracticeCards, PracticeSeed, TableRules, parse_seed
from cutcard.engine.rules import Rules
from cutcard.game.preferences import CardStyle


def play(
    rules: TableRules = None,
    players: Players = None,
    plain: Annotated[bool, Option("--plain", help="Line by line, as for a pipe.")] = False,
    style: Annotated[
        CardStyle | None, Option(case_sensitive=False, help="How cards are drawn. Remembered.")
    ] = None,
    seed: PracticeSeed = None,
    cards: PracticeCards = None,
) -> None:
    """Play at the terminal table."""
    from cutcard.game.game import open_game

    chosen = None if rules is None else Rules.parse(rules)
    with open_game(chosen, players or (), seed=parse_seed(seed), cards=cards) as game:
        if style:
            game.prefer(card_style=style)
        if plain or not has_screen():
            from cutcard.terminal.plain import play_plain

            play_plain(game)
        else:
            from cutcard.terminal.app import TableApp

            TableApp(game).run()


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
