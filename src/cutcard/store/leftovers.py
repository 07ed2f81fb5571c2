"""What an earlier run may have left beside the save, and what must not be mixed into it."""

import shutil
import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.store.database import Database, connect
from cutcard.store.faults import DamagedSaveError
from cutcard.store.paths import JOURNAL, LOG, PARTIAL, free_name, with_ending

SMALLEST_PAGE = 512  # bytes
_MODE_IN_HEADER, _USES_A_LOG = slice(18, 19), b"\x02"


def check_length(path: Path) -> None:
    """SQLite would take a file of a byte or none for a new one, and fill out a cut page."""
    size = path.stat().st_size
    if not size or (size % SMALLEST_PAGE and not with_ending(path, JOURNAL).exists()):
        raise DamagedSaveError(path)


def set_aside_strays(path: Path) -> list[str]:
    """Move a log or journal that is another file's, before SQLite applies it or deletes it."""
    if path.exists() and _uses_a_log(path):
        return []
    notices = []
    for ending in [LOG] if path.exists() else [JOURNAL, LOG]:
        if (stray := with_ending(path, ending)).exists():
            kept = stray.rename(with_ending(free_name(path), ending))
            notices.append(f"{stray.name} belongs to an earlier save, and was kept as {kept}.")
    return notices


def check_log_fits(path: Path) -> list[str]:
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
    if not with_ending(path, LOG).stat().st_size:
        return []
    notice = f"The latest rounds were in {path.name}{LOG}, and are now part of {path.name}."
    if _log_keeps_the_files_last_round(path):
        return [notice]
    # Either the game was started afresh, or this file is a backup. Both are kept.
    kept = free_name(path)
    Path(shutil.copy(path, with_ending(path, PARTIAL))).replace(kept)
    return [notice, f"That file had other rounds of its own, and was kept as {kept}."]


def _log_keeps_the_files_last_round(path: Path) -> bool:
    last = "SELECT number, played_at, cards FROM rounds ORDER BY number DESC LIMIT 1"
    same = "SELECT number, played_at, cards FROM rounds WHERE number = :number"
    with closing(connect(path, "ro&immutable=1")) as alone, closing(connect(path, "ro")) as both:
        try:
            round = alone.execute(last).fetchone()
        except sqlite3.DatabaseError:  # all of it is in the log
            return True
        return round is None or both.execute(same, dict(round)).fetchone() == round


def _uses_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(SMALLEST_PAGE)[_MODE_IN_HEADER] == _USES_A_LOG
