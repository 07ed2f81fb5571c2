"""What an earlier run may have left beside the save, and what must not be mixed into it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from cutcard.store.database import connect
from cutcard.store.faults import DamagedSaveError
from cutcard.store.origins import Origin, origin_of_journal, origin_of_log
from cutcard.store.paths import JOURNAL, LOG, PARTIAL, free_name, with_ending

SMALLEST_PAGE = 512  # bytes
_MODE_IN_HEADER, _USES_A_LOG = slice(18, 19), b"\x02"


def check_length(path: Path) -> None:
    """SQLite would take a file of a byte or none for a new one, and fill out a cut page."""
    size = path.stat().st_size
    if not size or (size % SMALLEST_PAGE and not with_ending(path, JOURNAL).exists()):
        raise DamagedSaveError(path)


def are_beside(path: Path) -> bool:
    return with_ending(path, LOG).exists() or _has_hot_journal(path)


def settle(path: Path) -> list[str]:
    """Move a log or journal that is another file's, before SQLite applies it or deletes it."""
    if not path.exists():
        strays = [ending for ending in (JOURNAL, LOG) if with_ending(path, ending).exists()]
        return [_set_aside(path, ending) for ending in strays]
    return _settle_log(path) + _settle_journal(path)


def _has_hot_journal(path: Path) -> bool:
    """Whether a journal's writer has died. Only SQLite can tell, by its locks."""
    if not with_ending(path, JOURNAL).exists():
        return False
    with closing(connect(path, "ro")) as connection:
        try:
            connection.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _settle_journal(path: Path) -> list[str]:
    if not _has_hot_journal(path):
        return []
    journal = with_ending(path, JOURNAL)
    origin = origin_of_journal(path, content := journal.read_bytes())
    # A drill has the save open without the lock, and may have undone the write meanwhile.
    if origin is Origin.THIS_FILE or not _has_hot_journal(path) or journal.read_bytes() != content:
        return []
    if origin is Origin.ANOTHER_FILE:
        return [_set_aside(path, JOURNAL)]
    return [f"A write that was cut short has been undone. {_keep_as_found(path)}"]


def _settle_log(path: Path) -> list[str]:
    log = with_ending(path, LOG)
    if not log.exists():
        return []
    if not _uses_a_log(path):
        return [_set_aside(path, LOG)]
    if not (content := log.read_bytes()):
        return []
    origin = origin_of_log(path, content)
    if origin is Origin.ANOTHER_FILE:
        return [_set_aside(path, LOG)]
    notice = f"The latest rounds were in {log.name}, and are now part of {path.name}."
    return [notice] if origin is Origin.THIS_FILE else [notice, _keep_as_found(path)]


def _set_aside(path: Path, ending: str) -> str:
    stray = with_ending(path, ending)
    kept = stray.rename(with_ending(free_name(path), ending))
    return f"{stray.name} was left by an earlier run and is not needed here. It was kept as {kept}."


def _keep_as_found(path: Path) -> str:
    kept = free_name(path)
    Path(shutil.copy(path, with_ending(path, PARTIAL))).replace(kept)
    return f"The file as it was found was kept as {kept}."


def _uses_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(SMALLEST_PAGE)[_MODE_IN_HEADER] == _USES_A_LOG
