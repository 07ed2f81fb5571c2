"""Whether a journal or log came from the file beside it, or from one that a backup has replaced.

Neither names its file, and SQLite would apply it to any. So the file is tried with it and without.
"""

from enum import Enum, auto
from pathlib import Path

from cutcard.store.journal import FIRST_PAGE, Journal, read_journal
from cutcard.store.log import up_to_first_write_of
from cutcard.store.paths import JOURNAL, LOG
from cutcard.store.trial import Health, Trial, tried

_GAME_PAGE = 2  # in format 1, whose first table is the game


class Origin(Enum):
    THIS_FILE = auto()
    ANOTHER_FILE = auto()
    UNKNOWN = auto()


def origin_of_journal(path: Path, content: bytes) -> Origin:
    if (journal := read_journal(content)) is None:
        return Origin.ANOTHER_FILE
    with tried(path, {}) as alone, tried(path, {JOURNAL: content}) as undone:
        if alone.health is Health.BROKEN and undone.health > alone.health:
            return Origin.THIS_FILE
        if alone.health > undone.health or not journal.fits_header_of(path):
            return Origin.ANOTHER_FILE
        if alone.health < undone.health:
            return Origin.THIS_FILE
        if alone.health is Health.WHOLE and not alone.is_a_step_after(undone):
            return Origin.ANOTHER_FILE
        return _origin_by_pages(journal, path, alone.health)


def _origin_by_pages(journal: Journal, path: Path, health: Health) -> Origin:
    """For a file that looks as well with the journal as without it."""
    changed = journal.pages_changed_in(path) | {FIRST_PAGE}
    if changed == {FIRST_PAGE}:
        return Origin.THIS_FILE
    if (changed - {FIRST_PAGE}) & journal.unwritten:
        return Origin.ANOTHER_FILE
    if health is Health.WHOLE and changed == journal.pages.keys():
        return Origin.ANOTHER_FILE  # or the write was finished, and needs no undoing either
    return Origin.UNKNOWN


def origin_of_log(path: Path, content: bytes) -> Origin:
    start = up_to_first_write_of(_GAME_PAGE, content)
    with (
        tried(path, {}) as alone,
        tried(path, {LOG: start}) as first,
        tried(path, {LOG: content}) as last,
    ):
        if alone.health > last.health:
            return Origin.ANOTHER_FILE
        # A file that is new, or was stopped while it took in its log, says nothing by itself.
        if alone.health is Health.BROKEN or alone.table is None:
            return Origin.THIS_FILE
        if alone.table == last.table and last.has_last_round_of(alone):
            return Origin.THIS_FILE
        if _leads_to(alone, first) or _lies_between(alone, first, last):
            return Origin.THIS_FILE
        return Origin.ANOTHER_FILE if alone.health is last.health else Origin.UNKNOWN


def _leads_to(alone: Trial, first: Trial) -> bool:
    """Whether the log's first write goes on from the file."""
    before, after = alone.table, first.table
    if not (before and after and first.health >= alone.health and first.is_a_step_after(alone)):
        return False
    is_shuffled = after.version > before.version and not (after.play or after.shoe.seen)
    return after.shoe == before.shoe or after.rounds_played > before.rounds_played or is_shuffled


def _lies_between(alone: Trial, first: Trial, last: Trial) -> bool:
    """Whether the file has taken in only the start of this log."""
    if not (alone.table and first.table and last.table):
        return False
    is_in_step = first.table.version <= alone.table.version <= last.table.version
    return is_in_step and last.has_last_round_of(alone)
