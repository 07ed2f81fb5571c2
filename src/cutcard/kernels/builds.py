"""Which build of the kernels runs: the native one if it is in the cache, or else the portable one.

Both give the same results, bit for bit, so a run may change from one to the other.
"""

import atexit
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cutcard.kernels.interface import Build

if TYPE_CHECKING:
    from subprocess import Popen


_compilers: list["Popen[bytes]"] = []  # at most one, until it ends


def current() -> Build:
    if any(compiler.poll() is not None for compiler in _compilers):
        _compilers.clear()
        native.cache_clear()
    return native() or portable()


@cache
def native() -> Build | None:
    if sys.platform == "emscripten":
        return None
    from cutcard.kernels.native import load_native

    return load_native()


@cache
def portable() -> Build:
    if sys.platform == "emscripten":
        from cutcard.kernels.in_browser import BrowserBuild

        return BrowserBuild()
    from cutcard.kernels.in_wasmtime import WasmtimeBuild

    return WasmtimeBuild()


@cache
def start_compiling() -> None:
    """Has another process make the native build, if it is missing. It is ended when this exits."""
    from subprocess import DEVNULL, Popen

    if native() or not find_spec("numba"):
        return
    # Without -P, a file such as random.py in the player's folder would be run in place of Python's.
    command = [sys.executable, "-P", "-m", "cutcard.build_kernels"]
    with suppress(OSError):  # the portable build then goes on serving
        _compilers.append(compiler := Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL))
        atexit.register(compiler.wait)
        atexit.register(compiler.terminate)
