"""A save on its way to another device, or from one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from cutcard.engine.errors import CutcardError
from cutcard.store.database import Database, connect
from cutcard.store.faults import (
    FOREIGN_SCHEMA,
    LARGEST_SAVE,
    TOO_LARGE,
    DamagedSaveError,
    ForeignSchemaError,
    NewerSaveError,
    explained,
)
from cutcard.store.opening import open_save
from cutcard.store.paths import scratch_file
from cutcard.store.save import Save

NOT_A_SAVE = "That file is not a Cutcard save, or it is damaged. Nothing was changed."
NOT_ONLY_OURS = f"That save {FOREIGN_SCHEMA}, so it was not read. Nothing was changed."
FROM_A_NEWER = "That save is from a newer Cutcard. Upgrade this one first. Nothing was changed."


def exported(save: Save) -> bytes:
    with scratch_file() as path:
        save.database.copy_to(path)
        with closing(connect(path)) as connection:
            copy = Database(connection, path, nullcontext())
            _forget_secrets(copy)
            copy.run("VACUUM")  # or they would linger in the free pages
        return path.read_bytes()


@contextmanager
def received(content: bytes) -> Iterator[Save]:
    """Opened like any other, and then checked whole and copied into memory."""
    if len(content) > LARGEST_SAVE:
        raise CutcardError(TOO_LARGE)
    with open_save(None) as blank:
        try:
            notices = _fill(blank.database, content)
            save = Save(blank.database)
        except NewerSaveError:
            raise CutcardError(FROM_A_NEWER) from None
        except ForeignSchemaError as error:
            raise CutcardError(f"{NOT_ONLY_OURS} {error.remedy}") from None
        except (DamagedSaveError, sqlite3.Error) as error:
            raise CutcardError(NOT_A_SAVE) from error
        save.notices = notices
        yield save


def _fill(blank: Database, content: bytes) -> list[str]:
    with scratch_file() as path:
        with explained(path):
            path.write_bytes(content)
        with open_save(path, lock=nullcontext, copy_words="") as sent:
            if sent.database.value("PRAGMA integrity_check") != "ok":
                raise DamagedSaveError(path)
            blank.fill_from(sent.database)
            _forget_secrets(blank)
            return sent.notices


def _forget_secrets(database: Database) -> None:
    database.run("DELETE FROM secrets")
    database.run("DELETE FROM guests")
