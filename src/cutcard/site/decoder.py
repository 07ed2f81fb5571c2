"""Adds what turns a file's bytes into text. The first deal does not wait for it."""

import sys
from importlib import import_module, invalidate_caches
from pathlib import Path


def install(folder: str) -> None:
    """The folder has chardet, and the parts of the standard library that only it needs."""
    sys.path.append(folder)
    invalidate_caches()
    # The table already has some of a package such as `encodings`, and here is the rest of it.
    for part in sorted(path for path in Path(folder).rglob("*") if path.is_dir()):
        if not (part / "__init__.pyc").exists():
            name = ".".join(part.relative_to(folder).parts)
            import_module(name).__path__.append(str(part))
