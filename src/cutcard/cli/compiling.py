"""Word of a first run's wait."""

import sys
from contextlib import AbstractContextManager


def telling_of_compiling(as_json: bool = False) -> AbstractContextManager[None]:
    from cutcard.analysis.compiling import on_compile

    def tell() -> None:
        if sys.stderr.isatty() or not as_json:
            print("Compiling for this machine. Later runs start at once.", file=sys.stderr)

    return on_compile(tell)
