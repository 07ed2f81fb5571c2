import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from cutcard import CutcardError
from cutcard.game import seating
from cutcard.game.players import Kind
from cutcard.store import transfer
from cutcard.store.guests import Welcome
from cutcard.store.opening import open_game
from cutcard.store.transfer import exported, received
from tests.support import play_out, play_some, saved_rounds

FORMAT_1 = (Path(__file__).parents[1] / "release" / "save-1.db").read_bytes()


def load(game, content):
    with received(content) as loaded:
        game.go_on_from(loaded.table, loaded.preferences, partial(game.save.become, loaded))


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
        assert game.table.version > version and game.count_system().name == "Zen"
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
            game.save.guests.admit(name, name)
        gail, gus = game.save.guests.everyone()
        game.save.guests.set_welcome(gus.device, Welcome.REMOVED)
        own = exported(game.save)
        assert not [each for each in (*secrets, gail.device) if each.encode() in own]

        load(game, changed(own, "INSERT INTO secrets VALUES ('host', 'theirs')", tmp_path))
        assert game.save.secret("host") == secrets[-1] and game.save.guests.find("Gail") == gail
        load(game, mid_hand[0])
        assert [guest.welcome for guest in game.save.guests.everyone()] == [Welcome.BARRED]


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


def test_a_trigger_in_a_loaded_file_is_left_behind(mid_hand, tmp_path):
    trigger = "CREATE TRIGGER t AFTER INSERT ON game BEGIN DELETE FROM decisions; END"
    with open_game() as game:
        load(game, changed(mid_hand[0], trigger, tmp_path))
        assert not game.save.database.run("SELECT * FROM sqlite_master WHERE type = 'trigger'")
