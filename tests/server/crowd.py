"""A served table in a process of its own, and scripted players for it.

Run as a module it is that server: `python -m tests.server.crowd PORT`.
"""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from cutcard import opening
from cutcard.server.access import Access
from cutcard.server.address import listen
from cutcard.server.host import ServerHost
from cutcard.server.running import make_server
from cutcard.session.visitor_json import invitation_links
from tests.server.harness import PATIENT, SHARED, UNTHROTTLED, Visitor, cookies_from, on_loopback


@contextmanager
def crowded_server(port=0):
    """The process, the table's address, the host's link and the invitation."""
    command, root = (
        [sys.executable, "-m", "tests.server.crowd", str(port)],
        Path(__file__).parents[2],
    )
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, *process.stdout.readline().split()
        finally:
            process.kill()


def seat_seven(url, link, invitation):
    """Page n has place n, and bets a dollar."""
    pages = [Visitor(url, cookies_from(invitation if place else link)) for place in range(7)]
    for place, page in enumerate(pages):
        if place:
            assert page.ask(type="join", name=f"Guest {place}") is None
        assert page.answer(type="bet", place=place, amount="1") is None
    return pages


def next_message(update, rng):
    """The place that the table is waiting for, and something that it may send."""
    spots, version = update["scene"]["spots"], update["version"]
    for spot in spots:
        if spot["active_hand"] is not None:
            move = rng.choice(
                [move for move, offer in update["moves"].items() if not offer["refusal"]]
            )
            return spot["place"], {
                "type": "act",
                "place": spot["place"],
                "action": move,
                "version": version,
            }
    spot = next(spot for spot in spots if spot["place"] not in update["pace"]["ready"])
    if spot["can_buy_in"]:
        return spot["place"], {"type": "buy_in", "place": spot["place"]}
    return spot["place"], {"type": "deal", "version": version}


def main():
    with (
        listen("127.0.0.1", int(sys.argv[1]), SHARED) as (listener, address),
        opening.open_game(with_guests=True) as (save, game),
    ):
        host, url = ServerHost(save, game, address, PATIENT, UNTHROTTLED), address.local_url
        access, [invitation] = Access(address, host), invitation_links(host.state)
        print(url, access.host_link(url), on_loopback(invitation, url), flush=True)
        make_server(host, access).run([listener])


if __name__ == "__main__":
    main()
