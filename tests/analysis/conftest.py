import pytest

from cutcard.analysis.analysis import off_the_top
from cutcard.analysis.backend import using_numpy_kernels


@pytest.fixture(scope="module", params=["Numba", "NumPy"])
def each_set_of_kernels(request):
    off_the_top.cache_clear()
    if request.param == "Numba":
        pytest.importorskip("numba")
        yield
    else:
        with using_numpy_kernels():
            yield
    off_the_top.cache_clear()
