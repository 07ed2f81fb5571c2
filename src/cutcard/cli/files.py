"""Writing what a command made, without harm to what is there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cutcard.engine.errors import CutcardError, listed

PICTURES = (".png", ".svg", ".pdf")


def check_output(path: Path, suffixes: tuple[str, ...]) -> Path:
    """Refuse a file that could not be written, before the work of making it."""
    path = path.expanduser()
    if path.suffix.lower() not in suffixes:
        raise CutcardError(f"The name {path} must end in {listed(suffixes)}.")
    if not path.parent.is_dir():
        raise CutcardError(f"The folder {path.parent} does not exist.")
    if path.is_dir():
        raise CutcardError(f"{path} is a folder. Give the name of a file.")
    return path


def write_output(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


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
