"""`cutcard play`"""

import os
import sys
from typing import Annotated

from typer import Option

from cutcard.cli.options import Bots, Players, PracticeCards, PracticeSeed, TableRules, parse_seed
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.game.preferences import HOST, CardStyle, CoachMode, Standard


def play(
    rules: TableRules = None,
    players: Players = None,
    bots: Bots = None,
    plain: Annotated[bool, Option("--plain", help="Line by line, as for a pipe.")] = False,
    style: Annotated[
        CardStyle | None, Option(case_sensitive=False, help="How cards are drawn.")
    ] = None,
    coach: Annotated[CoachMode | None, Option(case_sensitive=False, help="When it speaks.")] = None,
    learn: Annotated[
        Standard | None, Option(case_sensitive=False, help="What it grades by.")
    ] = None,
    count: Annotated[
        str | None, Option(metavar="SYSTEM", help="Hi-Lo, KO, Zen and others.")
    ] = None,
    count_checks: Annotated[bool | None, Option(help="Be asked the count now and then.")] = None,
    seed: PracticeSeed = None,
    cards: PracticeCards = None,
) -> None:
    """Play at the terminal table. Options are remembered for next time."""
    from cutcard.game.game import open_game
    from cutcard.training.background import Background

    chosen = None if rules is None else Rules.parse(rules)
    wishes = {
        "card_style": style,
        "coach": coach,
        "standard": learn,
        "count_system": None if count is None else parse_system(count).name,
        "count_checks": count_checks,
    }
    with (
        open_game(chosen, players or (), seed=parse_seed(seed), cards=cards, bots=bots) as game,
        Background(game) as background,
    ):
        if changes := {name: wish for name, wish in wishes.items() if wish is not None}:
            game.prefer(HOST, **changes)
        if plain or not has_screen():
            from cutcard.terminal.plain import PlainTable

            PlainTable(game, background).run()
        else:
            from cutcard.terminal.app import TableApp

            TableApp(game, background).run()


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
