"""Compiling holds Python's lock for seconds, so a table has another process fill the cache."""

import sys
from subprocess import DEVNULL, Popen


def start_compiler(call: str) -> Popen[bytes]:
    """`call` is of one of Cutcard's functions, which uses the kernels."""
    # Without -P, a file such as random.py in the player's folder would be run in place of Python's.
    command = [sys.executable, "-P", "-c", f"import cutcard; cutcard.{call}"]
    return Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
