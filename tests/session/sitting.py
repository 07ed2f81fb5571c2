"""A session with pages, and a clock that moves only when a test says."""

import json
from contextlib import contextmanager
from itertools import count

from cutcard import Rules
from cutcard.learning.analyst import Analyst
from cutcard.server.wire import parse_message
from cutcard.session.admission import Admission, Pass
from cutcard.session.encoding import encode
from cutcard.session.pace import Patience
from cutcard.session.session import Session
from cutcard.store.opening import open_game
from cutcard.table.preferences import Speed


class Sitting:
    def __init__(self, game):
        self.game, self.now, self.deadline, self.analyzer_is_ready = game, 0.0, None, True
        analyzer = Analyst()
        analyzer.is_ready = lambda: self.analyzer_is_ready
        self.session = Session(game, analyzer, Admission(game.save, ["http://table/"]), Patience())
        self.pages, self._numbers = {}, count(1)
        self.host = self.open(Pass(is_host=True))

    def open(self, held):
        page = OpenPage(self, next(self._numbers), held)
        self.pages[page.number] = page
        self.carry(self.session.arrive(page.number, held, self.now))
        return page

    def guest(self, name=None):
        """A new device that follows the invitation, and takes a seat if it has a name."""
        device = f"device {next(self._numbers)}"
        page = self.open(Pass(invitation=self.session.admission.invitation, device=device))
        assert name is None or page.ask(type="join", name=name) is None
        if name:
            page.ask(type="prefer", speed="instant")
        return page

    def wait(self, seconds):
        until = self.now + seconds
        while self.deadline is not None and self.deadline <= until:
            self.now = self.deadline
            self.carry(self.session.tick(self.now))
        self.now = until

    def carry(self, out):
        letters, self.deadline = out.letters + [chore() for chore in out.chores], out.deadline
        for (number, _), text in zip(letters, encode(letters), strict=True):
            news = json.loads(text)
            self.pages[number].latest[news["type"]] = news


class OpenPage:
    def __init__(self, sitting, number, held):
        self.sitting, self.number, self.held, self.latest = sitting, number, held, {}

    @property
    def table(self):
        return self.latest["table"]

    @property
    def result(self):
        return self.latest["reply"]["result"]

    def ask(self, **message):
        """The error that this gets, if any."""
        sitting, request = self.sitting, parse_message(json.dumps(message))
        self.latest.pop("reply", None)
        sitting.carry(sitting.session.receive(self.number, request, sitting.now))
        return self.latest.get("reply", {}).get("error")

    def do(self, kind, **fields):
        if kind in ("deal", "act", "start_afresh"):
            fields["version"] = self.table["version"]
        return self.ask(type=kind, **fields)

    def close(self):
        self.sitting.carry(self.sitting.session.depart(self.number, self.sitting.now))
        del self.sitting.pages[self.number]


@contextmanager
def sitting(cards=None, rules="classic", players=(), *, seed=1, bots=None):
    with open_game(
        Rules.parse(rules), players, seed=seed, cards=cards, bots=bots, with_guests=True
    ) as game:
        game.prefer(speed=Speed.INSTANT)
        yield Sitting(game)
