"""Getting the compiled kernels into memory, while the plain ones are in use."""

import numpy as np

from cutcard.analysis import compiled_loops
from cutcard.analysis.compiling import runs_from_cache
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import TENS, full_shoe
from cutcard.analysis.upcard import Against
from cutcard.engine.rules import Rules


def load_from_cache() -> bool:
    """Says whether they are ready."""

    def use_them_all() -> None:
        against = Against(model_for(Rules()), full_shoe(1), TENS, np.array([TENS]), compiled_loops)
        against.split(TENS, against.best_policy.splitting(TENS))

    return runs_from_cache(use_them_all)
