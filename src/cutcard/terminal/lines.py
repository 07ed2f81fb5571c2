"""Reading a typed line."""

import sys


def read_line(prompt: str) -> str | None:
    """The next line, tidied, or None at the end of input."""
    print(prompt, end=" " if sys.stdin.isatty() else "\n", flush=True)
    line = sys.stdin.readline()
    return " ".join(line.lstrip("\ufeff").lower().split()) if line else None
