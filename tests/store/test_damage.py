"""Damage is noticed, and put right or left alone. A bug is not taken for it."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cutcard import CutcardError
from cutcard.folders import save_path
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.export import write_csv
from cutcard.learning.report.replay import replay_steps
from cutcard.learning.report.report import read_report
from cutcard.store.faults import DamagedRoundError
from cutcard.store.opening import open_save
from tests.playing import open_game
from tests.support import DATA, assert_refused, play_out, play_some, run


def zero_the_players_index(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(bytes(4096))


def execute(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "word"),
    [
        (lambda path: path.write_text("not a database\n" * 100), "damaged"),
        (lambda path: os.truncate(path, 9000), "damaged"),
        (execute("UPDATE game SET state = replace(state, 'AS', 'KS')"), "damaged"),
        (zero_the_players_index, "damaged"),
        (execute("DELETE FROM game"), "damaged"),
        (execute("DELETE FROM players"), "damaged"),
        (execute("DROP TABLE seats"), "damaged"),
        *((lambda path, size=size: os.truncate(path, size), "damaged") for size in (0, 1, 4096)),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
        (execute("UPDATE players SET bankroll = 'x'"), "damaged"),
        (execute("UPDATE players SET bankroll = 1; UPDATE seats SET net = 7"), "damaged"),
        (execute("INSERT INTO preferences VALUES ('', '{')"), "damaged"),
        (execute("PRAGMA application_id = 7"), "damaged"),
        (execute("PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_bad_save_is_left_untouched(harm, word):
    play_some()
    harm(save_path())
    before = save_path().read_bytes()
    assert_refused(run("play", input="n\n"), word, "To start afresh")
    assert save_path().read_bytes() == before


def put_in_place(name, home):
    home.mkdir()
    shutil.copy(DATA / name, save_path())


def test_a_damaged_last_round_is_reported_and_play_goes_on(home):
    put_in_place("last-round-damaged.db", home)
    report = json.loads(run("history", "--wait", "--json").stdout)
    assert [row["expected"] is None for row in report["latest"]] == [False, False, True]
    assert_refused(run("history", "--round", 3), "Round 3 is damaged")
    played = run("play", input="n\nx\ns\n")
    assert "Bankroll: $1,925" in played.stdout and "Round 3 is damaged" in played.stderr
    assert run("history", "--round", 4).returncode == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seats SET hands = '[{'",
        "UPDATE seats SET hands = '[7]'",
        "UPDATE seats SET bet = 'x'",
        "UPDATE rounds SET seen = '9'",
        "UPDATE rounds SET rules = CAST(x'ff' AS TEXT)",
        "UPDATE rounds SET moves = '5:hit'",
        "UPDATE seats SET net = net + 1048576",
        "DELETE FROM seats",
        "DELETE FROM rounds",
    ],
)
def test_any_damage_to_past_rounds_stops_neither_play_nor_the_history(damage):
    play_some()
    execute(damage)(save_path())
    play_some(1)
    with open_save(save_path()) as save:
        while grade_next(save):
            pass
        with pytest.raises(CutcardError, match="Round 3 is damaged"):
            save.history.round(3)
        assert [seat.expected is not None for seat in save.history.seats(None)][-1]
        assert read_report(save.grades, "Player").pending == 0


def test_a_first_release_bankroll_with_a_flipped_bit_is_put_right(home):
    put_in_place("bankroll-one-bit-flipped.db", home)
    first, second = run("play"), run("play")
    assert "Bankroll: $1,925" in first.stdout and "put right from the history" in first.stderr
    assert "Bankroll: $1,925" in second.stdout and second.stderr == ""


@pytest.mark.parametrize("column", ["bankroll", "bought_in"])
@pytest.mark.parametrize("rounds", [0, 3])
def test_a_flipped_bit_in_a_players_row_is_put_right(column, rounds):
    play_some(rounds)
    with open_game() as game:
        players = game.table.players
    execute(f"UPDATE players SET {column} = {column} | 1048576")(save_path())
    with open_game() as game:
        assert game.table.players == players and "put right" in game.save.notices[0]


def test_a_damaged_result_in_the_history_does_not_change_a_first_release_bankroll(home):
    put_in_place("last-round-damaged.db", home)
    execute("UPDATE seats SET net = 77 WHERE round = 1")(save_path())
    with open_game() as game:
        assert game.table.players["Player"].bankroll == 192_500


def test_a_flipped_bit_in_the_header_or_schema_is_never_called_a_bug():
    play_some(1)
    whole, refused = save_path().read_bytes(), 0
    schema = whole.index(b"CREATE TABLE game") // 4096 * 4096
    for at in [*range(100), *range(schema + 100, schema + 4096, 13)]:
        save_path().write_bytes(whole[:at] + bytes([whole[at] ^ 0x80]) + whole[at + 1 :])
        try:
            with open_save(save_path()):
                pass
        except CutcardError:
            refused += 1
    assert refused > 50


def test_a_flipped_bit_in_a_past_round_is_never_called_a_bug_or_a_lost_save():
    with open_game() as game:
        for _ in range(4):
            game.deal(), play_out(game), grade_next(game.save)
        page = game.save.database.value("SELECT rootpage FROM sqlite_master WHERE name = 'seats'")
    whole, named = save_path().read_bytes(), 0
    for at in range(4096 * page - 160, 4096 * page - 90):
        save_path().write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        with open_save(save_path()) as save:
            try:
                read_report(save.grades, "Player").to_dict()
                write_csv(io.StringIO(), save.history.seats(None))
                replay_steps(save.history.round(1)), replay_steps(save.history.round(2))
            except DamagedRoundError:
                named += 1
    assert named


def broken(*_, **__):
    raise TypeError("a slip in the engine")


def test_a_bug_while_grading_is_raised_and_the_round_is_graded_later(monkeypatch):
    play_some(1)
    with open_save(save_path()) as save:
        with monkeypatch.context() as patch, pytest.raises(TypeError):
            patch.setattr("cutcard.engine.play._take_bets", broken)
            grade_next(save)
        assert grade_next(save) and next(save.history.seats(None)).expected is not None


def test_a_bug_while_loading_is_reported_as_a_bug():
    with open_game() as game:
        while not game.scene.in_play:
            game.deal()
    program = "import cutcard.engine.play as p, cutcard.cli.main as m; p._offer = None; m.main()"
    result = subprocess.run(
        [sys.executable, "-c", program, "history"], capture_output=True, text=True
    )
    assert result.returncode == 1 and "TypeError" in result.stderr
    assert "a bug in Cutcard" in result.stderr and "damaged" not in result.stderr
