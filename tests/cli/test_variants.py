"""Spanish 21 and Free Bet in the commands, the chart's files and the terminal."""

import json
import subprocess
from dataclasses import replace

import pytest

from cutcard import Bet, Chart, Rules, analyze, deal, legal_actions, replay, shuffle, simulate
from cutcard.engine.count import SYSTEMS, count
from cutcard.importing.own_chart import read_chart
from cutcard.store import codec
from cutcard.strategy.chart_rows import ROWS
from cutcard.strategy.plan import Plan
from cutcard.text.rule_names import short_name
from tests.playing import open_game
from tests.support import COMMAND, assert_refused, run, saved_rounds

GAMES = ["spanish-21", "free-bet"]


def read_back(path, text, game):
    path.write_text(text, "utf-8")
    return read_chart(path, Rules.parse(game), lambda: analyze(game).chart)


@pytest.mark.parametrize("game", [*GAMES, "5CC DAN", "BONUS FREE HSA"])
def test_a_chart_reads_back_from_its_own_file_and_from_a_plan(game, tmp_path):
    chart = analyze(game).chart
    text = chart.to_csv()
    assert read_back(tmp_path / "own.csv", text, game) == (chart, [])
    retyped = text.lower().replace(",", ";").replace("doubled", "Rescue")
    assert read_back(tmp_path / "own.csv", retyped, game) == (chart, [])
    assert codec.read_plan(codec.write_plan(Plan(chart=chart))).chart == chart


def test_a_changed_number_rescue_and_bonus_cell_are_each_priced(tmp_path):
    text = analyze("spanish-21").chart.to_csv().replace("H13,H,H,H,H,S4", "H13,H,H,H,H,S")
    text = text.replace("doubled 17,S", "doubled 17,R") + "7-7 spades" + ",S" * 10
    (tmp_path / "own.csv").write_text(text)
    said = run("chart", "--rules", "spanish-21", "--strategy", tmp_path / "own.csv", "--json")
    found = {
        (each["hand"], each["upcard"]): each for each in json.loads(said.stdout)["differences"]
    }
    assert found.keys() >= {("H13", "6"), ("doubled 17", "2"), ("7-7 spades", "7")}
    assert all(each["cost"] > 0 for each in found.values()) and len(found) == 12


def test_the_charts_have_the_published_exceptions():
    spanish, free = (analyze(game).chart for game in GAMES)
    cells = [("H15", "2"), ("H17", "9"), ("6-8 suited", "5"), ("6-8 any", "5"), ("doubled 16", "8")]
    assert [spanish.cell(*each) for each in cells] == ["S4", "S6", "H", "S", "R"]
    assert [free.cell(row, "7") for row in ("H17", "free H17")] == ["S", "H"]


def test_a_chart_that_counts_cards_is_followed_in_any_game():
    rows = analyze().chart.rows
    chart = Chart({**rows, "H16": (*rows["H16"][:8], "H3s", "H")})
    exact, played = analyze().value_of(chart), simulate("CSM", 8e6, seed=1, strategy=chart)
    assert exact - analyze().basic_ev == pytest.approx(2.3e-5, abs=1e-5)
    assert abs(played.ev - exact) < 4 * played.standard_error


def test_in_blackjack_a_number_in_a_cell_is_refused_and_other_games_rows_are_noted(tmp_path):
    path, free = tmp_path / "own.csv", analyze("free-bet").chart
    path.write_text(analyze("spanish-21").chart.to_csv())
    assert_refused(run("chart", "--strategy", path), "Dh5")
    chart, notes = read_back(path, free.to_csv(), "classic")
    assert chart == free.under(Rules()) and notes == [
        "This game has no use for free H4 to free S20."
    ]


def test_hand_says_which_suits_it_took_and_values_rescues_and_free_hands():
    def values(*arguments):
        return json.loads(run("hand", *arguments, "--json").stdout)["ev"]

    spanish, free = (["--up", "9", "--rules", game] for game in GAMES)
    assert "The cards taken are 6S 7H against 9D." in run("hand", "6 7", *spanish).stdout
    assert values("6S 7S", *spanish)["hit"] > values("6H 7H", *spanish)["hit"]
    assert [values(cards, *spanish)["stand"] for cards in ("6S 7S 8S", "7H 7H 7H", "6 7 8")] == (
        pytest.approx([3, 2, 1.5])
    )
    rescued = values("5 6 4", "--doubled", *spanish)
    assert rescued == pytest.approx(
        {"stand": 2 * values("5 6 4", *spanish)["stand"], "surrender": -1}
    )
    assert 0 < values("8 8", "--free", *free)["stand"] < 1
    assert_refused(run("hand", "5 6 4", "--doubled", *free), "RESCUE")
    assert_refused(run("hand", "5 6", "--free", *spanish), "FREE")


@pytest.mark.parametrize(
    "token", ["SPANISH", "DAN", "HSA DSA", "RESCUE", "BONUS", "FREE", "PUSH22"]
)
def test_the_workbook_refuses_each_rule_by_name(token, tmp_path):
    assert_refused(run("workbook", tmp_path / "own.xlsx", "--rules", token), token.split()[-1])


