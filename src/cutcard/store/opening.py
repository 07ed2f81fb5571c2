"""The one way into a save, for every command."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from cutcard.store import formats, leftovers
from cutcard.store.database import Database, connect
from cutcard.store.faults import explained
from cutcard.store.locks import DatabaseLock, locked
from cutcard.store.paths import PARTIAL, copies_of, with_ending
from cutcard.store.save import Save

COPY_WORDS = "The save was converted for this version of Cutcard. The old one is kept as {}."
Locker = Callable[[Path], AbstractContextManager[object]]  # takes the lock, if that is needed


@contextmanager
def open_save(
    path: Path | None,
    *,
    exclusive: bool = True,
    lock: Locker = locked,
    copy_words: str = COPY_WORDS,
) -> Iterator[Save]:
    """Made if it is new, and migrated if it is old. With no path it lives in memory.

    Without `exclusive` a game may have it too, so write only grades and drill scores.
    `copy_words` are the notice of a migration, in which {} is the copy of the old save.
    """
    database_lock = DatabaseLock()
    if path is None:
        with closing(formats.blank_save()) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            yield Save(Database(connection, None, database_lock))
        return
    with ExitStack() as held:
        with explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(database_lock.finishing_writes())
            if exclusive:
                held.enter_context(lock(path))
                with_ending(path, PARTIAL).unlink(missing_ok=True)  # of a copy that was cut short
            file_lock = nullcontext if exclusive else lock
            notices = _get_file_ready(path, file_lock)
            database = Database(held.enter_context(closing(connect(path))), path, database_lock)
            save = _read(database, path, file_lock, copy_words)
        save.notices += notices
        yield save


def _get_file_ready(path: Path, file_lock: Locker) -> list[str]:
    if path.exists():
        leftovers.check_length(path)
        if not leftovers.are_beside(path):
            return []
    with file_lock(path):
        notices = leftovers.settle(path)
        if path.exists():
            leftovers.check_length(path)
        else:
            with closing(formats.blank_save()) as blank:
                Database(blank, path, nullcontext()).copy_to(path)
    return notices


def _read(database: Database, path: Path, file_lock: Locker, copy_words: str) -> Save:
    is_old = formats.format_of(database) < formats.FORMAT_VERSION
    database.run("PRAGMA synchronous = EXTRA")
    if is_old or database.value("PRAGMA journal_mode") != "delete":
        with file_lock(path):
            save = _migrated(database, path, copy_words) if is_old else Save(database)
            # With a journal in place of a log, the one file is the whole save between writes.
            database.run("PRAGMA journal_mode = DELETE")
    else:
        save = Save(database)
    database.run("PRAGMA foreign_keys = ON")  # not before, as a step may make a table anew
    return save


def _migrated(database: Database, path: Path, copy_words: str) -> Save:
    with database.keeping_a_copy(label := f"format-{formats.format_of(database)}"):
        save = formats.migrate(database, partial(Save, database))
    copy = max(copies_of(path, label), key=lambda each: each.stat().st_mtime)
    save.notices += filter(None, [copy_words.format(copy)])
    return save
