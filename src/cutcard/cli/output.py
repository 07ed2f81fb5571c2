"""What every command prints in the same way, and how it exits."""

import json
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from cutcard.libraries import is_installed

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2 if sys.stdout.isatty() else None, allow_nan=False))


def print_notices(notices: list[str]) -> None:
    for notice in notices:
        print(f"cutcard: {notice}", file=sys.stderr)


def compiling_notice(as_json: bool = False) -> AbstractContextManager[object]:
    """Word of a first run's wait."""
    if not is_installed("numba"):
        return nullcontext()
    from cutcard.kernels.compiling import on_compile

    def tell() -> None:
        if sys.stderr.isatty() or not as_json:
            print("Compiling for this machine. Later runs start at once.", file=sys.stderr)

    return on_compile(tell)
