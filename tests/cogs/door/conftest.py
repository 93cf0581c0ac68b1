import pytest

from tests.released.town import Town


@pytest.fixture
async def town(discord, inside):
    await inside.start()
    await inside.idle()
    return Town(discord, inside)


@pytest.fixture
def admin(discord):
    user = discord.user("Admin")
    user.moderator = True
    return user
