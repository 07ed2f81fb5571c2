"""A session with pages, and a clock that moves only when a test says."""

import json
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from cutcard import Rules
from cutcard.server.wire import parse_message
from cutcard.session.admission import Credentials
from cutcard.session.encoding import encode
from cutcard.session.messages import Arrive, Depart, Received, Tick
from cutcard.strategy.index_table import IndexKey
from cutcard.table.preferences import Speed
from tests.playing import open_game


class Sitting:
    def __init__(self, game):
        self.game, self.session = game, game.host
        hosting = self.session.state.hosting._replace(urls=("http://table/",))
        self.session.state = replace(self.session.state, hosting=hosting)
        game.with_admission(replace(game.admission, invitation="a secret"))
        self.pages, self._numbers = {}, count(1)
        self.host = self.open(Credentials(is_host=True))

    @property
    def deadline(self):
        return self.session.state.pace.deadline

    @property
    def now(self):
        return self.session.time

    @property
    def indices_awaited(self):
        keys = (job.arguments[0] for job in self.session.state.work.jobs if job.is_long)
        return next((key for key in keys if isinstance(key, IndexKey)), None)

    def open(self, held):
        page = OpenPage(self, next(self._numbers), held)
        self.pages[page.number] = page
        self.carry(Arrive(page.number, held))
        return page

    def guest(self, name=None):
        """A new device that follows the invitation, and takes a seat if it has a name."""
        device = f"device {next(self._numbers)}"
        page = self.open(Credentials(invitation=self.game.admission.invitation, device=device))
        assert name is None or page.ask(type="join", name=name) is None
        if name:
            page.ask(type="prefer", speed="instant")
        return page

    def wait(self, seconds):
        until = self.now + seconds
        while self.session.deadline is not None and self.session.deadline <= until:
            self.session.time = max(self.now, self.session.deadline)
            self.carry(Tick())
        self.session.time = until

    def carry(self, *messages):
        self.session.take(*messages)
        sent, self.session.sent = self.session.sent, []
        for (number, _), text in zip(sent, encode(sent), strict=True):
            event = json.loads(text)
            self.pages[number].latest[event["type"]] = event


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
        sitting.carry(Received(self.number, request))
        return self.latest.get("reply", {}).get("error")

    def do(self, kind, **fields):
        if kind in ("deal", "act", "start_afresh", "fresh_shoe"):
            fields["version"] = self.table["version"]
        return self.ask(type=kind, **fields)

    def close(self):
        self.sitting.carry(Depart(self.number))
        del self.sitting.pages[self.number]


@contextmanager
def sitting(cards=None, rules="classic", players=(), *, seed=1, bots=None, analyzer_is_ready=True):
    with open_game(
        Rules.parse(rules), players, seed=seed, cards=cards, bots=bots, with_guests=True
    ) as game:
        game.prefer(speed=Speed.INSTANT), game.having_offered_the_course()
        game.host.analyzer_is_ready = analyzer_is_ready
        yield Sitting(game)
