"""A save of an older format, with or without the log that it left."""

import json
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from cutcard.folders import save_path
from cutcard.store.formats import FORMAT_VERSION
from cutcard.store.locks import locked
from cutcard.store.opening import open_save
from cutcard.store.paths import with_ending
from tests.support import assert_refused, run, run_process, with_signals

FIRST = Path(__file__).parents[1] / "release/save-1.db"

# Each try is a fork that is killed so many calls into SQLite or the system later than the last.
KILLED_AT_EVERY_POINT = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from cutcard.store.opening import open_save
home, tries = Path(os.environ["CUTCARD_HOME"]), Path(sys.argv[1])
for last in itertools.count(step=int(sys.argv[2])):
    path = shutil.copytree(home, tries / str(last)) / "cutcard.db"
    if not os.fork():
        calls = itertools.count()
        def count(*_):
            if next(calls) == last:
                os.kill(os.getpid(), signal.SIGKILL)
        def watch(event, arguments):
            if event in ("os.rename", "os.remove", "sqlite3.connect"):
                count()
        def trace(frame, event, function):
            if event == "c_call" and function.__name__ in ("execute", "executescript", "backup"):
                function.__self__.set_trace_callback(lambda sql: sql[:2] == "--" or count())
                count()
        sys.addaudithook(watch), sys.setprofile(trace)
        with open_save(path):
            os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(status)
"""


@pytest.fixture(autouse=True)
def first_save(home):
    home.mkdir()
    shutil.copy(FIRST, save_path())


def leave_a_log(change="INSERT INTO secrets VALUES ('in the log', 'x')"):
    """As the first release did when it was killed: its last change is in the log alone."""
    program = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA journal_mode = WAL;" + sys.argv[2])
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", program, save_path(), change], check=True)
    assert with_ending(save_path(), "-wal").stat().st_size


def look(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


SINCE_FORMAT_1 = ("plans", "planned_rounds", "index_tables", "side_bets")
SINCE_FORMAT_1 += ("changed_standards", "left_shoes", "last_answers")
SINCE_FORMAT_1 += ("reviews", "course_steps", "casino_tests", "practice")


def contents(path):
    """Every row, as far as format 1 has its columns and the table's keys."""
    assert look(path, "PRAGMA integrity_check") == [("ok",)]
    tables = [name for [name] in look(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {
        name: look(path, f"SELECT * FROM {name}") for name in tables if name not in SINCE_FORMAT_1
    }
    guests = [(*row[:2], row[2] in (1, "always")) for row in rows["guests"]]
    table = json.loads(rows["game"][0][1])
    table = {key: table[key] for key in ("version", "rules", "next_rules", "shoe")} | {
        "places": [{**place, "id": None} for place in table["places"]],
        "play": table["play"] | {"side_bets": None},
    }
    return rows | {"game": table, "guests": guests}


def test_a_migrated_schema_equals_a_fresh_one(tmp_path):
    paths = save_path(), tmp_path / "fresh.db"
    for path in paths:
        with open_save(path):
            pass
    for query in (
        "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name",
        "SELECT * FROM pragma_user_version, pragma_application_id, pragma_journal_mode",
    ):
        assert look(paths[0], query) == look(paths[1], query)


@pytest.mark.parametrize("command", ["play", "history --round 1", "drill"])
def test_every_command_migrates_with_the_log_and_keeps_a_copy(command, home):
    leave_a_log()
    assert run(*command.split()).returncode == 0
    assert sorted(path.name for path in home.glob("*.db*")) == [
        "cutcard-format-1-1.db",
        "cutcard.db",
    ]
    for path, version in ((home / "cutcard-format-1-1.db", 1), (save_path(), FORMAT_VERSION)):
        assert look(path, "PRAGMA user_version") == [(version,)]
        assert ("in the log", "x") in contents(path)["secrets"]


@with_signals
def test_a_migration_killed_at_any_point_leaves_the_old_save_or_the_new(tmp_path, home, soak):
    leave_a_log()
    whole = contents(shutil.copytree(home, tmp_path / "whole") / "cutcard.db")
    step, killing = soak(7, 1), [sys.executable, "-c", KILLED_AT_EVERY_POINT]
    subprocess.run([*killing, tmp_path / "tries", str(step)], check=True)
    versions = Counter()
    for folder in (tmp_path / "tries").iterdir():
        untouched = shutil.copytree(folder, tmp_path / "looked at" / folder.name)
        assert all(contents(path) == whole for path in untouched.glob("*.db"))
        versions.update(look(untouched / "cutcard.db", "PRAGMA user_version")[0])
        with open_save(folder / "cutcard.db") as save:
            assert "damaged" not in " ".join(save.notices)
        assert contents(folder / "cutcard.db") == whole
        assert look(folder / "cutcard.db", "PRAGMA journal_mode") == [("delete",)]
        assert [path.name for path in folder.glob("cutcard-*")] == ["cutcard-format-1-1.db"]
    assert versions.keys() == {1, FORMAT_VERSION} and versions.total() > 40 / step


def test_a_save_that_a_game_holds_is_not_migrated_under_it():
    before = save_path().read_bytes()
    with locked(save_path()):
        assert_refused(run_process("history"), "Another Cutcard game")
    assert save_path().read_bytes() == before


@pytest.mark.parametrize("damage", ["UPDATE game SET checksum = 1", "DROP TABLE game"])
def test_a_damaged_old_save_is_left_as_it_was(damage, home):
    with closing(sqlite3.connect(save_path())) as database:
        database.executescript(damage)
    before = save_path().read_bytes()
    assert_refused(run("play"), "damaged")
    assert [path.read_bytes() for path in home.glob("*.db*")] == [before]


def test_an_old_log_is_not_mixed_into_a_backup_that_was_put_back(tmp_path, home):
    leave_a_log()
    with open_save(tmp_path / "backup.db"):
        pass
    shutil.copy(tmp_path / "backup.db", save_path())
    assert "was left by an earlier run" in run("history").stderr
    assert save_path().read_bytes() == (tmp_path / "backup.db").read_bytes()
    assert len(list(home.glob("cutcard-*.db-wal"))) == 1


def test_an_old_backup_under_another_games_log_is_kept_and_the_player_told(home):
    leave_a_log("UPDATE rounds SET cards = 'AS' WHERE number = 30")
    assert "was kept as" in run("history", "--round", 1).stderr
    assert contents(save_path()) == contents(shutil.copy(FIRST, home / "backup.db"))
