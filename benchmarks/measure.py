"""Timing and reporting that the benchmarks share."""

import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cutcard.kernels import builds


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def print_hardware() -> None:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = named[1] if named else platform.processor()
    print(f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}")


def report(what: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"  [{'meets' if met else 'MISSES'} {target}]" if target else ""
    print(f"{what:62} {figure}{verdict}", flush=True)


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Saves go to a folder that is thrown away."""
    with TemporaryDirectory() as folder:
        os.environ["CUTCARD_HOME"] = folder
        yield Path(folder)


@contextmanager
def portable_build() -> Iterator[None]:
    with patch("cutcard.kernels.builds.current", builds.portable):
        yield


def make_native_build() -> None:
    subprocess.run([sys.executable, "-m", "cutcard.build_kernels"], check=True)
