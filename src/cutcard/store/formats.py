"""The save's format: making a new file, checking one, and bringing an old one up to date."""

import pkgutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import cache
from pathlib import Path
from typing import TypeVar

from cutcard.engine.errors import CutcardError
from cutcard.store.database import WRITING, Database, connect
from cutcard.store.faults import DamagedSaveError, NewerSaveError
from cutcard.store.paths import free_name

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"CutC")
# Not the history: checking it would make a long one slow to open.
_CHECKED_TABLES = ("game", "players", "buy_ins", "guests", "secrets", "preferences")

Decoded = TypeVar("Decoded")


def blank_save() -> sqlite3.Connection:
    """In memory."""
    connection = connect(None)
    connection.executescript(
        f"""{_script("schema.sql")}
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"""
    )
    return connection


def format_of(database: Database) -> int:
    try:
        database.run("SELECT count(*) FROM sqlite_master")
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:  # a garbled header or schema
        raise DamagedSaveError(database.path) from error
    version = int(database.value("PRAGMA user_version"))
    if database.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
        raise DamagedSaveError(database.path)
    if version > FORMAT_VERSION:
        raise NewerSaveError(database.path)
    return version


def check_tables(database: Database) -> None:
    checks = (database.value(f"PRAGMA integrity_check({name})") for name in _CHECKED_TABLES)
    if not _columns(database) >= _columns_needed() or any(check != "ok" for check in checks):
        raise DamagedSaveError(database.path)


def migrate(database: Database, path: Path, decode: Callable[[], Decoded]) -> Decoded:
    """Keep a copy, apply each later step, and decode. A save that fails is left as it was."""
    old = format_of(database)
    script = "".join(_script(f"migrations/{new}.sql") for new in range(old + 1, FORMAT_VERSION + 1))
    database.copy_to(copy := free_name(path, f"format-{old}"))
    try:
        with database.transaction(f"{WRITING}; {script} PRAGMA user_version = {FORMAT_VERSION};"):
            return decode()
    except (CutcardError, sqlite3.OperationalError) as error:
        copy.unlink()
        if isinstance(error, CutcardError):
            raise
        raise DamagedSaveError(path) from error  # a step found no such table or column


def _script(name: str) -> str:
    """The package may be in a zip file."""
    return (pkgutil.get_data(__name__, name) or b"").decode()


def _columns(database: Database) -> set[tuple[str, str]]:
    rows = database.run(
        "SELECT tables.name, columns.name"
        " FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
    )
    return {(table, column) for table, column in rows}


@cache
def _columns_needed() -> set[tuple[str, str]]:
    with closing(blank_save()) as connection:
        return _columns(Database(connection, None, nullcontext()))
