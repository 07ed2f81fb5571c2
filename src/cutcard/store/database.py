"""A connection to the save, which one thread at a time has for one short transaction."""

import filecmp
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cutcard.engine.errors import CutcardError
from cutcard.store.faults import BusySaveError, explained
from cutcard.store.paths import PARTIAL, copies_of, free_name, with_ending

READING, WRITING = "BEGIN", "BEGIN IMMEDIATE"
LONGEST_WAIT = 5  # seconds, for another program to let go of the save


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """With no path, the database lives in memory."""
    connection = sqlite3.connect(
        ":memory:" if path is None else f"{address_of(path)}?mode={mode}",
        uri=True,
        timeout=LONGEST_WAIT,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.row_factory = sqlite3.Row
    connection.create_function("crc32", 1, lambda text: zlib.crc32(str(text).encode()))
    # Damaged text is then nonsense in its own row, and no failure of the whole query.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def address_of(path: os.PathLike[str]) -> str:
    """The separators are quoted too, or SQLite would take a network path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class Database:
    def __init__(
        self,
        connection: sqlite3.Connection,
        path: Path | None,
        lock: AbstractContextManager[object],
    ) -> None:
        """`lock` is a lock that a thread may take again while it has it."""
        self.path, self._connection, self._lock = path, connection, lock

    @contextmanager
    def transaction(self, begin: str = WRITING) -> Iterator[None]:
        """All or nothing. One inside another is part of it."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            with explained(self.path), self._connection:
                self._connection.executescript(begin)
                yield

    def run(self, statement: str, /, **values: object) -> list[sqlite3.Row]:
        """Every row is fetched at once, as an open cursor would keep all writers waiting."""
        with self._lock, explained(self.path):
            return self._connection.execute(statement, values).fetchall()

    def value(self, query: str, /, **values: object) -> Any:
        rows = self.run(query, **values)
        return rows[0][0] if rows else None

    def insert(self, table: str, /, *, verb: str = "INSERT", **values: object) -> None:
        self.run(
            f"{verb} INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", **values
        )

    def fill_from(self, other: "Database") -> None:
        """Give each of these empty tables the rows of its namesake, and take nothing else."""
        with self.transaction():
            for (table,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
                columns = [row["name"] for row in self.run(f"PRAGMA table_info({table})")]
                self._connection.executemany(
                    f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})",
                    other._connection.execute(f"SELECT {', '.join(columns)} FROM {table}"),
                )

    def is_free(self) -> bool:
        """Whether no other connection is reading or writing. It does not wait to find out."""
        with self._lock:
            self.run("PRAGMA busy_timeout = 0")
            try:
                with self.transaction("BEGIN EXCLUSIVE"):
                    return True
            except BusySaveError:
                return False
            finally:
                self.run(f"PRAGMA busy_timeout = {LONGEST_WAIT * 1000}")

    def become(self, other: "Database") -> None:
        """All or nothing."""
        with self._lock, explained(self.path):
            other._connection.backup(self._connection, progress=self._give_up_if_busy)

    def copy_to(self, target: Path) -> None:
        """The copy is one file, and has its name only once it is whole."""
        with self._partial_copy(target) as partial:
            partial.replace(target)

    @contextmanager
    def keeping_a_copy(self, label: str = "") -> Iterator[None]:
        """Keeps a copy beside the save before a change replaces it, unless that is refused."""
        made = self.path and self._copy_once(self.path, label)
        try:
            yield
        except CutcardError:
            if made:
                made.unlink()
            raise

    def _copy_once(self, path: Path, label: str) -> Path | None:
        """None if a run that was killed before its change has left the very same copy."""
        with self._partial_copy(path) as partial:
            if any(filecmp.cmp(partial, copy, shallow=False) for copy in copies_of(path, label)):
                return None
            return partial.replace(free_name(path, label))

    @contextmanager
    def _partial_copy(self, target: Path) -> Iterator[Path]:
        partial = with_ending(target, PARTIAL)
        with self._lock, explained(self.path):
            partial.unlink(missing_ok=True)
            try:
                with closing(connect(partial, "rwc")) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self._connection.backup(copy, progress=self._give_up_if_busy)
                with closing(connect(partial)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")  # the pages may have asked for a log
                yield partial
            finally:
                partial.unlink(missing_ok=True)

    def _give_up_if_busy(self, status: int, *_: int) -> None:
        """Python's backup would try again for ever."""
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise BusySaveError(self.path)
