import signal

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
pytest.register_assert_rewrite("tests.support")
# A background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real save."""
    folder = tmp_path / "saved games"
    monkeypatch.setenv("CUTCARD_HOME", str(folder))
    return folder


def pytest_collection_modifyitems(items):
    """The slowest folders go first, so that no worker is left alone with them at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("web", "workbook"))
