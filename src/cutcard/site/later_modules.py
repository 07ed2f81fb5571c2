"""Adds modules that the first deal does not wait for: the coach's, or those that read a file."""

import sys
from importlib import import_module
from pathlib import Path

OWN_PACKAGES = ("cutcard", "encodings")  # of which the table has a part


def install(folder: str) -> None:
    sys.path.append(folder)
    for top in (Path(folder, name) for name in OWN_PACKAGES):
        for part in sorted(path for path in (top, *top.rglob("*")) if path.is_dir()):
            import_module(".".join(part.relative_to(folder).parts)).__path__.append(str(part))
