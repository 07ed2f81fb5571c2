"""What can be wrong with a save, and what to say of it. A bug is none of these, and passes."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cutcard.engine.errors import CutcardError

AFRESH = "To start afresh, rename it or set CUTCARD_HOME to another folder."
FOREIGN_SCHEMA = "is damaged, or has a view, trigger or the like that is not Cutcard's"
LARGEST_SAVE = 200_000_000  # bytes, to be loaded from a page: some half a million rounds
TOO_LARGE = f"A save can be at most {LARGEST_SAVE // 10**6} MB to be loaded. Nothing was changed."


class BadValueError(Exception):
    """A stored value is not one that Cutcard writes."""


class DamagedSaveError(CutcardError):
    def __init__(self, path: Path | None) -> None:
        super().__init__(f"The save {path} is damaged, so Cutcard stopped using it.\n{AFRESH}")


class ForeignSchemaError(DamagedSaveError):
    def __init__(self, path: Path | None, name: str) -> None:
        self.remedy = f"If you added the {name}, drop it, and the save will open."
        self.args = (
            f"The save {path} {FOREIGN_SCHEMA}, and was not read. {self.remedy}\n{AFRESH}",
        )


class ReplacedSaveError(CutcardError):
    def __init__(self, path: Path | None) -> None:
        super().__init__(
            f"The save {path} was replaced or moved during this game. "
            "Quit, and start again to play on."
        )


class BusySaveError(CutcardError):
    def __init__(self, path: Path | None) -> None:
        super().__init__(f"Another program is holding the save {path}. Close it, and try again.")


class NewerSaveError(CutcardError):
    def __init__(self, path: Path | None) -> None:
        super().__init__(
            f"The save {path} is from a newer Cutcard, and was left untouched. "
            f"Upgrade to open it.\n{AFRESH}"
        )


class DamagedRoundError(CutcardError):
    def __init__(self, first: int, last: int | None = None) -> None:
        which = f"Round {first}" if last in (None, first) else f"A round from {first} to {last}"
        super().__init__(f"{which} is damaged in the save. Play can go on.")


@contextmanager
def reading_rounds(first: int, last: int) -> Iterator[None]:
    """Damage to a part of the history is no reason to give up the save."""
    try:
        yield
    except (DamagedSaveError, BadValueError) as error:
        raise DamagedRoundError(first, last) from error


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk or the database into an error that says what to do."""
    try:
        yield
    except BadValueError as error:
        raise DamagedSaveError(path) from error
    except sqlite3.Error as error:
        match result_code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise DamagedSaveError(path) from error
            case sqlite3.SQLITE_FULL:
                raise CutcardError(
                    f"The disk is full, so nothing was saved or changed. "
                    f"Free some space for {path}."
                ) from error
            case _ if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
                raise ReplacedSaveError(path) from error
            case sqlite3.SQLITE_BUSY:
                raise BusySaveError(path) from error
            case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_MISUSE | sqlite3.SQLITE_CONSTRAINT:
                raise
        raise _unusable(path, str(error)) from error
    except OSError as error:
        raise _unusable(path, error.strerror or str(error)) from error


def result_code(error: sqlite3.Error) -> int:
    """SQLite's result code, less its extended part. An error of Python's own has none."""
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE)) & 0xFF


def _unusable(path: Path | None, cause: str) -> CutcardError:
    return CutcardError(
        f"Cannot use the save {path}: {cause}. Nothing was changed.\n"
        "Check the disk's free space and the folder's permissions, or set CUTCARD_HOME."
    )
