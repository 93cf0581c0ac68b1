import pytest

from tests.cogs.habits.server import Server


@pytest.fixture
def server(discord, inside, monkeypatch, caplog):
    monkeypatch.setattr("bot.network.watch.BEAT", 0.05)  # each deadline waits for one
    yield Server(discord, inside, monkeypatch)
    assert [one.getMessage() for one in caplog.get_records("call") if one.levelname == "ERROR"] == []
