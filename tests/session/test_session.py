"""The session by itself, with the time handed to it."""

from base64 import b64encode

import pytest

from cutcard import CutcardError, Rules
from cutcard.session.effects import Commit, Wake
from cutcard.session.events import Reply, Send
from cutcard.session.messages import Received
from cutcard.session.protocol import Deal
from cutcard.session.update import update
from cutcard.session.waiting import chart_job
from cutcard.workers.job_queue import JobDone
from tests.session.sitting import sitting


@pytest.fixture(autouse=True)
def no_socket_thread_or_sleep(monkeypatch):
    for name in ("socket.socket.__init__", "threading.Thread.start", "time.sleep"):
        monkeypatch.setattr(name, lambda *_, name=name: pytest.fail(f"{name} was called"))


def test_a_whole_game_with_a_guest_a_bot_the_coach_and_the_report():
    with sitting(rules="2D LS", bots=1) as table:
        host, ann = table.host, table.guest("Ann")
        pages, shuffles = {0: host, 2: ann}, 0
        for _ in range(20):
            assert host.do("deal") is None and ann.do("deal") is None
            shuffles += host.table["frames"][0]["kind"] == "shuffle"
            while place := table.game.table.place_to_act:
                page = pages[place.number]
                page.ask(type="hint")
                move = page.result.split(".")[0].lower()
                assert page.do("act", place=place.number, action=move) is None
        table.wait(1), table.session.do_long_jobs()
        while table.game.save.grades.newest_pending():
            table.wait(1), table.session.do_long_jobs()
        for place, page in pages.items():
            page.ask(type="report")
            report, spot = page.result, page.table["scene"]["spots"][place]
            assert (report["rounds"], report["pending"], report["mistakes"]) == (20, 0, 0)
            assert spot["bankroll"] == 200_000 + report["result"]
        assert shuffles > 1 and table.deadline is None


def test_the_deadlines_come_out_and_a_tick_acts_on_them():
    with sitting("K 7 K K") as table:
        host, ann = table.host, table.guest("Ann")
        table.wait(100)
        host.do("deal")
        assert (table.deadline, host.table["prompt"]) == (120, "Waiting for Ann.")
        assert ann.table["prompt"] == "The others are ready."
        table.wait(19.9)
        assert table.game.table.play is None
        table.wait(0.2)
        assert len(table.game.table.play.round.seats) == 1


def test_a_hint_and_the_bots_wait_for_the_analyzer_and_play_does_not():
    with sitting("K 6 6 K 5 K 9 K", bots=1, analyzer_is_ready=False) as table:
        host = table.host
        host.do("deal"), host.ask(type="hint")
        assert "reply" not in host.latest and "getting ready" in host.latest["coach"]["words"]
        assert host.do("act", place=0, action="stand") is None
        table.wait(5)
        assert table.game.table.play
        table.session.analyzer_is_ready = True
        table.carry()
        assert table.game.table.play is None and host.result


def test_the_page_is_told_why_a_bet_would_be_refused_in_the_refusals_own_words():
    with sitting(players=["Ann", "Ann"]) as table:
        host = table.host
        host.do("bet", place=1, amount="5"), host.do("bet", place=0, amount="1995")
        refusals = host.table["refusals"]["1"]
        assert refusals["chips"][0] == host.do("bet", place=1, amount="25") is not None
        assert refusals["raise"] == host.do("step", place=1, up=True) is not None
        assert refusals["lower"] == host.do("step", place=1, up=False) is not None


def test_an_update_changes_nothing_but_gives_a_new_state_and_effects():
    with sitting("K 9 7 K") as table:
        before, saved = table.session.state, table.game.save.table
        after, effects = update(before, Received(1, Deal(version=before.game.table.version)), 0)
        assert before.game.table.play is None and after.game.table.play
        assert table.game.save.table is saved and not before.effects + after.effects
        kinds = [type(effect) for effect in effects]
        assert kinds == [Commit, Send, Send, Wake]


