import pytest

from bot.ai import warm_up


@pytest.fixture(scope="session")
def search():
    pytest.importorskip("numba")
    assert warm_up()
