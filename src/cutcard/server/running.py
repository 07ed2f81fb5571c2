"""Run the server, and say where it is."""

import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import segno
import uvicorn

from cutcard.learning.background import Background
from cutcard.server.access import Door
from cutcard.server.address import Address
from cutcard.server.hub import Hub
from cutcard.server.quotas import Quotas
from cutcard.server.routes import make_app
from cutcard.session.pace import Patience
from cutcard.session.session import Session
from cutcard.store.save import SavedGame

LONGEST_READ = 1_000_000  # bytes; a message over this closes its socket without being read


def make_server(hub: Hub, door: Door) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            make_app(hub, door),
            log_level="error",
            # Windows' usual loop stops listening for good if a client gives up while connecting.
            loop="asyncio:SelectorEventLoop",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            ws="websockets-sansio",
            ws_max_size=LONGEST_READ,
            ws_per_message_deflate=False,  # it would compress each update once for every page
        )
    )


def run_server(
    game: SavedGame, listener: socket.socket, address: Address, open_browser: bool
) -> None:
    door = Door(address, game.save)
    link = door.host_link(address.local_url)
    print(f"Cutcard is at {link}")
    if address.is_shared:
        _print_phone_links([door.host_link(url) for url in address.shared_urls])
    saved = "The game is saved as you play." if game.save.path else "This game is not saved."
    print(f"{saved} Press Ctrl-C to stop.", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    with suppress(KeyboardInterrupt), Background(game) as background:
        background.hurry()  # loading the analyzer is best done while the browser is still opening
        session = Session(game, background, door.admission, Patience())
        make_server(Hub(session, Quotas()), door).run([listener])


def _print_phone_links(links: list[str]) -> None:
    if not links:
        print("No network was found, so no other device can join. Connect, and start again.")
        return
    print("\nOn your phone, open this link. It plays with your bankroll, so keep it to yourself.")
    print("\nor ".join(links))
    segno.make_qr(links[0]).terminal(sys.stdout, compact=True, border=2)
    print("If it does not open, let Python through this computer's firewall.")
    print("For friends, use the Invite button at the table, which gives another link.")
