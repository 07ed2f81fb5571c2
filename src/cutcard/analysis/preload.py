"""Loading Numba's kernels from its cache, while the NumPy ones are in use."""

from cutcard.analysis.analysis import analyze
from cutcard.analysis.backend import using_numpy_kernels
from cutcard.kernels.compiling import runs_from_cache


def load_from_cache() -> bool:
    """Whether they are now loaded."""
    with using_numpy_kernels(False):
        return runs_from_cache(lambda: analyze().hand("T T", "T"))
