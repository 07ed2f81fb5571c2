"""The one writer of a save. Each change is a transaction, so a kill loses nothing shown."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, astuple, replace
from datetime import datetime
from itertools import count
from pathlib import Path
from secrets import token_urlsafe
from threading import RLock

from filelock import FileLock, Timeout

from cutcard.engine.errors import CutcardError
from cutcard.game import codec, history
from cutcard.game.database import decoding, explained, open_to_read, open_to_write
from cutcard.game.preferences import Preferences
from cutcard.game.table import Table

_PERSONAL = {"preferences": "screen", "drill_scores": "player", "drill_items": "player"}


class Save:
    """A save held for one game. With no path it lives in memory, for practice."""

    def __init__(self, path: Path | None, *, exclusive: bool = True) -> None:
        """Without `exclusive` a game may have it too, so write only grades and drill scores."""
        self.path = path
        self.table: Table | None = None  # as last written
        self.preferences: dict[str, Preferences] = {}
        self._mutex = RLock()
        with ExitStack() as resources:
            if path:
                with explained(path):
                    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if exclusive:
                    resources.enter_context(_locked(path))
                self._load(path)  # before anything can write, so that a bad save stays as it is
            self._database = resources.enter_context(closing(open_to_write(path)))
            self._resources = resources.pop_all()

    def close(self) -> None:
        with self._mutex:
            self._resources.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._mutex, explained(self.path), self._database:
            yield self._database

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For a long read, which must not hold up a move."""
        own = open_to_read(self.path) if self.path else None
        with closing(own) if own else self.transaction() as database, explained(self.path):
            yield database

    def write(self, table: Table) -> None:
        with self.transaction() as database:
            self._write_changes(database, self.table, table)
        self.table = table

    def preferences_of(self, screen: str) -> Preferences:
        return self.preferences.get(screen, Preferences())

    def write_preferences(self, screen: str, preferences: Preferences) -> None:
        with self.transaction() as database:
            text = json.dumps(asdict(preferences))
            database.execute("REPLACE INTO preferences VALUES (?, ?)", (screen, text))
        self.preferences[screen] = preferences

    def secret(self, purpose: str, *, renew: bool = False) -> str:
        """A random secret that lasts, so that a link still works after a restart."""
        with self.transaction() as database:
            insert = f"INSERT OR {'REPLACE' if renew else 'IGNORE'} INTO secrets VALUES (?, ?)"
            database.execute(insert, (purpose, token_urlsafe(16)))
            query = "SELECT secret FROM secrets WHERE purpose = ?"
            return str(database.execute(query, (purpose,)).fetchone()[0])

    def rename(self, table: Table, old: str, new: str) -> Table:
        """Write a table in which a player has a new name, and give them their record under it."""
        with self.transaction() as database:
            database.executescript("BEGIN; PRAGMA defer_foreign_keys = ON;")
            database.execute("UPDATE players SET name = ? WHERE name = ?", (new, old))
            for name in ("buy_ins", "seats", "decisions", "drill_scores", "drill_items"):
                renaming = f"UPDATE OR REPLACE {name} SET player = ? WHERE player = ?"
                database.execute(renaming, (new, old))
            table = replace(table, last=history.last_round(database))
            self._write_changes(database, table, table)
        self.table = table
        return table

    def start_afresh(self, table: Table) -> Path | None:
        """Begin again from this table. Returns where a copy of the old save was put."""
        copy = self.path and _free_name(self.path)
        with self.transaction() as database:
            if copy:
                database.execute("VACUUM INTO ?", (str(copy),))
            # A guest's name becomes free, and whoever takes it next must not get their record.
            guests = "SELECT name FROM players WHERE kind = 'guest'"
            for name, owner in _PERSONAL.items():
                database.execute(f"DELETE FROM {name} WHERE {owner} IN ({guests})")
            for name in ("decisions", "seats", "rounds", "buy_ins", "guests", "players"):
                database.execute(f"DELETE FROM {name}")
            self._write_changes(database, None, table)
        self.table = table
        return copy

    def _load(self, path: Path) -> None:
        if (database := open_to_read(path)) is None:
            return
        with closing(database), decoding(path):
            # Not the history: checking it would make a long one slow to open.
            for name in ("game", "players", "buy_ins", "guests", "secrets", "preferences"):
                if database.execute(f"PRAGMA integrity_check({name})").fetchone()[0] != "ok":
                    raise ValueError(f"{name} is corrupt")
            players = history.read_players(database)
            if row := database.execute("SELECT state, checksum FROM game").fetchone():
                if zlib.crc32(row["state"].encode()) != row["checksum"]:
                    raise ValueError("the checksum is wrong")
                self.table = codec.read_table(row["state"], players, history.last_round(database))
            elif players:
                raise ValueError("the table is missing")
            for screen, text in database.execute("SELECT screen, preferences FROM preferences"):
                self.preferences[screen] = codec.read_preferences(text)

    def _write_changes(
        self, database: sqlite3.Connection, before: Table | None, table: Table
    ) -> None:
        for name, player in table.players.items():
            earlier = before.players.get(name) if before else None
            if player != earlier:
                database.execute(
                    "INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT (name) DO UPDATE"
                    " SET bankroll = excluded.bankroll, bought_in = excluded.bought_in",
                    astuple(player),
                )
            if bought := player.bought_in - (earlier.bought_in if earlier else 0):
                database.execute(
                    "INSERT INTO buy_ins (player, cents) VALUES (?, ?)", (name, bought)
                )
        if table.last and not (before and before.last and before.last.number == table.last.number):
            seated = (table.players[seat.bet.owner] for seat in table.last.seats)
            standards = {
                p.name: self.preferences_of(p.screen).standard
                for p in seated
                if p.screen is not None
            }
            history.add_round(database, table.last, standards)
        state = codec.write_table(table)
        database.execute("REPLACE INTO game VALUES (1, ?, ?)", (state, zlib.crc32(state.encode())))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    # The system releases this lock when its process ends, however it ends.
    lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
    with explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise CutcardError(
                f"Another Cutcard game is using the save {path}.\n"
                "Quit that game first, or set CUTCARD_HOME to another folder."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{datetime.now():%Y-%m-%d}-{n}") for n in count(1))
    return next(name for name in names if not name.exists())
