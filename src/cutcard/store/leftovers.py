"""What an earlier run may have left beside the save, and what must not be mixed into it."""

from contextlib import closing, nullcontext
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.store.database import Database, connect
from cutcard.store.faults import DamagedSaveError
from cutcard.store.paths import JOURNAL, LOG, free_name, with_ending

SMALLEST_PAGE = 512  # bytes
_MODE_IN_HEADER, _USES_A_LOG = slice(18, 19), b"\x02"


def check_length(path: Path) -> None:
    """SQLite would take a file of a byte or none for a new one, and fill out a cut page."""
    size = path.stat().st_size
    if not size or (size % SMALLEST_PAGE and not with_ending(path, JOURNAL).exists()):
        raise DamagedSaveError(path)


def set_aside_strays(path: Path) -> list[str]:
    """Move a log or journal that is another file's, before SQLite applies it or deletes it."""
    strays = [JOURNAL, LOG] if not path.exists() else [] if _uses_a_log(path) else [LOG]
    notices = []
    for ending in strays:
        if (stray := with_ending(path, ending)).exists():
            kept = stray.rename(with_ending(free_name(path), ending))
            notices.append(f"{stray.name} belongs to an earlier save, and was kept as {kept}.")
    return notices


def check_log_fits(path: Path) -> None:
    """A log is part of a format 1 save, unless another such save was copied over its own."""
    # Read only, as closing any other connection would write the log into the file.
    with closing(connect(path, "ro")) as connection:
        try:
            fits = Database(connection, path, nullcontext()).value("PRAGMA integrity_check") == "ok"
        except DamagedSaveError:
            fits = False
    if not fits:
        raise CutcardError(
            f"The save {path} is damaged when read with the {path.name}{LOG} beside it.\n"
            "If you put this save back from a backup, delete that other file."
        )


def _uses_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(SMALLEST_PAGE)[_MODE_IN_HEADER] == _USES_A_LOG
