"""Adds modules that the first deal does not wait for: the coach's, or those that read a file."""

import sys
from importlib import import_module
from pathlib import Path


def install(folder: str) -> None:
    sys.path.append(folder)
    # The table already has some of a package such as `encodings`, and here is the rest of it.
    for part in sorted(path for path in Path(folder).rglob("*") if path.is_dir()):
        if not (part / "__init__.pyc").exists():
            name = ".".join(part.relative_to(folder).parts)
            import_module(name).__path__.append(str(part))
