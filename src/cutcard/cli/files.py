"""Writing what a command made, without harm to what is there."""

import csv
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from cutcard.engine.errors import CutcardError, listed
from cutcard.store.written import holds_someones_work, replacing, write_remembered

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TABLES, PICTURES = (".csv", ".xlsx"), (".png", ".svg", ".pdf")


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


def check_replaceable(path: Path | None, force: bool) -> None:
    if path and not force and path.suffix.lower() not in PICTURES and holds_someones_work(path):
        raise CutcardError(
            f"{path} already exists, and may hold your own work. Add --force to replace it."
        )


def write_editable(path: Path, text: str, force: bool) -> None:
    """A chart, a list of indices or a plan, which a person may go on to edit."""
    check_replaceable(path, force)  # again, as the work may have taken minutes
    write_remembered(path, _as_workbook(text) if path.suffix.lower() == ".xlsx" else text.encode())


def _as_workbook(csv_text: str) -> bytes:
    from xlsxwriter import Workbook

    with Workbook(content := BytesIO(), {"in_memory": True, "strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(csv_text.splitlines())):
            sheet.write_row(number, 0, row, None if number else book.add_format({"bold": True}))
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return content.getvalue()


def write_output(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def write_figure(path: Path, figure: "Figure") -> None:
    from cutcard.planning.plot import picture_of

    write_output(path, picture_of(figure, path.suffix.lower()[1:]))
