"""Compiling holds Python's lock for seconds, so a table has another process fill the cache."""

import sys
from collections.abc import Callable
from subprocess import DEVNULL, Popen

_compilers: dict[str, Popen[bytes]] = {}


def is_compiled(call: str, use: Callable[[], object]) -> bool:
    """Whether `use` has no compiler to wait for. If its kernels are not in the cache, another
    process makes that `call` of one of Cutcard's functions, which compiles them."""
    from cutcard.kernels.compiling import runs_from_cache

    if compiler := _compilers.get(call):
        return compiler.poll() is not None
    if runs_from_cache(use):
        return True
    # Without -P, a file such as random.py in the player's folder would be run in place of Python's.
    command = [sys.executable, "-P", "-c", f"import cutcard; cutcard.{call}"]
    _compilers[call] = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
    return False


def stop_compilers() -> None:
    while _compilers:
        _, compiler = _compilers.popitem()
        compiler.terminate()
        compiler.wait()
