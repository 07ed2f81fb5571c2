"""A scratch copy of a save, to see what it holds with or without a journal or log."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from enum import IntEnum, auto
from functools import partial
from pathlib import Path

from cutcard.store import formats
from cutcard.store.database import Database, connect
from cutcard.store.faults import DamagedSaveError, NewerSaveError
from cutcard.store.paths import scratch_file, with_ending
from cutcard.store.save import Save
from cutcard.table.table import Table

# Each finds rows that disagree with another table, as they do in a mix of two saves.
_DISAGREEMENTS = (
    "PRAGMA foreign_key_check",
    "SELECT number FROM rounds WHERE number NOT IN (SELECT round FROM seats)",
    "SELECT name FROM players"
    " WHERE bankroll - bought_in != (SELECT total(net) FROM seats WHERE player = name)"
    " OR bought_in != (SELECT total(cents) FROM buy_ins WHERE player = name)",
)


class Health(IntEnum):
    BROKEN = auto()  # as a file
    FLAWED = auto()  # in what it says
    WHOLE = auto()


class Trial:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.health = Health.BROKEN
        self.table: Table | None = None
        try:
            self._examine()
        except NewerSaveError:
            self.health = Health.FLAWED
        except (DamagedSaveError, sqlite3.Error):
            pass

    def has_last_round_of(self, other: "Trial") -> bool:
        last = other._database.run("SELECT number, cards FROM rounds ORDER BY number DESC LIMIT 1")
        same = "SELECT 1 FROM rounds WHERE number = :number AND cards = :cards"
        return all(self._database.run(same, **round) for round in last)

    def is_a_step_after(self, other: "Trial") -> bool:
        """Whether it is the same game, and at most one deal or move further on."""
        before, after = other.table, self.table
        if before is None or after is None:
            return before is None and not (after and after.rounds_played)
        most_steps = 1 if after.rules == before.rules else 2  # new rules start as a round ends
        is_started_afresh = not after.rounds_played and after.version > before.version
        return 0 <= after.version - before.version <= most_steps and (
            is_started_afresh or self.has_last_round_of(other)
        )

    def _examine(self) -> None:
        database = self._database
        is_old = formats.format_of(database) < formats.FORMAT_VERSION
        if database.value("PRAGMA integrity_check") != "ok":
            return
        self.health = Health.FLAWED
        as_found = self._players_checksum()
        save = formats.migrate(database, partial(Save, database)) if is_old else Save(database)
        self.table = save.table
        was_mended = save.notices or as_found not in (None, self._players_checksum())
        if not (was_mended or any(map(database.run, _DISAGREEMENTS))):
            self.health = Health.WHOLE

    def _players_checksum(self) -> object:
        """Format 1 has none."""
        rows = self._database.run("SELECT * FROM game")
        return dict(rows[0]).get("players_checksum") if rows else None


@contextmanager
def tried(path: Path, beside_it: Mapping[str, bytes]) -> Iterator[Trial]:
    """`beside_it` has the content of any journal or log, by the ending of its name."""
    with scratch_file() as copy:
        shutil.copyfile(path, copy)
        for ending, content in beside_it.items():
            with_ending(copy, ending).write_bytes(content)
        with closing(connect(copy)) as connection:
            yield Trial(Database(connection, copy, nullcontext()))
