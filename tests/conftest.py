import gc
import os
import signal
import subprocess
import sys
from unittest.mock import patch

import pytest
from hypothesis import settings

from cutcard.analysis.analysis import off_the_top
from cutcard.kernels import builds

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
pytest.register_assert_rewrite("tests.support")
# A background job ignores Ctrl-C and hangups, and the commands that tests end would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real save."""
    folder = tmp_path / "saved games"
    monkeypatch.setenv("CUTCARD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def kept_indices(tmp_path_factory, worker_id):
    """One folder for all the workers, as a game's indices take seconds, and the site a minute."""
    own = tmp_path_factory.getbasetemp()
    os.environ["CUTCARD_TESTS_SHARE"] = str(shared := own if worker_id == "master" else own.parent)
    folder = shared / "indices"
    with patch("cutcard.analysis.index_cache._folder", return_value=folder):
        yield folder


@pytest.fixture(scope="session")
def soak(pytestconfig):
    """Chooses between a test's usual size and its size with --long."""
    return lambda usual, long: long if _is_long(pytestconfig) else usual


@pytest.fixture(scope="session")
def native_build():
    pytest.importorskip("numba")
    if not builds.native():
        subprocess.run([sys.executable, "-m", "cutcard.build_kernels"], check=True)
        builds.native.cache_clear()
    return builds.native()


@pytest.fixture(scope="module", params=["native", "portable"])
def each_build(request):
    is_native = request.param == "native"
    build = request.getfixturevalue("native_build") if is_native else builds.portable()
    off_the_top.cache_clear()
    with patch.object(builds, "current", lambda: build):
        yield build
    off_the_top.cache_clear()


def _is_long(config):
    return config.getoption("--long") or config.getoption("--whole-site")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every test, at full size")
    parser.addoption(
        "--whole-site",
        action="store_true",
        help="run every browser test that applies on the static site too, not just the quick ones",
    )


def pytest_collection_modifyitems(config, items):
    if not _is_long(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    # The slowest folders go first, so that no worker is left alone with them at the end.
    items.sort(key=lambda item: item.path.parent.name not in ("server", "page", "workbook"))
    gc.freeze()  # or every full collection would walk all that the tests import
    gc.set_threshold(20_000)  # the engine makes many small objects, and few cycles
