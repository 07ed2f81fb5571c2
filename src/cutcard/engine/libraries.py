"""Two libraries have no build for some machines. Each costs only its own feature."""

from importlib.util import find_spec

from cutcard.engine.errors import CutcardError


def is_installed(library: str) -> bool:
    return find_spec(library) is not None


def check_installed(library: str, feature: str) -> None:
    if not is_installed(library):
        raise CutcardError(
            f"{feature} needs the library {library}, which is not installed, as it had no build "
            f"for this machine and Python.\nTry `pip install --only-binary :all: {library}`, "
            "or Python 3.13. Everything else works without it."
        )
