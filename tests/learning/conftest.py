import pytest

from tests.session.sitting import sitting


@pytest.fixture
def table():
    with sitting() as opened:
        opened.session.state.rng.seed(1)
        yield opened