def test_a_change_that_cannot_be_saved_is_neither_kept_nor_shown(monkeypatch):
    def refuse(*_):
        raise CutcardError("The disk is full.")

    with sitting("K 6 7 K 9 9 9", bots=1) as table:
        host = table.host
        host.do("deal")
        before = table.game.table
        with monkeypatch.context() as patch:
            patch.setattr(
                table.game.save.history, "add", refuse
            )  # as the bot's move ends the round
            assert host.do("act", place=0, action="stand") == "The disk is full."
        assert table.game.table is before is table.game.save.table
        assert host.table["version"] == before.version
        assert host.do("act", place=0, action="stand") is None and table.game.table.last


def test_a_request_that_waits_is_handled_once_with_its_jobs_result():
    with sitting(analyzer_is_ready=False) as table:
        table.host.ask(type="chart")
        state = table.session.state
        assert "reply" not in table.host.latest and state.work.jobs[0] == chart_job(Rules())
        table.session.analyzer_is_ready = True
        table.session.take()
        assert [type(event) for _, event in table.session.sent] == [Reply]
        assert not table.session.state.waiting


def load(page, text):
    return page.ask(type="load_plan", name="mine", content=b64encode(text.encode()).decode())


NEEDS_THE_CHART = 'unit = 10\nindices = ["16,10,0,S,H"]'


def fail_jobs(table, is_failing=lambda job: True):
    while jobs := [*filter(is_failing, table.session.state.work.jobs)]:
        table.carry(JobDone(jobs[0], CutcardError("It broke.")))


def test_bots_follow_the_usual_chart_or_say_why_they_cannot():
    for has_the_usual in (True, False):
        with sitting("K 6 6 K 5 K 9 K", "2D H17", bots=1, analyzer_is_ready=False) as table:
            table.host.do("deal"), table.host.do("act", place=0, action="stand")
            fail_jobs(table, lambda job, has=has_the_usual: not has or job.arguments != (Rules(),))
            table.session.analyzer_is_ready = True
            table.carry()
            assert (table.game.table.play is None) == has_the_usual
            assert table.host.table["problem"] == (None if has_the_usual else "It broke.")


def test_an_edit_does_not_overtake_a_plan_that_is_being_loaded():
    with sitting(analyzer_is_ready=False) as table:
        load(table.host, NEEDS_THE_CHART), table.host.do("edit_plan", key="unit", typed="50")
        table.session.analyzer_is_ready = True
        table.carry()
        assert (table.game.draft().plan.unit, len(table.game.draft().plan.indices)) == (5000, 1)


def test_only_a_seated_guest_has_a_chart_worked_out_and_only_a_few():
    with sitting(analyzer_is_ready=False) as table:
        assert load(table.guest(), f'rules = "3D"\n{NEEDS_THE_CHART}') == "Take a seat first."
        guest, answer = table.guest("Ann"), {"drill": "hard", "answer": "h", "seconds": 1}
        errors = [
            guest.do(
                "answer",
                question={"item": ["hard", "H16 T"], "seed": 1, "rules": f"{n}D"},
                **answer,
            )
            for n in (1, 2, 3, 4)
        ]
        assert errors[:3] == [None] * 3 and "works out 3" in errors[3]


def test_a_long_job_that_fails_is_told_of_or_tried_again():
    with sitting("K 9 K K  K 9 K K") as table:
        host = table.host
        host.do("deal"), host.do("act", place=0, action="stand"), table.wait(1)
        fail_jobs(table)
        host.do("deal"), host.do("act", place=0, action="stand"), table.wait(1)
        table.session.do_long_jobs(), table.wait(1), table.session.do_long_jobs()
        assert table.game.save.grades.newest_pending() is None
        host.do("edit_plan", key="indices", typed="top5"), host.do("draft")
        fail_jobs(table)
        host.do("draft")
        assert (host.result["heading"], host.result["progress"]) == ("It broke.", None)


def test_a_move_that_the_coach_checks_goes_before_the_plan_pages_figures():
    with sitting("K 9 6 K") as table:
        table.host.do("prefer", coach="warn")
        table.session.analyzer_is_ready = False
        table.host.do("figures"), table.host.do("deal")
        names = [job.function.__name__ for job in table.session.state.work.jobs]
        assert names == ["move_remarks", "plan_figures"]
