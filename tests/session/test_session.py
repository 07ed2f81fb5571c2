"""The session by itself, with the time handed to it."""

import pytest

from cutcard.learning.report.pending import grade_next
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
        while grade_next(table.game.save):
            pass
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
    with sitting("K 6 6 K 5 K 9 K", bots=1) as table:
        host, table.analyzer_is_ready = table.host, False
        host.do("deal"), host.ask(type="hint")
        assert "reply" not in host.latest and "getting ready" in host.latest["coach"]["words"]
        assert host.do("act", place=0, action="stand") is None
        table.wait(5)
        assert table.game.table.play
        table.analyzer_is_ready = True
        table.wait(0.2)
        assert table.game.table.play is None and host.result


def test_the_page_is_told_why_a_bet_would_be_refused_in_the_refusals_own_words():
    with sitting(players=["Ann", "Ann"]) as table:
        host = table.host
        host.do("bet", place=1, amount="5"), host.do("bet", place=0, amount="1995")
        refusals = host.table["refusals"]["1"]
        assert refusals["chips"][0] == host.do("bet", place=1, amount="25") is not None
        assert refusals["raise"] == host.do("step", place=1, up=True) is not None
        assert refusals["lower"] == host.do("step", place=1, up=False) is not None
