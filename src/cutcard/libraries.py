"""Two libraries have no build for some machines. Each costs only its own feature."""

from functools import cache
from importlib import import_module

from cutcard.engine.errors import CutcardError


@cache
def is_installed(library: str) -> bool:
    """Whether the library imports. Numba can be installed and still refuse to load."""
    try:
        import_module(library)
    except ImportError:
        return False
    return True


def check_installed(library: str, feature: str) -> None:
    if not is_installed(library):
        raise CutcardError(
            f"{feature} needs the library {library}, which is not installed, as it had no build "
            f"for this machine and Python.\nTry `pip install --only-binary :all: {library}`, "
            "or Python 3.13. Everything else works without it."
        )
