"""What each release offered still works, and what it saved still opens."""

import doctest
import json
import shutil
from pathlib import Path

import pytest

from cutcard import Action, Rules, view
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.report import read_report
from cutcard.text.cards import spell
from tests.learning.model_learners import Perfect
from tests.playing import open_game
from tests.release.surface import surface
from tests.session.sitting import Sitting
from tests.support import saved_rounds

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def first_save(home):
    home.mkdir()
    shutil.copy(HERE / "save-1.db", home / "cutcard.db")


def assert_bankrolls_add_up(table, records):
    seats = [seat for record in records for seat in record.seats]
    for name, player in table.players.items():
        nets = sum(seat.net for seat in seats if seat.bet.owner == name)
        assert player.bankroll == player.bought_in + nets


def test_names_options_and_json_keys_are_the_pinned_ones():
    assert surface() == json.loads((HERE / "surface.json").read_text())


@pytest.mark.parametrize(("release", "examples"), [("1.0.0", 19), ("1.1.0", 41)])
def test_the_examples_of_each_release_run(release, examples):
    failed, tried = doctest.testfile(str(HERE / f"examples-{release}.txt"), module_relative=False)
    assert (failed, tried) == (0, examples)


def test_a_first_releases_drill_scores_are_the_courses():
    with open_game() as game:
        scores, course = game.save.scores.of("Ann"), Perfect(Sitting(game)).course
    assert scores and course["steps"][3]["progress"] == "Begun."
    for drill, score in scores.items():
        assert drill == "table" or f"of {score.answers} right" in course["drills"][drill][1]


def test_a_first_release_save_opens_whole():
    with open_game(with_guests=True) as game:
        table, records, report = game.table, saved_rounds(), read_report(game.save.grades, "Ann")
        [notice] = game.save.notices
        assert "was converted" in notice and Path(notice.split(" kept as ")[1][:-1]).exists()
        assert (str(table.rules), table.next_rules.decks) == (
            "2D H17 3:2 DA2 DAS SP4 NRSA NHSA LS PEEK INS PEN75",
            6,
        )
        assert [(p.name, p.kind, p.bankroll, p.bought_in) for p in table.players.values()] == [
            ("Ann", "local", 128721, 200000),
            ("Bot 1", "bot", 146250, 200000),
            ("Zoë", "guest", 158750, 400000),
        ]
        assert [spell(hand.cards) for hand in table.play.round.hands] == [
            "5S KD",
            "5D 6H",
            "3D QS",
            "6D 9S",
        ]
        assert (len(records), game.scene.count().running) == (30, 5)
        assert (report.pending, report.result, report.expected, report.mistakes) == (
            3,
            -71279,
            -1177,
            -55454,
        )
        assert (game.preferences().coach, game.plan().counting.system.name) == ("review", "Zen")
        assert game.admission.guest_with("a device")[1:] == ("Zoë", "always")
        assert game.save.scores.of("Ann")["decks"].right_answers == 1
        assert_bankrolls_add_up(table, records)
        while game.table.play:
            game.act(Action.STAND)
        assert game.table.rules.decks == 6


def test_rounds_of_a_first_release_save_keep_their_grades_under_a_new_plan():
    with open_game() as game:
        before = read_report(game.save.grades, "Ann")
        game.edit_plan(count="ko", ramp="0:0,9:1", indices="i18")
        assert read_report(game.save.grades, "Ann") == before
        while grade_next(game.save):
            pass
        after = read_report(game.save.grades, "Ann")
    assert (after.pending, after.betting.bets) == (0, 0) and after.mistakes <= before.mistakes


