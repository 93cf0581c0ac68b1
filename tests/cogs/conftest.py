import pytest

from tests.cogs.club import open_club


@pytest.fixture(autouse=True)
def nothing_is_logged_as_an_error(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def club(sqlite_url):
    async with open_club(sqlite_url) as opened:
        yield opened
