import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cutcard import CutcardError
from cutcard.folders import save_path
from cutcard.store import transfer
from cutcard.store.guests import Welcome, read_guests
from cutcard.store.transfer import exported, received
from cutcard.table import seating
from cutcard.table.players import Kind
from tests.playing import open_game
from tests.support import assert_refused, play_out, play_some, run, saved_rounds

FORMAT_1 = (Path(__file__).parents[1] / "release" / "save-1.db").read_bytes()


def load(game, content):
    with received(content) as loaded:
        game.host.load(loaded)


def changed(content, script, tmp_path):
    (path := tmp_path / "changed.db").write_bytes(content)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path.read_bytes()


@pytest.fixture
def mid_hand():
    with open_game(cards="K 9 7 K  8 6 8 K 3") as game:
        game.prefer(count_system="Zen")
        game.deal(), play_out(game, lambda scene: "stand"), game.deal()
        return exported(game.save), game.table


def test_a_loaded_game_goes_on_and_the_old_one_is_kept(home, mid_hand):
    content, table = mid_hand
    play_some(5)
    with open_game() as game:
        version = game.table.version
        load(game, content)
        assert (game.table.play, game.table.players) == (table.play, table.players)
        assert game.table.version > version and game.plan().counting.system.name == "Zen"
        play_out(game)
    [copy] = home.glob("cutcard-*.db")
    assert (len(saved_rounds()), len(saved_rounds(copy))) == (2, 5)


def test_format_1_is_migrated_whole(tmp_path):
    (old := tmp_path / "old.db").write_bytes(FORMAT_1)
    with open_game() as game:
        load(game, FORMAT_1)
    assert saved_rounds() == saved_rounds(old) != []


def test_no_secret_is_downloaded_or_loaded(mid_hand, tmp_path):
    with open_game(with_guests=True) as game:
        secrets = [game.save.secret("host", renew=True) for _ in range(3)]
        for name in ("Gail", "Gus"):
            game.change(seating.sit, name, Kind.GUEST)
            game.admit(name, name)
        gail, gus = game.admission.guests
        game.with_admission(game.admission.remove(gus.name))
        own = exported(game.save)
        assert not [each for each in (*secrets, gail.device) if each.encode() in own]

        load(game, changed(own, "INSERT INTO secrets VALUES ('host', 'theirs')", tmp_path))
        assert game.save.secret("host") == secrets[-1] and game.admission.guest_with("Gail") == gail
        load(game, mid_hand[0])
        assert [guest.welcome for guest in read_guests(game.save.database)] == [Welcome.BARRED]


BAD = {
    "empty": (lambda good, edit: b"", "not a Cutcard save"),
    "text": (lambda good, edit: b"hand,2,3\n" * 512, "not a Cutcard save"),
    "cut short": (lambda good, edit: good[:-4096], "not a Cutcard save"),
    "another program's": (lambda good, edit: edit("PRAGMA application_id = 7"), "not a Cutcard"),
    "a table short": (lambda good, edit: edit("DROP TABLE decisions"), "damaged"),
    "a changed game": (lambda good, edit: edit("UPDATE game SET checksum = 1"), "damaged"),
    "an orphan": (lambda good, edit: edit("UPDATE seats SET round = 9"), "damaged"),
    "newer": (lambda good, edit: edit("PRAGMA user_version = 99"), "newer Cutcard"),
    "too large": (lambda good, edit: good * 20, "at most"),
}


@pytest.mark.parametrize(("spoil", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_changes_nothing(home, mid_hand, tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(transfer, "LARGEST_SAVE", 10 * len(good := mid_hand[0]))
    bad = spoil(good, lambda script: changed(good, script, tmp_path))
    play_some()
    with open_game() as game:
        before = game.table, {path: path.read_bytes() for path in home.glob("*.db")}
        with pytest.raises(CutcardError, match=cause):
            load(game, bad)
        assert (game.table, {path: path.read_bytes() for path in home.glob("*.db")}) == before


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
NOT_OURS = {
    "a view": f"CREATE VIEW v AS {ENDLESS}",
    "a view for a table": f"DROP TABLE secrets; CREATE VIEW secrets (purpose) AS {ENDLESS}",
    "a trigger": "CREATE TRIGGER t AFTER INSERT ON game BEGIN DELETE FROM decisions; END",
    "a virtual table": "CREATE VIRTUAL TABLE t USING fts5(words)",
    "a computed column": "ALTER TABLE rounds ADD COLUMN big AS (zeroblob(1000))",
    "a check": "CREATE TABLE t (a CHECK (length(zeroblob(a))))",
    "a computed index": "CREATE INDEX i ON rounds (hex(cards))",
    "a false comment": 'CREATE TABLE "--" (a CHECK (a))\n',
}


@pytest.mark.parametrize("script", NOT_OURS.values(), ids=NOT_OURS)
@pytest.mark.parametrize("format", ["first", "present"])
def test_a_save_with_a_program_in_it_is_refused_unread(script, format, home, mid_hand, tmp_path):
    bad = changed(FORMAT_1 if format == "first" else mid_hand[0], script, tmp_path)
    with open_game() as game, pytest.raises(CutcardError, match="view, trigger"):
        load(game, bad)
    save_path().write_bytes(bad)
    for command in ("play", "history", "drill"):
        assert_refused(run(command), "view, trigger")
    assert [path.read_bytes() for path in home.glob("*.db*")] == [bad]


def test_what_to_drop_is_named(home, mid_hand, tmp_path):
    home.mkdir(exist_ok=True)
    save_path().write_bytes(changed(mid_hand[0], "CREATE VIEW my_wins AS SELECT 1", tmp_path))
    assert_refused(run("history"), "If you added the view 'my_wins', drop it")


def test_plain_tables_that_a_database_browser_added_do_no_harm(mid_hand, tmp_path):
    added = """ANALYZE; CREATE INDEX by_player ON seats (player);
        CREATE TABLE notes ("id" INTEGER, words VARCHAR(20) DEFAULT 'it''s (so)', n DEFAULT -1.5,
            PRIMARY KEY("id" AUTOINCREMENT))"""
    with open_game() as game:
        load(game, changed(mid_hand[0], added, tmp_path))
        assert game.table.play == mid_hand[1].play


CHANGES = {
    "load": lambda game: load(game, FORMAT_1),
    "start afresh": lambda game: game.start_afresh(),
    "download": lambda game: exported(game.save),
}


@pytest.mark.parametrize(
    ("change", "hold"),
    [
        *((change, "BEGIN EXCLUSIVE") for change in CHANGES),
        *((change, "BEGIN; SELECT * FROM game") for change in ("load", "start afresh")),
    ],
)
def test_a_save_that_another_program_holds_is_not_waited_for(change, hold, home, monkeypatch):
    monkeypatch.setattr("cutcard.store.database.LONGEST_WAIT", 0, raising=False)
    play_some()
    with open_game() as game:
        with closing(sqlite3.connect(save_path())) as other:
            other.executescript(hold)
            with pytest.raises(CutcardError, match="Another program is holding"):
                CHANGES[change](game)
        game.deal(), play_out(game)
    assert len(saved_rounds()) == 4 and [*home.glob("*.db*")] == [save_path()]
