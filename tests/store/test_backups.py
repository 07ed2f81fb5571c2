"""A journal or log is used on the file that it came from, and never on a backup in its place."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from cutcard import Rules
from cutcard.engine.shoe import shuffle
from cutcard.folders import save_path
from cutcard.session.admission import Admission
from cutcard.session.game import Game
from cutcard.store.opening import open_save
from cutcard.store.paths import with_ending
from cutcard.table import seating
from cutcard.table.table import Table
from tests.playing import GameInPlace, HostOnTheSpot
from tests.support import run, saved_rounds

FIRST = Path(__file__).parents[1] / "release/save-1.db"
PAGE = 4096

SPILLS = {
    "in place": "UPDATE rounds SET played_at = replace(played_at, '2', '1')",
    "results": "UPDATE seats SET net = net + 1",
    "emptying": "DELETE FROM seats; DELETE FROM rounds",
    "growing": "UPDATE game SET state = zeroblob(300000)",
}
KILLED = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA cache_size = 1; BEGIN;" + sys.argv[2])
os._exit(0)
"""


def play_to(path, rounds, seed):
    """The same seed gives the same game. Gives the file as it was after each write."""
    rng, states = Random(seed), []
    with open_save(path) as save:
        save.database.run("PRAGMA synchronous = OFF")
        table = seating.arrange(Table(Rules(), shuffle(Rules(), rng)), ["Ann"], None)
        game = GameInPlace(HostOnTheSpot(save, Game(table, {}, Admission(()), {}, rng)))
        game.with_table(table)
        while game.table.rounds_played < rounds:
            legal = game.scene.legal
            game.act(
                "decline" if "decline" in legal else "stand"
            ) if game.scene.in_play else game.deal()
            states.append(path.read_bytes())
    return states


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    return [play_to(folder / f"{seed}.db", 70, seed) for seed in (1, 2)]


@pytest.fixture(autouse=True)
def folder(home):
    home.mkdir()


def pages_of(content):
    return [content[start : start + PAGE] for start in range(0, len(content), PAGE)]


def journal_of_a_commit(before, after, tmp_path):
    """SQLite's own, kept by a second name from being deleted as the commit ends."""
    path, journal = tmp_path / "writing.db", tmp_path / "kept"
    path.write_bytes(before), (tmp_path / "after.db").write_bytes(after)
    journal.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute("ATTACH ? AS later", [f"{tmp_path / 'after.db'}"])
        for table in ("game", "players", "rounds", "seats"):
            database.execute(
                f"REPLACE INTO {table} SELECT * FROM later.{table} EXCEPT SELECT * FROM {table}"
            )
        journal.hardlink_to(with_ending(path, "-journal"))
        database.commit()
    return journal.read_bytes(), path.read_bytes()


def opened(content, ending, leftover):
    """The file's content after opening, and the names of whatever else is then beside it."""
    for path in save_path().parent.iterdir():
        path.unlink()
    save_path().write_bytes(content), with_ending(save_path(), ending).write_bytes(leftover)
    with open_save(save_path(), exclusive=False):
        pass
    others = [path for path in save_path().parent.glob("*.db*") if path != save_path()]
    return save_path().read_bytes(), others


def assert_opens_whole(backup, ending, leftover, tmp_path):
    (alone := tmp_path / "alone.db").write_bytes(backup)
    _, others = opened(backup, ending, leftover)
    assert [path.read_bytes() for path in others if path.name.endswith(ending)] == [leftover]
    assert saved_rounds() == saved_rounds(alone) and save_path().read_bytes() == alone.read_bytes()


