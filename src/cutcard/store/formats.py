"""The save's format: making a new file, checking one, and bringing an old one up to date."""

import pkgutil
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import cache
from typing import TypeVar

from cutcard.engine.errors import quoted
from cutcard.store.database import WRITING, Database, connect
from cutcard.store.faults import DamagedSaveError, ForeignSchemaError, NewerSaveError

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"CutC")
# Not the history: checking it would make a long one slow to open.
_CHECKED_TABLES = ("game", "players", "buy_ins", "guests", "secrets", "preferences")
# Only where it cannot be inside quotes, or it could hide what follows it.
_COMMENT = re.compile(r"""--[^\n'"`\]]*$""", re.MULTILINE)
# A table or index of columns alone, such as ANALYZE or a database browser may add.
_WORDS = r"""(?:(?!CHECK\b|AS\b|--)(?:\w+\b|"[\w ]*"|'[^']*'|[ ,.+-]))*+"""
_LIST = rf"{_WORDS}\({_WORDS}\)"
_PLAIN = re.compile(rf"(?i)CREATE (INDEX {_LIST}|TABLE {_WORDS}\(({_LIST})*{_WORDS}\)[\w ,]*)")

Decoded = TypeVar("Decoded")


def blank_save() -> sqlite3.Connection:
    """An empty save, in memory."""
    connection = connect(None)
    connection.executescript(
        f"""{_script("schema.sql")}
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"""
    )
    return connection


def format_of(database: Database) -> int:
    """Read no table before this has passed it."""
    try:
        database.run("SELECT count(*) FROM sqlite_master")
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:  # a garbled header or schema
        raise DamagedSaveError(database.path) from error
    version = int(database.value("PRAGMA user_version"))
    if database.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
        raise DamagedSaveError(database.path)
    if version > FORMAT_VERSION:
        raise NewerSaveError(database.path)
    _check_schema(database, version)
    return version


def check_tables(database: Database) -> None:
    checks = (database.value(f"PRAGMA integrity_check({name})") for name in _CHECKED_TABLES)
    if not _columns(database) >= _columns_needed() or any(check != "ok" for check in checks):
        raise DamagedSaveError(database.path)


def migrate(database: Database, decode: Callable[[], Decoded]) -> Decoded:
    """Apply each later step, and decode. A save that fails is left as it was."""
    script = _steps(format_of(database), FORMAT_VERSION)
    try:
        with database.transaction(f"{WRITING}; {script} PRAGMA user_version = {FORMAT_VERSION};"):
            return decode()
    except sqlite3.OperationalError as error:
        raise DamagedSaveError(database.path) from error  # a step found no such table or column


def _check_schema(database: Database, version: int) -> None:
    """A view, a trigger or an expression in a table is a program, and may never end."""
    for statement, name in _statements(database).items():
        if not (_PLAIN.fullmatch(statement) or statement in _own_statements(version)):
            raise ForeignSchemaError(database.path, name)


def _statements(database: Database) -> dict[str, str]:
    """The statements that made its schema, without comments or layout, and what each made."""
    query = "SELECT type, name, CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL"
    return {
        " ".join(_COMMENT.sub("", sql).split()): f"{kind} {quoted(name)}"
        for kind, name, sql in database.run(query)
    }


@cache
def _own_statements(version: int) -> set[str]:
    with closing(blank_save() if version == FORMAT_VERSION else connect(None)) as connection:
        if version < FORMAT_VERSION:
            connection.executescript(_steps(0, version))
        return {*_statements(Database(connection, None, nullcontext()))}


def _steps(old: int, new: int) -> str:
    return "".join(_script(f"migrations/{number}.sql") for number in range(old + 1, new + 1))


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
