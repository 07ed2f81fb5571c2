"""The history can be read where nothing can be written."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cutcard import CutcardError
from cutcard.folders import save_path
from tests.support import COMMAND, assert_refused, play_some, run

RELEASE = Path(__file__).parents[1] / "release"
DIES = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript(sys.argv[2])
os._exit(0)
"""
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no read-only folders")


def run_read_only(*arguments):
    home = save_path().parent
    before = save_path().read_bytes(), sorted(home.iterdir())
    # Root may write anywhere, unless it gives that up.
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    home.chmod(0o500)
    try:
        command = [*as_anyone, *COMMAND, "history", *arguments]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
    finally:
        home.chmod(0o700)
    assert (save_path().read_bytes(), sorted(home.iterdir())) == before
    return result


def die_after(script):
    subprocess.run([sys.executable, "-c", DIES, save_path(), script], check=True)


@pytest.mark.parametrize("options", ["", "--csv", "--json"])
def test_pending_rounds_are_valued_and_reported(options):
    play_some(2)
    result = run_read_only("--wait", *options.split())
    assert (result.returncode, result.stdout) == (
        0,
        run("history", "--wait", *options.split()).stdout,
    )


@pytest.mark.parametrize(
    "last_write",
    [
        "",
        "UPDATE rounds SET played_at = '2001-02-03T12:00:00+00:00'",
        "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN;"
        " UPDATE game SET state = zeroblob(300000)",
    ],
    ids=["alone", "with a log", "with a journal"],
)
def test_an_older_format_is_read(last_write, home):
    home.mkdir()
    shutil.copy(RELEASE / "save-1.db", save_path())
    die_after(last_write)
    result = run_read_only("--round", "1")
    assert (result.returncode, result.stdout) == (0, run("history", "--round", 1).stdout)


def test_damage_is_told_of_by_the_saves_own_name():
    play_some(1)
    die_after("UPDATE game SET checksum = 1")
    assert_refused(run_read_only(), f"{save_path()} is damaged")


def test_grades_that_cannot_be_kept_do_not_stop_the_report(monkeypatch):
    def refuse(*_):
        raise CutcardError("The disk is full.")

    play_some(2)
    monkeypatch.setattr("cutcard.store.grades.Grades.write", refuse)
    result = run("history", "--json")
    assert len(json.loads(result.stdout)["latest"]) == 2 and "disk is full" in result.stderr
