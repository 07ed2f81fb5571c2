import csv
import json
from statistics import fmean, stdev

import pytest

from cutcard import Action, Rules, analyze
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.export import as_text
from cutcard.learning.report.report import read_report
from cutcard.table import betting, seating
from cutcard.table.preferences import HOST, Standard
from tests.playing import open_game
from tests.support import advice_on, assert_refused, play_out, run

BET = 100


def played(rules, rounds, choose, seats=3):
    """The report, and each round's luck and mistakes in bets."""
    with open_game(Rules.parse(rules), ["Ann"] * seats, seed=1) as game:
        game.prefer(standard=Standard.PERFECT)
        for place in range(seats):
            game.change(betting.set_bet, place, BET)
        for _ in range(rounds):
            game.deal()
            play_out(game, lambda scene: choose(advice_on(scene.round, Standard.PERFECT).values))
        assert read_report(game.save.grades, "Ann").pending == rounds
        while grade_next(game.save):
            pass
        query = "SELECT sum(net - expected + mistakes), sum(mistakes) FROM seats GROUP BY round"
        luck, mistakes = zip(*game.save.database.run(query), strict=True)
        report = read_report(game.save.grades, "Ann")
        assert (report.pending, report.result) == (0, game.table.players["Ann"].bankroll - 200_000)
    assert report.luck == pytest.approx(sum(luck), abs=1)
    return (
        report,
        [cents / BET / seats for cents in luck],
        [cents / BET / seats for cents in mistakes],
    )


def assert_averages(samples, mean):
    assert abs(fmean(samples) - mean) < 3.5 * stdev(samples) / len(samples) ** 0.5


def test_a_perfect_player_makes_no_mistakes_and_luck_averages_zero(soak):
    report, luck, _ = played("2D LS", soak(40, 700), lambda values: max(values, key=values.get))
    assert (report.mistakes, report.costliest) == (0, [])
    assert_averages(luck, 0)


def test_a_player_who_never_doubles_is_charged_what_the_analyzer_predicts(soak):
    def never_double(values):
        return max(values.keys() - {"double"}, key=values.get)

    report, luck, mistakes = played("CSM SP1", soak(40, 600), never_double, seats=7)
    assert_averages(mistakes, analyze("SP1").ev - analyze("SP1 ND").ev)
    assert_averages(luck, 0)
    assert {mistake.advised for mistake in report.costliest} == {"double"}


def test_the_parts_of_one_round():
    with open_game(cards="K A 6 9") as game:
        game.deal()
        for move in (Action.INSURE, Action.STAND):
            game.act(move)
        grade_next(game.save)
        report = read_report(game.save.grades, "Player")
    offer, values = analyze().offer("T 6", "A"), analyze().hand("T 6", "A")
    lost = offer["decline"] - offer["insure"] + values["hit"] - values["stand"]
    assert (report.result, report.expected) == (-3750, round(2500 * analyze().ev))
    assert report.mistakes == -round(2500 * lost)
    assert report.accuracy == {"insurance": {"A": (0, 1)}, "H16": {"A": (0, 1)}}


def test_a_move_made_for_someone_away_is_not_their_mistake():
    with open_game(cards="5 6 3 K K") as game:
        game.deal()
        game.change(seating.sit_out, {HOST})
        game.play_bots()
        grade_next(game.save)
        report = read_report(game.save.grades, "Player")
    assert (report.mistakes, report.accuracy) == (0, {}) and report.expected < -500


def test_right_insurance_and_chart_moves_go_into_expected():
    gone = "2 3 4 5 6 7 2 3 4 5 6 7"
    with open_game(
        Rules.parse("1D"), ["Ann"] * 7, cards=f"9 {gone[:11]} A 9 {gone[12:]} 8"
    ) as game:
        game.deal()
        game.act(Action.INSURE)
        play_out(game, lambda scene: advice_on(scene.round, Standard.BASIC).move)
        grade_next(game.save)
        seat = game.save.database.run("SELECT expected, mistakes FROM seats WHERE seat = 0")[0]
    offer = analyze("1D", gone).offer("9 9", "A")
    assert offer["insure"] > offer["decline"] and seat["mistakes"] == 0
    values = analyze("1D", gone).hand("9 9", "A")
    charts_loss = max(values.values()) - values["stand"]
    planned = analyze("1D").ev + offer["insure"] - offer["decline"] - charts_loss
    assert charts_loss > 0 and seat["expected"] == pytest.approx(2500 * planned)


def test_history_while_a_game_is_open(tmp_path):
    with open_game(Rules.parse("simple"), ["=1+1", "Zoë"]) as game:
        for _ in range(6):
            game.deal()
            play_out(game)
        result = json.loads(run("history", "--json", "--wait").stdout)
        bankroll = game.table.players["=1+1"].bankroll
    assert (result["rounds"], result["pending"], result["result"]) == (6, 0, bankroll / 100 - 2000)
    assert result["expected"] + result["mistakes"] + result["luck"] == pytest.approx(
        result["result"]
    )
    assert "The costliest mistakes" in run("history", "--player", "zoë").stdout
    replayed = run("history", "--round", result["costliest"][0]["round"]).stdout
    assert "Result: =1+1" in replayed and "Mistakes:" in replayed
    run("history", "--csv", tmp_path / "rounds.csv")
    exported = (tmp_path / "rounds.csv").read_text("utf-8-sig")
    assert exported == run("history", "--csv").stdout
    assert [row["player"] for row in csv.DictReader(exported.splitlines())] == ["'=1+1", "Zoë"] * 6
    assert_refused(run("history", "--round", 7), "no round")
    assert_refused(run("history", "--player", "Bob"), "Bob", "Zoë")


def test_history_with_no_save_makes_none(home):
    assert "no rounds yet" in run("history").stdout and not home.exists()


def test_names_stay_text():
    assert all(as_text(name)[0] == "'" for name in ["+1", "-x", "@a", "007", "May 1", "true"])
    assert [as_text("O'Neil Jr."), as_text("Bot 1")] == ["O'Neil Jr.", "Bot 1"]


@pytest.mark.parametrize("damage", ["cards = 'ZZ'", "moves = '0:split'", "moves = 'x'"])
def test_a_damaged_round_is_named_and_holds_up_no_other(damage):
    with open_game() as game:
        while not game.table.last or game.table.last.number < 3:
            game.deal()
            play_out(game)
        game.save.database.run("UPDATE rounds SET cards = 'KS 9S 7S 8S' WHERE number = 2")
        game.save.database.run(f"UPDATE rounds SET {damage} WHERE number = 2")
    report = json.loads(run("history", "--wait", "--json").stdout)
    assert [row["expected"] is None for row in report["latest"]] == [False, True, False]
    assert_refused(run("history", "--round", 2), "Round 2 is damaged")
    exported = csv.DictReader(run("history", "--csv", "--last", 2).stdout.splitlines())
    assert [row["round"] for row in exported] == ["2", "3"]


def test_the_bankrolls_path_falls_to_nothing_and_rises_at_a_buy_in():
    with open_game(cards="K K 7 K  K K K 7") as game:
        game.change(betting.set_bet, 0, 200_000)
        game.deal(), game.act(Action.STAND)
        game.change(betting.buy_in, "Player")
        game.deal(), game.act(Action.STAND)
        path = read_report(game.save.grades, "Player").path
    assert path == [(0, 200_000, 200_000), (1, 0, 200_000), (2, 202_500, 400_000)]
