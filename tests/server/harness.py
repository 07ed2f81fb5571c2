"""A real server on the loopback address, and ways to talk to it."""

import json
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

from websockets.sync.client import connect

from cutcard import Rules, opening
from cutcard.server.access import Access
from cutcard.server.address import listen
from cutcard.server.host import ServerHost
from cutcard.server.quotas import Quotas
from cutcard.server.running import make_server
from cutcard.session.pace import Timeouts
from cutcard.session.waiting import has_warmed_up
from cutcard.table.preferences import CoachMode, Speed
from tests.playing import GameInPlace
from tests.support import COMMAND

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    # Each context would start processes for an address bar that nobody sees.
    "--disable-features=PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENT, UNTHROTTLED = Timeouts(600, 600), Quotas(messages_a_second=1e6)
SHARED = "http://cards.test"  # as a public URL, it makes a loopback server ask for secrets


@contextmanager
def serving(
    cards=None,
    rules="classic",
    players=(),
    *,
    seed=1,
    public_url=None,
    bots=None,
    patience=PATIENT,
    quotas=UNTHROTTLED,
    speed="instant",
    coach="hint",
    **preferences,
):
    """A practice game served from a thread."""
    with (
        listen("127.0.0.1", 0, public_url) as (listener, address),
        opening.open_game(
            Rules.parse(rules), players, seed=seed, cards=cards, bots=bots, with_guests=True
        ) as (save, game),
    ):
        game = game.prefer(speed=Speed(speed), coach=CoachMode(coach), **preferences).saved_in(save)
        host = ServerHost(save, game, address, patience, quotas)
        game, access = GameInPlace(host), Access(address, host)
        server = make_server(host, access)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            url = address.local_url
            yield SimpleNamespace(
                game=game, host=host, access=access, url=url, link=access.host_link(url)
            )
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def server_process(*arguments):
    """`cutcard` itself, and the link that it prints."""
    command = [*COMMAND, "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def wait_for_the_coach(host):
    while not has_warmed_up(host.state):
        time.sleep(0.02)


def launch_chromium(playwright):
    names = ("chromium-headless-shell", "chromium", "chromium-browser")  # the quickest first
    on_path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=on_path, args=QUIET_CHROMIUM)


class Visitor:
    """A page without a browser."""

    def __init__(self, url, cookies=None, **options):
        self.cookies, self.heard = cookies, None
        options["additional_headers"] = cookies
        address = url.replace("http", "ws") + "table"
        self._connection = connect(address, proxy=None, max_size=None, max_queue=None, **options)
        self.socket = self._connection.__enter__()
        self._parsed, self._unparsed = {}, {}
        self.ask(type="ping")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def version(self):
        return self.latest["table"]["version"]

    @property
    def scene(self):
        return self.latest["table"]["scene"]

    @property
    def latest(self):
        """The last message of each type. Most are overtaken unread, so are parsed only here."""
        self._parsed |= {kind: json.loads(text) for kind, text in self._unparsed.items()}
        self._unparsed = {}
        return self._parsed

    def receive(self):
        """The type of the next message."""
        text = self.socket.recv(timeout=60)
        kind = re.search(r'"type":"(\w+)"', text)[1]
        self._unparsed[kind] = text
        if self.heard:
            self.heard(json.loads(text))
        return kind

    def send(self, text):
        """The error that this text gets, if any."""
        self.socket.send(text)
        while self.receive() != "reply":
            pass
        return self.latest["reply"]["error"]

    def ask(self, **message):
        return self.send(json.dumps(message))

    def look(self):
        """The table as it is now."""
        self.ask(type="ping")
        return self.latest["table"]

    def answer(self, **message):
        versioned = message["type"] in ("deal", "act", "start_afresh")
        return self.ask(**message | ({"version": self.version} if versioned else {}))


def get(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", body, headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
    return response


def cookies_from(link):
    """What a browser would send after opening this link."""
    cookies = get(link).headers.get_all("Set-Cookie")
    return {"Cookie": "; ".join(cookie.split(";")[0] for cookie in cookies)}


def on_loopback(link, url):
    return url + link.split("/")[-1]
