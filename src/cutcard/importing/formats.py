"""Which kind of file it is, and so how it is cut into cells."""

import re
from collections.abc import Iterator
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.importing.cells import CellSheet
from cutcard.importing.from_json import json_sheets
from cutcard.importing.from_text import text_sheets
from cutcard.importing.from_workbook import workbook_sheets
from cutcard.importing.sources import File, decoded, read_bytes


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