def test_a_save_of_format_2_opens_whole(home):
    shutil.copy(HERE / "save-2.db", home / "cutcard.db")
    with open_game(with_guests=True) as game:
        table, records, report = game.table, saved_rounds(), read_report(game.save.grades, "Ann")
        round, plan = table.play.round, game.plan()
        [notice] = game.save.notices
        assert "was converted" in notice and Path(notice.split(" kept as ")[1][:-1]).exists()
        assert (table.rules, table.next_rules) == (Rules.parse("2D H17 LS PEN75"), Rules())
        assert (table.limits, table.buy_in) == ((1000, 50_000), 500_000)
        assert [(p.name, p.kind, p.bankroll) for p in table.players.values()] == [
            ("Ann", "local", 478_500),
            ("Bot 1", "bot", 508_500),
            ("Zoë", "guest", 474_250),
        ]
        assert [spell(hand.cards) for hand in round.hands] == ["AH 2D", "QS JS", "QH 9S", "5H 8D"]
        assert [(w.name, w.pays[0], w.net) for seat in round.seats for w in seat.wagers] == [
            ("pairs", 30, -500),
            ("ladies", 1000, -250),
        ]
        assert (len(records), round.turn.seat, game.scene.count().running) == (30, 1, -6)
        # It asks for the best twenty, and those that it kept were by an older method.
        assert (plan.counting.system.name, plan.top, plan.leave_at) == ("Zen", 20, -5)
        assert game.coaching().awaits == (table.rules, plan.counting)
        assert str(plan.ramp) == "0:$10,2:$50,4:2x$100"
        assert (report.rounds, report.pending, report.betting[:3]) == (29, 3, (30, 17, 2031))
        assert (report.result, report.expected, report.mistakes) == (-21_500, -93, -9799)
        assert (report.by_side_bet["pairs"].placed, report.side_bets) == (29, -11_500)
        assert game.admission.guest_with("a device")[1:] == ("Zoë", "always")
        assert game.admission.guest_with("another")[1:] == ("Hal", "removed")
        assert game.save.scores.of("Ann")["bets"].right_answers == 1
        assert_bankrolls_add_up(table, records)
        while game.table.play:
            game.act(Action.STAND)
        while grade_next(game.save):
            pass
        assert_bankrolls_add_up(game.table, saved_rounds())
        assert (game.table.rules, read_report(game.save.grades, "Ann").pending) == (Rules(), 0)


def test_a_save_of_format_3_opens_whole(home):
    shutil.copy(HERE / "save-3.db", home / "cutcard.db")
    with open_game(with_guests=True) as game:
        table, records = game.table, saved_rounds()
        round, plan, report = table.play.round, game.plan(), read_report(game.save.grades, "Player")
        assert (table.rules, len(records)) == (Rules.parse("spanish-21"), 35)
        assert [(p.name, p.kind, p.bankroll) for p in table.players.values()] == [
            ("Player", "local", 170_000),
            ("Bot 1", "bot", 210_000),
            ("Zoë", "guest", 192_500),
        ]
        assert [spell(hand.cards) for hand in round.hands] == ["6D 2C 3H", "QC QS", "KS QD"]
        assert round.hands[0].doubled and view(round).legal == (Action.STAND, Action.SURRENDER)
        assert [(w.name, w.net) for w in round.seats[0].wagers] == [("match", -500)]
        hands = [hand for record in records for seat in record.seats for hand in seat.hands]
        assert sum(hand.free_bet for hand in hands) == 12_500
        assert (report.pending, report.result, report.side_bets) == (7, -30_000, -2500)
        assert (report.expected, report.mistakes) == (-419, -2880)
        assert (str(plan.ramp), plan.leave_at, len(plan.indices)) == ("0:$10,2:$40,4:2x$50", -3, 18)
        assert [(guest.name, guest.welcome) for guest in game.admission.guests] == [
            ("Zoë", "always")
        ]
        assert game.save.scores.of("Player")["soft"][:2] == (16, 13)
        game.act(Action.SURRENDER)
        while game.table.play:
            game.act(Action.STAND)
        assert_bankrolls_add_up(game.table, saved_rounds())

        learner = Perfect(Sitting(game))
        learner.asked(type="rules", rules="classic")
        assert learner.passed == ["game"] and len(learner.logs()) == 1
        assert learner.course["steps"][-1]["next"]["label"] == "Go on with the test"
        learner.start("casino-test")
        assert game.practice.table.rounds_played == 2
