"""The two workers' Python, with a test as the page and the post between them."""

import json
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from cutcard.learning.coach.coach import UNCHECKED
from cutcard.server.wire import parse_message
from cutcard.session.publishing import QUIET_SECONDS
from cutcard.site.coach_worker import CoachWorker
from cutcard.site.host import SiteHost, open_table, read_request
from cutcard.table.preferences import CoachMode
from tests.site.hosting import practice_save


def sent(content):
    return SimpleNamespace(to_bytes=lambda: content)


class Workers:
    def __init__(self, host):
        self.host, self.coach, self.replies, self.latest = host, CoachWorker(), {}, {}
        self.turn()

    def turn(self):
        events, jobs, _ = self.host.turn()
        for each in map(json.loads, events):
            self.latest[each["type"]] = each
            if each["type"] == "reply":
                self.replies[each["id"]] = each
        if jobs:
            self.coach.take(sent(jobs))

    def send(self, id, kind, **fields):
        if kind in ("deal", "act"):
            fields["version"] = self.latest["table"]["version"]
        self.host.receive(json.dumps({"id": id, "type": kind, **fields}))
        self.turn()

    def work(self, until=lambda: False):
        steps = 0
        while self.coach.is_busy and not until():
            steps += 1
            if report := self.coach.step():
                assert b"numpy" not in report, "the table's worker has none"
                self.host.take_report(sent(report))
                self.turn()
        return steps


@pytest.fixture
def workers(tmp_path):
    (path := tmp_path / "cutcard.db").write_bytes(
        practice_save("K K 5 9  K 6 K K 9", coach=CoachMode.WARN)
    )
    with closing(SiteHost(path)) as host:
        yield Workers(host)


def test_play_goes_on_before_the_coach_is_there(workers):
    workers.send(1, "deal")
    workers.send(2, "hint")
    workers.send(3, "act", place=0, action="stand")
    assert list(workers.replies) == [1, 3] and workers.latest["coach"]["words"] == UNCHECKED
    workers.work()
    assert "edge" in workers.replies[2]["result"]


def test_the_plan_page_gets_its_figures(workers):
    workers.send(1, "edit_plan", key="indices", typed="i18"), workers.send(2, "figures")
    workers.work()
    assert workers.replies[2]["result"]["figures"][0][1].startswith("+$")


def test_a_move_that_is_checked_waits_for_the_coach(workers):
    workers.work()
    workers.send(1, "deal")
    workers.send(2, "act", place=0, action="stand")
    workers.send(3, "ping")
    assert list(workers.replies) == [1, 3]
    workers.work()
    assert list(workers.replies) == [1, 3, 2]
    assert workers.latest["coach"]["words"].startswith("Hit instead?")


def test_a_hint_goes_before_the_grading_of_a_round(workers):
    workers.send(1, "deal")
    workers.send(2, "act", place=0, action="stand")
    workers.send(3, "deal")
    workers.work()
    time.sleep(QUIET_SECONDS), workers.turn()
    assert workers.host.state.grading
    workers.send(4, "hint")
    assert workers.work(until=lambda: 4 in workers.replies) <= 2
    assert workers.work() >= 2
    workers.send(5, "report")
    report = workers.replies[5]["result"]
    assert (report["pending"], report["mistakes"]) == (0, -90)


def test_a_move_does_not_wait_for_a_coach_that_has_failed(workers):
    workers.work()
    workers.send(1, "deal")
    workers.send(2, "act", place=0, action="stand")
    workers.host.do_without_the_coach()
    workers.turn()
    assert workers.latest["table"]["scene"]["stage"] == "done"
    workers.send(3, "hint")
    assert "cannot run" in workers.replies[3]["error"]


def test_bots_wait_for_the_chart_when_it_was_not_built_ahead(workers):
    workers.send(2, "add_bot")
    workers.send(3, "deal")
    workers.send(4, "act", place=0, action="stand")
    assert workers.latest["table"]["prompt"].startswith("The bots are waiting")
    workers.work()
    assert workers.latest["table"]["scene"]["stage"] == "done"


@pytest.mark.parametrize(
    "message",
    [
        {"type": "act", "id": 3, "version": 1, "place": 0, "action": "hit"},
        {"type": "prefer", "speed": "fast", "coach": "warn", "sound": False},
        {"type": "hint", "player": None},
        {
            "type": "answer", "drill": "hard", "answer": "hit", "seconds": 1.5,
            "question": {"item": ["hard", "H16 T"], "seed": 1, "rules": "6D"},
            "so_far": [1, 1, 2.5, 1, 1],
        },
    ],
)  # fmt: skip
def test_a_request_is_read_as_the_server_reads_it(message):
    text = json.dumps(message)
    assert repr(read_request(text)) == repr(parse_message(text))


def test_a_damaged_save_is_named_and_left(tmp_path):
    (path := tmp_path / "cutcard.db").write_bytes(b"x" * 4096)
    assert "damaged" in open_table(str(path)) and path.read_bytes() == b"x" * 4096


def test_the_tables_worker_loads_no_library_but_one_small_one():
    program = "import sys; before = {*sys.modules}; from cutcard.site import host;"
    program += "host.warm_up_table(); print(*{*sys.modules} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "cutcard",
        "dacite",
    }
