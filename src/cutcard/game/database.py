"""The save file: where it is, how it is opened, and what to say when that fails."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from cutcard.engine.errors import CutcardError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"CutC")
NONSENSE = ValueError, LookupError, TypeError, AttributeError  # what decoding damaged text raises

_AFRESH = "To start afresh, rename it or set CUTCARD_HOME to another folder."


def save_path() -> Path:
    home = os.environ.get("CUTCARD_HOME")
    folder = Path(home).expanduser() if home else user_data_path("cutcard", appauthor=False)
    return folder.absolute() / "cutcard.db"


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """A connection that cannot change the save, or None if nothing has been saved yet."""
    if not path.exists():
        return None
    with explained(path):
        connection = _connect(f"{path.absolute().as_uri()}?mode=ro")
        try:
            if _holds_a_game(connection, path):
                return connection
        except BaseException:
            connection.close()
            raise
        connection.close()
        return None


def open_to_write(path: Path | None) -> sqlite3.Connection:
    """A connection to the save, made if it is new. With no path, it lives in memory."""
    with explained(path):
        connection = _connect(path.absolute().as_uri() if path else "file::memory:")
        # With a write-ahead log, reading the history never holds up a move.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        )
        if not _holds_a_game(connection, path):
            connection.executescript(
                f"""BEGIN; {Path(__file__).with_name("schema.sql").read_text()}
                PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"""
            )
        return connection


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk or the database into an error that says what to do."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(path) from error
        if code == sqlite3.SQLITE_FULL:
            raise CutcardError(
                f"The disk is full, so nothing was saved or changed. Free some space for {path}."
            ) from error
        raise _unusable(path, str(error)) from error
    except OSError as error:
        raise _unusable(path, error.strerror or str(error)) from error


@contextmanager
def decoding(path: Path | None) -> Iterator[None]:
    """As `explained`, and stored values that make no sense count as damage."""
    with explained(path):
        try:
            yield
        except NONSENSE as error:
            raise damaged(path) from error


def damaged(path: Path | None) -> CutcardError:
    return CutcardError(f"The save {path} is damaged, so Cutcard stopped using it.\n{_AFRESH}")


def _unusable(path: Path | None, cause: str) -> CutcardError:
    return CutcardError(
        f"Cannot use the save {path}: {cause}. Nothing was changed.\n"
        "Check the disk's free space and the folder's permissions, or set CUTCARD_HOME."
    )


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def _holds_a_game(connection: sqlite3.Connection, path: Path | None) -> bool:
    if not connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return False
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise damaged(path)
    if version > FORMAT_VERSION:
        raise CutcardError(
            f"The save {path} is from a newer Cutcard, and was left untouched. "
            f"Upgrade to open it.\n{_AFRESH}"
        )
    return True
