"""The names of the files beside a save."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

JOURNAL = "-journal"  # SQLite's, there only while something is being written
LOG = "-wal"  # SQLite's, which format 1 used
PARTIAL = ".partial"


def with_ending(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def free_name(path: Path, label: str = "") -> Path:
    """For a copy, such as cutcard-2026-05-01-1.db."""
    names = (path.with_stem(f"{path.stem}-{label or date.today()}-{n}") for n in count(1))
    endings = ("", JOURNAL, LOG)
    return next(
        name for name in names if not any(with_ending(name, end).exists() for end in endings)
    )


def copies_of(path: Path, label: str = "") -> list[Path]:
    """The copies of a save that have a name from `free_name`."""
    return sorted(path.parent.glob(f"{path.stem}-{label or date.today()}-*{path.suffix}"))


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, "cutcard.db")
