"""A served table in a process of its own, and scripted players for it.

Run as a module it is that server: `python -m tests.server.crowd PORT`.
"""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from cutcard.learning.background import Background
from cutcard.server.access import Door
from cutcard.server.address import listen
from cutcard.server.hub import Hub
from cutcard.server.running import make_server
from cutcard.session.session import Session
from cutcard.store.opening import open_game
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
        open_game(with_guests=True) as game,
        Background(game) as background,
    ):
        door, url = Door(address, game.save), address.local_url
        print(
            url,
            door.host_link(url),
            on_loopback(door.admission.invitation_links[0], url),
            flush=True,
        )
        session = Session(game, background, door.admission, PATIENT)
        make_server(Hub(session, UNTHROTTLED), door).run([listener])


if __name__ == "__main__":
    main()
