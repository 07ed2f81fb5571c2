"""A game that tests can change in place, and a session whose jobs are done on the spot."""

from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from threading import RLock

from cutcard import Rules, opening
from cutcard.analysis.analysis import computed_chart
from cutcard.analysis.pausable import finished
from cutcard.host import Host
from cutcard.learning import jobs
from cutcard.learning.drills.drill import draw_question, make_question
from cutcard.planning.in_force import worked_out
from cutcard.session import protocol
from cutcard.session.admission import Credentials
from cutcard.session.commands import run_command
from cutcard.session.events import CoachWords, Reply
from cutcard.session.game import Game
from cutcard.session.messages import Received
from cutcard.session.plan_editing import edit_plan
from cutcard.session.state import Hosting
from cutcard.session.visitor import Visitor
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table.preferences import HOST
from cutcard.workers.job_queue import JobDone, JobQueue
from cutcard.workers.thread import cached_indices


class HostOnTheSpot(Host):
    """Its clock moves only when a test says. Long jobs wait for `do_long_jobs`."""

    def __init__(self, save, game, urls=()):
        super().__init__(save, game, Hosting(cached_indices, True, urls))
        self.time, self.deadline, self.analyzer_is_ready = 0.0, None, True
        self.sent, self._inbox = [], deque()

    def take(self, *messages, long_too=False):
        self._inbox += messages
        while True:
            while self._inbox:
                self.send(self._inbox.popleft())
            jobs = [job for job in self.state.work.jobs if long_too or not job.is_long]
            if not (jobs and self.analyzer_is_ready):
                return
            (queue := JobQueue()).take(jobs[:1])
            while not isinstance(report := queue.step(), JobDone):
                pass
            self._inbox.append(report)

    def do_long_jobs(self):
        self.take(long_too=True)

    def now(self):
        return self.time

    def deliver(self, events):
        self.sent += events

    def read(self, function):
        self._inbox.append(function())

    def work(self, jobs, is_urgent):
        pass

    def wake(self, time):
        self.deadline = time


class GameInPlace:
    """A host's game. Each of its changes is saved and kept, and no page is told."""

    def __init__(self, host):
        self.host, self.save, self._lock = host, host.save, RLock()
        send = host.send

        def send_alone(message):
            with self._lock:
                send(message)

        host.send = send_alone

    def __getattr__(self, name):
        if not callable(found := getattr(self.host.game, name)):
            return found
        return lambda *given, **named: self.edit(lambda game: getattr(game, name)(*given, **named))

    @property
    def table(self):
        return self.host.game.table

    @table.setter
    def table(self, table):
        self.edit(lambda game: replace(game, table=table))

    def edit(self, change):
        """Gives any frames, or whatever else is no game."""
        with self._lock:
            result = change(self.host.game)
            has_frames = type(result) is tuple and isinstance(result[0], Game)
            game, other = result if has_frames else (result, None)
            if not isinstance(game, Game):
                return result
            self.host.state = replace(self.host.state, game=game.saved_in(self.save))
            return other

    def play_bots(self):
        return self.play_unattended(computed_chart(self.table.rules))

    def edit_plan(self, **options):
        self.edit(lambda game: edit_plan(game, HOST, options, computed_chart))

    def admit(self, token, name):
        self.with_admission(self.admission.with_guest(token, name))


@contextmanager
def open_game(*given, **named):
    with opening.open_game(*given, **named) as (save, game):
        yield GameInPlace(HostOnTheSpot(save, game))


class Coach:
    """What the session says to the host of that game."""

    def __init__(self, game):
        self._host = game.host
        visitor = Visitor(1, Credentials(is_host=True), HOST)
        self._host.state = self._host.state.with_visitor(visitor)

    def _ask(self, request, kind):
        self._host.sent.clear()
        self._host.take(Received(1, request))
        return [event for _, event in self._host.sent if isinstance(event, kind)][-1]

    def hint(self):
        return self._ask(protocol.AskHint(), Reply).result

    def leave_the_shoe(self):
        return self._ask(
            protocol.FreshShoe(version=self._host.game.table.version), CoachWords
        ).words

    def check_bets(self, sits_out):
        """Whether a deal would go ahead, and the coach's words. It does not deal."""
        before = self._host.state
        deal = protocol.Deal(version=before.game.table.version, sits_out=sits_out)
        after, _ = run_command(before, before.visitors[1], deal, None)
        self._host.state = replace(before, visitors=after.visitors)
        return bool(after.pace.ready), "".join(event.words for _, event in after.effects)


def questions(drill, plan=None, rules=None):
    """Without end, as a sitting with no troubles would ask them."""
    plan, rules, rng, item = plan or Plan(), rules or Rules(), Random(1), None
    plan = plan if isinstance(plan, PlanInForce) else worked_out(plan, rules)
    basics = finished(jobs.basic_strategy(plan.rules))
    while True:
        item, seed = draw_question(drill, plan, {}, basics, rng, item)
        yield make_question(drill, plan, item, seed, basics)
