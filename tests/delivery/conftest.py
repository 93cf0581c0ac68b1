import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import limits
from tests.loopback.inside import Inside
from tests.loopback.server import Discord


@pytest.fixture
async def discord(monkeypatch):
    for route in limits.BUCKETS:  # minutes pass in no time here
        monkeypatch.setitem(limits.BUCKETS, route, (1000, 1.0))
    async with Discord() as discord:
        discord.deadline = 30
        yield discord
    assert not discord.front.violations


@pytest.fixture
async def inside(discord, sqlite_url, monkeypatch):
    """Not yet started."""
    monkeypatch.setattr(Route, "BASE", discord.url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    yield (inside := Inside(discord, sqlite_url))
    await inside.stop()
