import pytest

from cutcard.analysis.analysis import off_the_top
from cutcard.analysis.loops import using_plain_loops


@pytest.fixture(scope="module", params=["Numba", "NumPy"])
def each_set_of_kernels(request):
    off_the_top.cache_clear()
    if request.param == "Numba":
        pytest.importorskip("numba")
        yield
    else:
        with using_plain_loops():
            yield
    off_the_top.cache_clear()
