"""Between writes, cutcard.db alone is the whole save, however its process ends."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from cutcard import CutcardError
from cutcard.folders import save_path
from cutcard.store.database import address_of
from cutcard.store.paths import with_ending
from tests.playing import open_game
from tests.support import COMMAND, play_out, play_some, run, saved_rounds, with_long, with_signals

KILLED_IN_A_WRITE = """
import os, signal
from tests.playing import open_game
with open_game() as game, game.save.database.transaction():
    game.save.database.run("PRAGMA cache_size = 1")  # so that the file is changed at once
    game.save.database.run("DELETE FROM seats")
    game.save.database.run("UPDATE game SET state = zeroblob(3000000)")
    os.kill(os.getpid(), signal.SIGKILL)
"""
ENDED_IN_A_WRITE = """
import signal, sys, threading, time
from tests.playing import open_game
def write():
    with game.save.database.transaction():
        game.save.secret("late")
        signal.raise_signal(signal.SIGTERM)
        time.sleep(0.3)
with open_game() as game:
    threading.Thread(target=write).start() if sys.argv[1] == "another thread" else write()
    while True:
        time.sleep(0.01)
"""


def play_two_rounds_and_end(ending):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, "play", "--rules", "simple"], **pipes) as process:
        deals = 0
        for line in process.stdout:
            deals += "N deal" in line
            if deals == 3:
                break
            if "N deal" in line or line.startswith("H hit"):
                print("n" if "N deal" in line else "s", file=process.stdin, flush=True)
        process.send_signal(ending)
        assert process.wait(60) == -ending


@pytest.mark.parametrize("ending", with_long(["SIGHUP"], "SIGTERM", "SIGKILL"))
@with_signals
def test_it_can_be_copied_or_put_back_after_any_ending(ending, tmp_path):
    play_some(1)
    backup = shutil.copy(save_path(), tmp_path / "backup.db")
    play_two_rounds_and_end(signal.Signals[ending])
    assert len(saved_rounds(shutil.copy(save_path(), tmp_path / "copy.db"))) == 3
    shutil.copy(backup, save_path())
    assert len(saved_rounds()) == 1 and save_path().read_bytes() == backup.read_bytes()


@with_signals
def test_a_kill_in_a_write_is_mended_at_the_next_opening():
    play_some()
    before = save_path().read_bytes()
    subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE])
    assert save_path().read_bytes() != before and with_ending(save_path(), "-journal").exists()
    assert "3 rounds" in run("history").stdout and not with_ending(save_path(), "-journal").exists()


@with_signals
def test_a_journal_whose_save_was_renamed_is_kept(home):
    play_some()
    subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE])
    moved = save_path().rename(home / "moved.db")
    assert "was left by an earlier run" in run("play").stderr
    [journal] = home.glob("*-journal")
    journal.rename(with_ending(moved, "-journal"))
    assert (len(saved_rounds()), len(saved_rounds(moved))) == (0, 3)


@pytest.mark.parametrize("writer", ["the main thread", "another thread"])
@with_signals
def test_a_shutdown_lets_a_write_finish(writer):
    assert (
        subprocess.run([sys.executable, "-c", ENDED_IN_A_WRITE, writer]).returncode
        == -signal.SIGTERM
    )
    assert not with_ending(save_path(), "-journal").exists()
    with closing(sqlite3.connect(save_path())) as database:
        assert database.execute("SELECT purpose FROM secrets").fetchall() == [("late",)]


@pytest.mark.parametrize("put_back", [shutil.copy, pytest.param(shutil.move, marks=with_signals)])
def test_a_backup_put_back_under_a_running_game_is_not_written_over(tmp_path, put_back):
    play_some(1)
    backup = shutil.copy(save_path(), tmp_path / "backup.db")
    with open_game() as game:
        game.deal()
        play_out(game)
        put_back(shutil.copy(backup, tmp_path / "copy.db"), save_path())
        with pytest.raises(CutcardError, match="was replaced"):
            game.deal()
    assert save_path().read_bytes() == backup.read_bytes()


@pytest.mark.parametrize("fatal", [True, False], ids=["killed", "disk full"])
@with_signals
def test_a_copy_is_whole_or_absent(fatal, home):
    play_some()
    program = f"""
import resource, signal
from tests.playing import open_game
with open_game() as game:
    signal.signal(signal.SIGXFSZ, signal.{"SIG_DFL" if fatal else "SIG_IGN"})
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    game.start_afresh()
"""
    result = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True)
    assert result.returncode == -signal.SIGXFSZ if fatal else "Nothing was changed" in result.stderr
    assert len(saved_rounds()) == 3
    play_some(0)
    assert sorted(path.name for path in home.glob("*.db*")) == ["cutcard.db"]


@pytest.mark.parametrize("folder", ["a?b#c%20d", "Zoë's", "file:x"])
def test_any_folder_name(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTCARD_HOME", f"/{tmp_path}/{folder}")
    play_some(1)
    assert len(saved_rounds(tmp_path / folder / "cutcard.db")) == 1


def test_a_windows_network_path_is_an_address_with_no_host():
    path = PureWindowsPath(r"\\nas\games\cutcard.db")
    address = urlsplit(address_of(path))
    assert (address.netloc, unquote(address.path)) == ("", str(path))
