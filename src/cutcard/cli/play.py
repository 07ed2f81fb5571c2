"""`cutcard play`"""

import os
import sys
from typing import Annotated

from typer import Option

from cutcard.cli.table_options import (
    Bots,
    Coach,
    Count,
    CountChecks,
    Learn,
    Players,
    PracticeCards,
    PracticeSeed,
    TableRules,
    wishes,
)
from cutcard.engine.number_text import parse_seed
from cutcard.engine.rules import Rules
from cutcard.game.preferences import CardStyle


def play(
    rules: TableRules = None,
    players: Players = None,
    bots: Bots = None,
    plain: Annotated[bool, Option("--plain", help="Line by line, as for a pipe.")] = False,
    style: Annotated[
        CardStyle | None, Option(case_sensitive=False, help="How cards are drawn.")
    ] = None,
    coach: Coach = None,
    learn: Learn = None,
    count: Count = None,
    count_checks: CountChecks = None,
    seed: PracticeSeed = None,
    cards: PracticeCards = None,
) -> None:
    """Play at the terminal table. The rules, seats, cards' style and coach are remembered."""
    from cutcard.game.game import open_game
    from cutcard.training.background import Background

    chosen = None if rules is None else Rules.parse(rules)
    asked = wishes(count, coach=coach, standard=learn, count_checks=count_checks, card_style=style)
    with (
        open_game(chosen, players or (), seed=parse_seed(seed), cards=cards, bots=bots) as game,
        Background(game) as background,
    ):
        game.prefer(**asked)
        if plain or not has_screen():
            from cutcard.terminal.plain import PlainTable

            PlainTable(game, background).run()
        else:
            from cutcard.terminal.app import TableApp

            TableApp(game, background).run()


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
