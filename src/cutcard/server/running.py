"""Run the server, and say where it is."""

import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import segno
import uvicorn

from cutcard.server.access import Access
from cutcard.server.address import Address
from cutcard.server.host import ServerHost
from cutcard.server.quotas import Quotas
from cutcard.server.routes import make_app
from cutcard.session.game import Game
from cutcard.session.pace import Timeouts
from cutcard.store.save import Save

LONGEST_READ = 1_000_000  # bytes; a message over this closes its socket without being read


def make_server(host: ServerHost, access: Access) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            make_app(host, access),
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
    save: Save, game: Game, listener: socket.socket, address: Address, open_browser: bool
) -> None:
    host = ServerHost(save, game, address, Timeouts(), Quotas())
    access = Access(address, host)
    link = access.host_link(address.local_url)
    print(f"Cutcard is at {link}")
    if address.is_shared:
        _print_phone_links([access.host_link(url) for url in address.shared_urls])
    saved = "The game is saved as you play." if save.path else "This game is not saved."
    print(f"{saved} Press Ctrl-C to stop.", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        make_server(host, access).run([listener])


def _print_phone_links(links: list[str]) -> None:
    if not links:
        print("No network was found, so no other device can join. Connect, and start again.")
        return
    print("\nOn your phone, open this link. It plays with your bankroll, so keep it to yourself.")
    print("\nor ".join(links))
    segno.make_qr(links[0]).terminal(sys.stdout, compact=True, border=2)
    print("If it does not open, let Python through this computer's firewall.")
    print("For friends, use the Invite button at the table, which gives another link.")
