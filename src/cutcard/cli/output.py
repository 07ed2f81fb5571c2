"""What every command prints in the same way, and how it exits."""

import json
import sys
from typing import Any

BUG, BAD_INPUT, INTERRUPTED = 1, 2, 130


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2 if sys.stdout.isatty() else None, allow_nan=False))


def print_notices(notices: list[str]) -> None:
    for notice in notices:
        print(f"cutcard: {notice}", file=sys.stderr)
