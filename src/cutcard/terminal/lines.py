"""Saying a line, and reading a typed one."""

import shutil
import sys
from textwrap import fill


def say(words: object, end: str = "\n") -> None:
    """A terminal would break a long line in the middle of a word. A pipe gets it whole."""
    lines = str(words).split("\n")
    if sys.stdout.isatty():
        lines = [fill(line, max(shutil.get_terminal_size().columns - 1, 20)) for line in lines]
    print(*lines, sep="\n", end=end, flush=True)


def read_line(prompt: str) -> str | None:
    """The next line, tidied, or None at the end of input."""
    say(prompt, end=" " if sys.stdin.isatty() else "\n")
    line = sys.stdin.readline()
    return " ".join(line.lstrip("\ufeff").lower().split()) if line else None
