"""Files that Cutcard writes for people, and which of them nobody has changed since."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.folders import cache_folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes this one's place: whole, or not at all."""
    partial = path.with_name(f".cutcard-{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise CutcardError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def write_remembered(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
    with suppress(OSError):  # the file then counts as someone's work, which is the safe side
        mark = _marker_file(content)
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()


def holds_someones_work(path: Path) -> bool:
    try:
        return (
            path.is_file()
            and path.stat().st_size > 0
            and not _marker_file(path.read_bytes()).exists()
        )
    except OSError:
        return True


def is_same_file(path: Path, other: str | None) -> bool:
    with suppress(OSError):
        return other is not None and path.samefile(Path(other).expanduser())
    return False


def _marker_file(content: bytes) -> Path:
    """An empty file named by the hash, so that two commands at once cannot spoil a list."""
    return cache_folder() / "written" / sha256(content).hexdigest()