def backups_for(write, games):
    """Older, newer, another game's after about as many writes, and one of the first format."""
    own, other = games
    older = [own[n] for n in {0, write // 2, write - 2, write - 1} if 0 <= n < write]
    return [*older, own[write + 2], own[-1], *other[write : write + 2], FIRST.read_bytes()]


def test_a_commit_cut_short_at_any_page_is_undone_and_no_backup_is(games, tmp_path, soak):
    for write in range(2, 120, soak(13, 1)):
        before = games[0][write]
        journal, after = journal_of_a_commit(before, games[0][write + 1], tmp_path)
        old, new = pages_of(before), pages_of(after)
        torn = {b"".join(new[:cut] + old[cut:]) for cut in range(len(new))}
        # A power cut may lose any page, and not only the last ones.
        torn |= {b"".join(new[:n] + old[n : n + 1] + new[n + 1 :]) for n in range(1, len(old))}
        for content in torn - {after}:
            assert opened(content, "-journal", journal)[0] == before
        assert opened(after, "-journal", journal)[0] in (before, after)
        for backup in backups_for(write, games):
            assert_opens_whole(backup, "-journal", journal, tmp_path)


def kill_in(script, content):
    save_path().write_bytes(content)
    subprocess.run([sys.executable, "-c", KILLED, save_path(), script], check=True)
    assert save_path().read_bytes() != content
    return with_ending(save_path(), "-journal").read_bytes(), save_path().read_bytes()


@pytest.mark.parametrize("script", SPILLS.values(), ids=SPILLS)
def test_a_write_killed_before_its_commit_is_undone_and_no_backup_is(script, games, tmp_path):
    write = len(games[0]) - 20
    journal, torn = kill_in(script, games[0][write])
    assert opened(torn, "-journal", journal)[0] == games[0][write]
    for backup in [*backups_for(write, games), *games[1][write - 8 : write + 8]]:
        (alone := tmp_path / "alone.db").write_bytes(backup)
        opened(backup, "-journal", journal)
        assert saved_rounds() == saved_rounds(alone)
        assert save_path().read_bytes() == alone.read_bytes()


@pytest.mark.parametrize("command", ["play", "history --round 1", "drill"])
def test_every_command_opens_the_backup_and_says_where_the_journal_went(command, games, home):
    kill_in(SPILLS["growing"], games[0][-1])
    save_path().write_bytes(games[0][20])
    result, [kept] = run(*command.split()), home.glob("*-journal")
    assert result.returncode == 0 and f"was kept as {kept}" in result.stderr
    assert len(saved_rounds()) < 20


def test_a_journal_that_is_being_written_is_left_alone(games, home):
    save_path().write_bytes(games[0][5])
    with closing(sqlite3.connect(save_path())) as writer:
        writer.execute("PRAGMA synchronous = OFF")  # its header is then valid from the start
        writer.execute("INSERT INTO secrets VALUES ('late', 'x')")
        result = run("history", "--round", 1)
        assert (result.returncode, result.stderr) == (0, "")
        assert [path.name for path in home.glob("*-journal")] == ["cutcard.db-journal"]
        writer.commit()
    with open_save(save_path()) as save:
        assert save.secret("late") == "x"


def in_the_first_format(content, tmp_path):
    """A copy of the first release's save, with this one's game in place of its own."""
    path = shutil.copy(FIRST, tmp_path / "first.db")
    with closing(sqlite3.connect(path)) as database:
        for [table] in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            database.execute(f"DELETE FROM {table}")
        catch_up(database, content, tmp_path)
    return path.read_bytes()


def catch_up(database, content, tmp_path):
    (tmp_path / "later.db").write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "later.db")) as later, database:
        for table in ("game", "players", "rounds", "seats", "buy_ins"):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            query = f"SELECT {', '.join(columns)} FROM {table}"
            new = set(later.execute(query)) - set(database.execute(query))
            database.executemany(
                f"REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})", new
            )


@pytest.mark.parametrize("start", [6, 60])
def test_a_log_goes_into_its_own_file_and_into_no_backup(start, games, tmp_path):
    own, other = games
    (path := tmp_path / "logging.db").write_bytes(base := in_the_first_format(own[start], tmp_path))
    with closing(sqlite3.connect(path)) as database:
        for state in own[start + 1 : start + 12]:
            catch_up(database, state, tmp_path)
        log = with_ending(path, "-wal").read_bytes()
    old, new = pages_of(base), pages_of(path.read_bytes())
    for taken_in in {b"".join(new[:cut] + old[cut:]) for cut in range(len(new) + 1)}:
        opened(taken_in, "-wal", log)
        assert saved_rounds() == saved_rounds(path)

    for state in (own[0], own[start - 2], own[start + 20], own[-1], *other[start - 1 : start + 3]):
        assert_opens_whole(in_the_first_format(state, tmp_path), "-wal", log, tmp_path)
