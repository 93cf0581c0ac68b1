"""What a log may hold."""

import logging

import pytest

from bot.cli.monitoring import set_up_logs
from bot.routing.registration import invite_link
from bot.settings import Settings

USER, SERVER, TABLE, EVENT = 80351110224678912, 1588970069981921281, 935351532923, 4417029385561


@pytest.fixture
def logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    ours = logging.getLogger("bot")
    level = ours.level

    def write(logger, *line, **more):
        set_up_logs(Settings(discord_token="a.secret.token"))
        logging.getLogger(logger).warning(*line, **more)
        return capsys.readouterr().err

    yield write
    ours.setLevel(level)


def test_an_id_is_cut_to_four_digits_whoever_logs_it(logged):
    assert f"{TABLE}:view:…8912 " in logged("bot", "Discord refused %s (50035)", f"{TABLE}:view:{USER}")
    limited = logged("discord.http", "GET %s responded with 429", f"/guilds/{SERVER}/members/{USER}")
    assert "/guilds/…1281/members/…8912 " in limited
    assert "KeyError: …8912" in logged("bot", "A press failed", exc_info=KeyError(USER))


def test_tokens_are_blanked(logged):
    line = logged("discord.http", f"a.secret.token at /webhooks/{SERVER}/aW50ZXJhY3Rpb24/messages")
    assert line.endswith("… at /webhooks/…1281/…/messages\n")


@pytest.mark.parametrize("needed", [invite_link(SERVER), f"Table {TABLE}", f"Event {EVENT}"])
def test_what_a_host_must_copy_stays_whole(logged, needed):
    assert needed in logged("bot", needed)
