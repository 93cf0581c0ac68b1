import gc
import os
import secrets
import shutil
from pathlib import Path

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from hypothesis import settings
from sqlalchemy import create_engine

from bot.storage.migrate import upgrade
from tests import shortcuts
from tests.cogs.club import open_club
from tests.hosting.venue import open_venue
from tests.loopback import limits
from tests.loopback.inside import Inside
from tests.loopback.server import Discord

collect_ignore = ["process"] if os.name == "nt" else []  # they send POSIX signals

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


gc.set_threshold(50_000)  # by default, a tenth of the time goes on looking for garbage


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not os.environ.get("HOKM_TEST_LONG"):
        pytest.skip("takes long: set HOKM_TEST_LONG=1")


@pytest.fixture
def postgres_url():
    """A fresh, empty PostgreSQL database."""
    server = os.environ.get("HOKM_TEST_POSTGRES")
    if not server:
        pytest.skip("needs a PostgreSQL server: set HOKM_TEST_POSTGRES")
    import psycopg  # the other tests need no driver

    name = f"hokm_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "hokm.db"
    engine = create_engine(f"sqlite:///{file}")
    with engine.begin() as connection:
        upgrade(connection)
    engine.dispose()
    return file


@pytest.fixture
def sqlite_url(tmp_path, request, monkeypatch):
    """Of no file, but where the tests are about play: migrating for each of those would take a minute in all."""
    folder = request.path.relative_to(Path(__file__).parent).parts[0]
    if folder in ("cogs", "delivery", "hosting", "routing"):
        shutil.copy(request.getfixturevalue("migrated"), tmp_path)
        shortcuts.lighten_sqlite(monkeypatch)
        if "inside" not in request.fixturenames:  # there the bot races a real server
            shortcuts.unthread_sqlite(monkeypatch)
    return f"sqlite:///{tmp_path / 'hokm.db'}"


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def any_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def venue(any_url):
    async with open_venue(any_url) as opened:
        yield opened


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


@pytest.fixture
async def club(sqlite_url, caplog):
    async with open_club(sqlite_url) as opened:
        yield opened
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def quick(sqlite_url):
    """A venue on SQLite alone."""
    async with open_venue(sqlite_url) as opened:
        yield opened
