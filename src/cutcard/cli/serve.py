"""`cutcard serve`"""

from typing import Annotated

from typer import Option

from cutcard.cli.options import Bots, Players, PracticeCards, PracticeSeed, TableRules, parse_seed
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
    seed: PracticeSeed = None,
    cards: PracticeCards = None,
) -> None:
    """Play at the browser table."""
    from cutcard.game.game import open_game
    from cutcard.web.access import HOST_SECRET
    from cutcard.web.address import listen
    from cutcard.web.server import run_server

    chosen = None if rules is None else Rules.parse(rules)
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
        if new_link:
            game.save.secret(HOST_SECRET, renew=True)
        run_server(game, listener, address, open_browser=not no_browser)
