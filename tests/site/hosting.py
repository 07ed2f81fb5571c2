"""The built site on a plain static host, and the save that a page of it holds."""

import atexit
import os
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from threading import Thread
from types import SimpleNamespace

from filelock import FileLock

from cutcard import Rules
from cutcard.session.admission import Admission
from cutcard.session.game import Game
from cutcard.store.transfer import exported, received
from cutcard.table.preferences import Speed
from tests.playing import open_game
from tests.support import missing

ROOT = Path(__file__).parents[2]
SUB_PATH = "/some/fork/"
READ = """async (storage) => {
  const reader = new FileReader();
  reader.readAsDataURL(await (await import(storage)).readSave());
  await new Promise((done) => (reader.onload = done));
  return reader.result.split(",")[1];
}"""
WRITE = """async ([storage, save]) => {
  const {store} = await (await import(storage)).claimSave();
  await store(Uint8Array.from(atob(save), (letter) => letter.charCodeAt()));
}"""


def build(folder, root=ROOT):
    if not (ROOT / "node_modules" / "pyodide").exists():
        missing("Pyodide (npm install)")
    command = [sys.executable, root / "scripts" / "site_builder", folder]
    return subprocess.run(command, capture_output=True, text=True)


@cache
def built_site():
    """Built once for all the workers of a test run."""
    if not (shared := os.environ.get("CUTCARD_TESTS_SHARE")):
        atexit.register(shutil.rmtree, shared := mkdtemp())
    folder, done = Path(shared, "site"), Path(shared, "site is built")
    with FileLock(Path(shared, "site.lock")):
        if not done.exists():
            result = build(folder)
            assert result.returncode == 0, result.stderr
            done.touch()
    return folder


@contextmanager
def hosting(folder=None, caching="no-store"):
    """It compresses nothing. Its `folder` may be changed, or set to None."""
    host = SimpleNamespace(folder=folder or built_site(), sent=[], withheld=())

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            name = self.path.removeprefix(SUB_PATH)
            if host.folder is None or any(part in name for part in host.withheld):
                return  # as when the connection is lost
            if f"{self.path}/" == SUB_PATH:
                self.wfile.write(f"HTTP/1.0 301 Moved\r\nLocation: {SUB_PATH}\r\n\r\n".encode())
                return
            if name == self.path:
                self.send_error(404)
                return
            self.directory, self.path = str(host.folder), f"/{name}"
            host.sent.append(name or "index.html")
            super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", caching)
            super().end_headers()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *_):
            """A page may close in the middle of a download."""

    with Server(("127.0.0.1", 0), Handler) as server:
        thread = Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        host.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        try:
            yield host
        finally:
            server.shutdown()


def practice_save(cards=None, rules="classic", players=(), *, bots=None, speed="instant", **prefer):
    with open_game(Rules.parse(rules), players, seed=1, cards=cards, bots=bots) as game:
        game.prefer(speed=Speed(speed), **prefer), game.having_offered_the_course()
        return exported(game.save)


def save_to_write(host, content):
    storage = f"{host.url}{next(host.folder.glob('page-*')).name}/site/web/storage.js"
    return [storage, b64encode(content).decode()]


def put_save(context, host, content):
    page = context.new_page()
    page.route(
        "**/blank",
        lambda route: route.fulfill(body="<link rel=icon href=data:,>", content_type="text/html"),
    )
    page.goto(f"{host.url}blank")
    page.evaluate(WRITE, save_to_write(host, content))
    page.close()


def stored_save(page):
    here = "document.querySelector('script[type=module]').src.replace('start.js', 'storage.js')"
    return b64decode(page.evaluate(READ, page.evaluate(here)))


class StoredGame:
    """The game in a page's storage, as it is whenever it is looked at."""

    def __init__(self, page, opened):
        self._page, self._opened = page, opened

    def __getattr__(self, name):
        save = self._opened.enter_context(received(stored_save(self._page)))
        game = Game(save.table, save.profiles, Admission(save.guests), {}, Random())
        return save if name == "save" else getattr(game, name)
