"""Slow steps are kept in build/, under the hash of all that goes into them."""

import shutil
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "src" / "cutcard"
KEPT = ROOT / "build" / "site-steps"


def digest(contents: Iterable[bytes]) -> str:
    return sha256(b"".join(sha256(each).digest() for each in contents)).hexdigest()[:12]


def kept(name: str, inputs: Iterable[Path | str], make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled, now or earlier."""
    key = digest(each.read_bytes() if isinstance(each, Path) else each.encode() for each in inputs)
    KEPT.mkdir(parents=True, exist_ok=True)
    folder = KEPT / f"{name}-{key}"
    with FileLock(KEPT / f"{name}.lock"):
        if not folder.exists():
            for old in KEPT.glob(f"{name}-*"):
                shutil.rmtree(old)
            make(unfinished := Path(mkdtemp(prefix=f"{name}-", dir=KEPT)))
            unfinished.rename(folder)
    return folder


def sources(*packages: str) -> list[Path]:
    found = (path for name in packages for path in (PACKAGE / name).rglob("*"))
    return sorted(path for path in found if path.suffix in (".py", ".sql", ".wasm"))
