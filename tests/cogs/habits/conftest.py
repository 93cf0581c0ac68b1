from functools import partial

import pytest

from bot.hosting.services import Services
from tests.cogs.habits.server import Server


@pytest.fixture
def server(discord, inside, monkeypatch, caplog):
    monkeypatch.setattr("bot.client.Services", partial(Services, heartbeat=600))  # each beat is a commit
    yield Server(discord, inside, monkeypatch)
    assert [one.getMessage() for one in caplog.get_records("call") if one.levelname == "ERROR"] == []
