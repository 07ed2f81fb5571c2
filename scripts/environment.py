"""The checkout's .venv, for the scripts beside this file. Python 3.8 can run them."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
ON_WINDOWS = sys.platform == "win32"
IN_CI = bool(os.environ.get("CI"))
_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if ON_WINDOWS else venv / "bin" / name


def pip(venv: Path = VENV) -> list[str | Path]:
    return [program("python", venv), "-P", "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command: str | Path, **options: Any) -> None:
    """A command that fails ends the script."""
    if status := subprocess.call(command, **options):
        sys.exit(status)


def become(*command: str | Path) -> NoReturn:
    """The command gets the terminal, and Ctrl-C."""
    if not ON_WINDOWS:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def say(words: str) -> None:
    print(words, file=sys.stderr)


def set_up(for_tests: bool = False) -> None:
    """Make .venv and install Cutcard in it, unless that is already done."""
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = sha256(bytes(ROOT) + sources).hexdigest()
    stamps = [VENV / "installed-dev", VENV / ("installed-dev" if for_tests else "installed")]
    is_current = any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps)
    if is_current and program("python").exists():
        return
    if not _succeeds(*pip(), "--version"):
        run(*_a_python(), "-I", "-m", "venv", "--clear", VENV, stdout=sys.stderr)
    say("Setting up Cutcard in .venv. This takes a minute, once.")
    _install(".[dev]" if for_tests else ".")
    stamps[-1].write_text(wanted)


def install_node_modules(npm: str) -> None:
    installed, wanted = ROOT / "node_modules" / ".package-lock.json", ROOT / "package.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        run(npm, "install", "--no-audit", "--no-fund", "--silent", cwd=ROOT)


def _install(project: str) -> None:
    install = [*pip(), "install", "--editable", project]
    pinned = subprocess.run(
        [*install, "--only-binary", ":all:", "--constraint", "constraints.txt"],
        cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True,
    )  # fmt: skip
    if pinned.returncode and IN_CI:
        sys.exit(pinned.stderr.decode(errors="replace"))
    if pinned.returncode:  # another Python or machine may have no wheels of those versions
        say("The pinned libraries could not be installed, so trying the newest.")
        run(*install, "--prefer-binary", cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _a_python() -> list[str]:
    names = [os.environ.get("PYTHON"), sys.executable, *(f"python3.{n}" for n in range(15, 10, -1))]
    for command in (*([name] for name in names if name), ["py", "-3"]):
        if shutil.which(command[0]) and _succeeds(*command, "-I", "-c", _NEW_ENOUGH):
            return command
    sys.exit("Cutcard needs Python 3.11 or later. Install it, or set PYTHON to its path.")


def _succeeds(*command: str | Path) -> bool:
    try:
        return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False