def test_every_count_ends_a_spanish_shoe_where_it_usually_does():
    fresh = replay("spanish-21", "7S 8 9 8").count()
    assert (fresh.running, fresh.unseen) == (-24, 285) and fresh.true == -24 * 48 / 285
    for system in SYSTEMS:
        rules = Rules.parse("SPANISH 2D")
        assert count(rules.deck * 2, rules, system).running == system.end


def test_a_free_move_needs_no_bankroll():
    def legal(cards):
        shoe = shuffle("free-bet", top=cards)
        return legal_actions(deal("free-bet", shoe, [Bet(1000, "Ann", 1000)]).round)

    assert legal("5 9 5 9") == ("hit", "stand", "double", "split")
    assert legal("8 9 8 9") == ("hit", "stand", "split")
    assert legal("K 9 K 9") == ("hit", "stand")


@pytest.mark.parametrize(
    ("game", "cards", "keys", "pending", "last_key", "hands"),
    [
        ("spanish-21", "5 K 6 9 4", "nd", "Stand, or rescue the double", "r", [(5000, 0, -2500)]),
        (
            "free-bet",
            "8 K 8 9 K 3 9",
            "nps",
            "11 against a king, on a free bet",
            "d",
            [(2500, 0, -2500), (0, 5000, 5000)],
        ),
    ],
)
def test_a_rescue_or_a_free_split_is_resumed_after_a_kill(
    game, cards, keys, pending, last_key, hands
):
    with open_game(Rules.parse(game)) as opened:
        opened.save.write_table(replace(opened.table, shoe=shuffle(game, top=cards)), {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, "play"], **pipes) as process:
        print(*keys, sep="\n", file=process.stdin, flush=True)
        assert any(pending in line for line in process.stdout)
        process.kill()
    assert pending in run("play", input=f"{last_key}\n").stdout
    [[seat]] = (record.seats for record in saved_rounds())
    assert [(hand.bet, hand.free_bet, hand.net) for hand in seat.hands] == hands
    report = json.loads(run("history", "--json").stdout)
    assert report["result"] * 100 == seat.net and not report["pending"]
    assert {"doubled 16", "free H11"} & report["accuracy"].keys()


@pytest.mark.parametrize(
    ("game", "cards", "keys", "words"),
    [
        ("spanish-21", "6H K 7H 9 8H", "nh", "wins $50 with a bonus: suited 6-7-8 pays 2 to 1"),
        ("spanish-21", "5 K 6 9 4", "ndr", "Player rescues.\n"),
        ("free-bet", "K 6 9 K 6", "ns", "22, which pushes.\nPlayer pushes on the dealer's 22."),
        ("free-bet", "8 K 8 K K K", "npss", "(hand 2) loses a free bet, which costs nothing."),
        ("free-bet", "K", "?", "How Free Bet differs from blackjack."),
    ],
)
def test_the_terminal_says_what_happened(game, cards, keys, words):
    assert words in run("play", "--rules", game, "--cards", cards, input="\n".join(keys)).stdout


@pytest.mark.parametrize("split", [["--free"], ["--hands", "2"]])
def test_a_soft_total_after_a_split_is_no_split_ace(split):
    by_total, split_ace = (
        run("hand", cards, "--up", "7", "--rules", "free-bet", *split).stdout
        for cards in ("soft 17", "A 6")
    )
    assert "Hit" in by_total and "split ace" not in by_total
    assert "Hit" not in split_ace and "split ace" in split_ace


def test_a_spanish_10_is_any_picture_unless_it_has_a_suit():
    assert analyze("spanish-21").hand("10 6", 10) == analyze("spanish-21").hand("K 6", "Q")
    assert_refused(run("hand", "TH 6H", "--up", "9", "--rules", "spanish-21"), "with no suit")


def test_one_rule_of_a_game_is_not_called_that_game():
    assert [short_name(Rules.parse(each)) for each in ("spanish", "FREE")] == [
        "6D SPANISH",
        "6D FREE",
    ]
    assert Rules.parse("1D SPANISH 24 card cut").penetration == 50


def test_a_charts_rows_are_simulated_as_the_chart():
    chart = Chart({row: analyze("spanish-21").chart.rows[row] for row in ROWS})
    own, rows = (simulate("spanish-21", 1e4, seed=1, strategy=s) for s in (chart, chart.rows))
    assert own.ev == rows.ev


def test_a_spanish_chart_under_other_rules_is_refused_for_that(tmp_path):
    (path := tmp_path / "own.csv").write_text(analyze("spanish-21").chart.to_csv())
    assert_refused(run("chart", "--strategy", path), "number of cards")


def test_spanish_decks_alone_are_told_from_the_game():
    assert "spanish-21" in run("hand", "K 6", "--up", "K", "--rules", "spanish H17").stderr
    assert not run("hand", "K 6", "--up", "K", "--rules", "Spanish 21").stderr
