"""`cutcard serve`"""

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


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other devices in, by a secret link.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="By default, 8021 or the next free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The table's address behind a proxy.")
    ] = None,
    new_link: Annotated[bool, Option("--new-link", help="Replace your own secret link.")] = False,
    rules: TableRules = None,
    players: Players = None,
    bots: Bots = None,
    coach: Coach = None,
    learn: Learn = None,
    count: Count = None,
    count_checks: CountChecks = None,
    seed: PracticeSeed = None,
    cards: PracticeCards = None,
) -> None:
    """Play at the browser table. The rules, seats and coach are remembered."""
    from cutcard.game.game import open_game
    from cutcard.web.access import HOST_SECRET
    from cutcard.web.address import listen
    from cutcard.web.server import run_server

    chosen = None if rules is None else Rules.parse(rules)
    asked = wishes(count, coach=coach, standard=learn, count_checks=count_checks)
    with (
        listen(host, port, public_url) as (listener, address),
        open_game(
            chosen,
            players or (),
            seed=parse_seed(seed),
            cards=cards,
            bots=bots,
            with_guests=address.is_shared,
        ) as game,
    ):
        game.prefer(**asked)
        if new_link:
            game.save.secret(HOST_SECRET, renew=True)
        run_server(game, listener, address, open_browser=not no_browser)
