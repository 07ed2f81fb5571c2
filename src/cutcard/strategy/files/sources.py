"""A file's bytes, its text, and which kind of file it is."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.strategy.files.cells import CellSheet
from cutcard.strategy.files.from_json import json_sheets
from cutcard.strategy.files.from_text import text_sheets
from cutcard.strategy.files.from_workbook import workbook_sheets

LARGEST_FILE = 1_000_000  # bytes
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

File = str | PathLike[str]


def read_sheets(file: File) -> Iterator[list[CellSheet]]:
    """Each way of cutting the file into cells, for a reader to take the first that has a table."""
    name, content = str(file), read_bytes(Path(file).expanduser())
    if content.startswith(b"PK\x03\x04"):
        yield workbook_sheets(name, content)
    elif content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CutcardError(f"{file} is an old kind of workbook. Save it as .xlsx or CSV.")
    else:
        text = decoded(name, content)
        data = text.strip().removeprefix("```json").removesuffix("```")  # as a chat gives it
        if name.lower().endswith(".json") or re.match(r'\s*(\{\s*"|\[\s*[\[{])', data):
            yield json_sheets(name, data)
        else:
            yield from text_sheets(name, text)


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
