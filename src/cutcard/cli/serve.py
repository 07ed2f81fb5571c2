"""`cutcard serve`"""

from typing import Annotated

from typer import Option

from cutcard.cli.table_options import TableOptions, with_table_options


@with_table_options
def serve(
    table: TableOptions,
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
) -> None:
    """Play at the browser table. The rules, seats and coach are remembered."""
    from cutcard.server.access import HOST_SECRET
    from cutcard.server.address import listen
    from cutcard.server.running import run_server

    with (
        listen(host, port, public_url) as (listener, address),
        table.open_game(with_guests=address.is_shared) as (save, game),
    ):
        if new_link:
            save.secret(HOST_SECRET, renew=True)
        run_server(save, game, listener, address, open_browser=not no_browser)
