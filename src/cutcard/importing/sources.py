"""A file's bytes, and its text."""

from os import PathLike
from pathlib import Path

from cutcard.engine.errors import CutcardError

LARGEST_FILE = 1_000_000  # bytes
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

File = str | PathLike[str]


def decoded(name: str, content: bytes) -> str:
    from chardet import detect  # which the static site fetches only for a file

    found = detect(
        content, include_encodings=ENCODINGS, max_bytes=LARGEST_FILE, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise CutcardError(f"{name} is not text. Save it as text in UTF-8.")
    return content.decode(found["encoding"], errors="replace")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CutcardError(f"Cannot read {path}: {cause}.") from error
    if len(content) > LARGEST_FILE:
        raise CutcardError(
            f"{path} is over 1 MB, which is too large for a chart, indices or a plan."
        )
    return content
