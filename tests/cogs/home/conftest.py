import pytest

from tests.cogs.home.house import House


@pytest.fixture
async def house(club):
    return await House.open(club)
