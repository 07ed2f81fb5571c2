"""What every command prints in the same way, and how it exits."""

import json
import sys
from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

from typer import Exit

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2 if sys.stdout.isatty() else None, allow_nan=False))


def print_notices(notices: list[str]) -> None:
    for notice in notices:
        print(f"cutcard: {notice}", file=sys.stderr)


def print_columns(rows: Sequence[Sequence[str]], words: int = 1) -> None:
    """The first so many columns are words, and go on the left. Figures go on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{'<>'[at >= words]}{widths[at]}}" for at, cell in enumerate(row))
        print("  ".join(cells).rstrip())


def print_paragraph(words: str) -> None:
    print(fill(words, min(get_terminal_size().columns, 100)) if sys.stdout.isatty() else words)


def exit_as_stopped_early() -> None:
    print("Stopped early: these are the results so far.", file=sys.stderr)
    raise Exit(INTERRUPTED)
