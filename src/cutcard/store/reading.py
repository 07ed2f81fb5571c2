"""Opening a save to report on it, even where nothing can be written."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from cutcard.store.database import READING, connect
from cutcard.store.faults import DamagedSaveError, NewerSaveError, explained
from cutcard.store.opening import open_save
from cutcard.store.paths import JOURNAL, LOG, scratch_file, with_ending
from cutcard.store.save import Save


def open_to_read(path: Path) -> AbstractContextManager[Save]:
    """Reading may mean mending, migrating and grading, so a read-only save is read from a copy."""
    if not path.exists():
        return open_save(None)
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return open_save(path, exclusive=False)
    return _open_copy(path)


@contextmanager
def _open_copy(path: Path) -> Iterator[Save]:
    with scratch_file() as copy, ExitStack() as held:
        with explained(path), _keeping_writers_out(path):
            for ending in (JOURNAL, LOG, ""):
                if with_ending(path, ending).exists():
                    shutil.copyfile(with_ending(path, ending), with_ending(copy, ending))
        try:
            save = held.enter_context(open_save(copy, lock=nullcontext))
        except (DamagedSaveError, NewerSaveError) as error:
            raise type(error)(path) from error
        save.notices.clear()  # they tell of changes, and the save itself has had none
        yield save


@contextmanager
def _keeping_writers_out(path: Path) -> Iterator[None]:
    """Its owner may be playing. A save that cannot be read as it lies has no writer."""
    with closing(connect(path, "ro")) as connection:
        try:
            connection.executescript(f"{READING}; PRAGMA schema_version;")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
        yield
