"""Getting the compiled kernels into memory, while the plain ones are in use."""

import threading
from contextlib import suppress

import numpy as np

from cutcard.analysis import compiled_loops
from cutcard.analysis.compiling import on_compile
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import TENS, full_shoe
from cutcard.analysis.upcard import Against
from cutcard.engine.rules import Rules


class _NotCachedError(Exception):
    pass


def load_from_cache() -> bool:
    """Says whether they are ready."""
    this_thread = threading.current_thread()

    def refuse() -> None:
        if threading.current_thread() is this_thread:
            raise _NotCachedError

    with suppress(_NotCachedError), on_compile(refuse):
        against = Against(model_for(Rules()), full_shoe(1), TENS, np.array([TENS]), compiled_loops)
        against.split(TENS, against.best_policy)
        return True
    return False
