"""A connection to the save, which one thread at a time has for one short transaction."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cutcard.store.faults import explained
from cutcard.store.paths import PARTIAL, with_ending

READING, WRITING = "BEGIN", "BEGIN IMMEDIATE"


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """With no path, the database lives in memory."""
    connection = sqlite3.connect(
        ":memory:" if path is None else f"{address_of(path)}?mode={mode}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.row_factory = sqlite3.Row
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
        turn: AbstractContextManager[object],
    ) -> None:
        """`turn` is a lock that a thread may take again while it has it."""
        self.path, self._connection, self._turn = path, connection, turn

    @contextmanager
    def transaction(self, begin: str = WRITING) -> Iterator[None]:
        """All or nothing. One inside another is part of it."""
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            with explained(self.path), self._connection:
                self._connection.executescript(begin)
                yield

    def run(self, statement: str, /, **values: object) -> list[sqlite3.Row]:
        """Every row is fetched at once, as an open cursor would keep all writers waiting."""
        with self._turn, explained(self.path):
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

    def become(self, other: "Database") -> None:
        """All or nothing."""
        with self._turn, explained(self.path):
            other._connection.backup(self._connection)

    def copy_to(self, target: Path) -> None:
        """The copy is one file, and has its name only once it is whole."""
        beside_it = self.path if self.path and self.path.parent == target.parent else target
        partial = with_ending(beside_it, PARTIAL)
        with self._turn, explained(self.path):
            partial.unlink(missing_ok=True)
            try:
                with closing(connect(partial, "rwc")) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self._connection.backup(copy)
                with closing(connect(partial)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")  # the pages may have asked for a log
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
