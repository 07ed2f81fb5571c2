import json
import os
import subprocess
import sys

import pytest

from cutcard import __version__, replay
from cutcard.analysis.analysis import analyze
from cutcard.importing.plan_options import plan_from
from tests.playing import open_game
from tests.support import COMMAND, assert_refused, play_out, run, run_process


def test_replay_prints_the_view():
    arguments = ["replay", "--cards", "9H KD 7C 7S", "--actions", "stand", "--bets", "$1,000"]
    expected = replay("classic", "9H KD 7C 7S", "stand", [1000]).to_dict()
    assert json.loads(run(*arguments, "--json").stdout) == expected
    assert "9H 7C  (16)  bet $1,000  lose -$1,000" in run(*arguments).stdout


def test_rules_lists_and_explains():
    assert "atlantic-city  8D S17" in run("rules").stdout
    said = run("rules", "five-card", "-TIESLOSE").stdout
    assert "No hand takes a sixth card" in said and "Dealer wins ties" not in said
    assert json.loads(run("rules", "h17", "--json").stdout)["words"]["H17"] == "Dealer hits soft 17"


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["rules", "H18"], "H17"),
        (["replay"], "--cards"),
        (["replay", "--cards", "K K"], "Too few"),
        (["play", "--seed", "x"], "seed"),
        (["play", "--rules", "9D"], "8D"),
        (["play", "--cards", "ZZ"], "not a card"),
        (["paly"], "play"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(arguments, word, home):
    assert_refused(run(*arguments), word)
    assert not home.exists()


def test_version_and_help():
    assert run("--version").stdout == f"cutcard {__version__}\n"
    assert "replay" in run("--help").stdout


def test_shell_completion():
    asking = {"_CUTCARD_COMPLETE": "complete_bash", "COMP_WORDS": "cutcard repl", "COMP_CWORD": "1"}
    assert run_process(env=os.environ | asking).stdout.split() == ["replay"]


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "rules"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_importing_cutcard_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import cutcard;"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(*loaded - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "cutcard\n"


def test_a_replay_says_which_seat_is_which():
    with open_game(players=["Ann", "Ann"]) as game:
        game.deal(), play_out(game)
    shown = run("history", "--round", 1).stdout
    assert "Ann at seat 1" in shown and "Ann at seat 2" in shown


def test_someone_new_can_drill():
    run("play", input="q\n")
    result = run("drill", "hard", "--player", "Zoe", input="h\n")
    assert result.returncode == 0
    with open_game() as game:
        assert game.save.scores.of("Zoe")["hard"].answers == 1


def test_a_chart_written_as_a_workbook_reads_back(tmp_path):
    book = tmp_path / "chart.xlsx"
    assert run("chart", "--rules", "2D", "--output", book).returncode == 0
    assert (
        plan_from({"strategy": str(book)}, lambda _: analyze().chart).plan.chart
        == analyze("2D").chart
    )
