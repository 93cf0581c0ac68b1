"""`setup` and `doctor`."""

import asyncio
import os
import pty
import re
import stat

import pytest

from tests.loopback.process import HOKM_BOT, PATIENCE, Bot
from tests.loopback.proxies import Proxy
from tests.loopback.server import TOKEN

pytestmark = pytest.mark.long

CHECKS = {
    "token",
    "network",
    "proxy",
    "certificates",
    "endpoint",
    "commands",
    "emoji",
    "database",
    "memory",
    "search",
}


def findings(done):
    assert "Traceback" not in done.stderr, done.stderr
    assert TOKEN not in done.stdout + done.stderr
    return [found.groups() for found in re.finditer(r"^(\w+) +(\w+): +(.*)", done.stdout, re.MULTILINE)]


def failures(done):
    failed = [(check, line) for mark, check, line in findings(done) if mark == "FAIL"]
    assert done.returncode == bool(failed)
    return failed


async def test_setup_hides_the_token_asks_again_and_writes_for_its_owner_alone(discord, tmp_path):
    dotenv, screen = tmp_path / ".env", ""
    dotenv.write_text("# mine\r\nDISCORD_TOKEN=\r\nHOKM_PACE=2\r\nexport discord_token=old", "utf-16")
    terminal, keyboard = pty.openpty()

    async def answer(prompt, typed=""):
        nonlocal screen
        while prompt not in screen:
            screen += (await asyncio.wait_for(asyncio.to_thread(os.read, terminal, 4096), PATIENCE)).decode()
        while not screen.endswith(": ") and typed:  # the prompt is up, so the echo is off
            screen += (await asyncio.wait_for(asyncio.to_thread(os.read, terminal, 4096), PATIENCE)).decode()
        os.write(terminal, f"{typed}\n".encode())

    async with Proxy() as dead:
        pass
    async with Proxy("http", "hunter2") as proxy:
        environment = Bot(discord, tmp_path, DISCORD_TOKEN="").environment
        with dotenv.open("a", encoding="utf-16-le") as file:
            file.write(f"\nDISCORD_PROXY={dead.url}")
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), keyboard)
        process = await asyncio.create_subprocess_exec(
            *HOKM_BOT, "setup", cwd=tmp_path, env=environment, start_new_session=True, **streams
        )
        os.close(keyboard)
        await answer("(nothing will show): ", "not.the.token")
        await answer("Type a proxy", "127.0.0.1 1080")
        await answer("a proxy looks like", proxy.url)
        await answer("Paste it again", f' "Bot {TOKEN}" ')
        await answer("oauth2/authorize?client_id=")
        assert await process.wait() == 0
    os.close(terminal)
    assert not any(secret in screen for secret in (TOKEN, "not.the.token", "hunter2"))
    assert dotenv.read_text() == f"# mine\nDISCORD_TOKEN={TOKEN}\nHOKM_PACE=2\nDISCORD_PROXY={proxy.url}\n"
    assert stat.S_IMODE(dotenv.stat().st_mode) == 0o600


async def test_setup_writes_nothing_for_a_token_that_is_refused(discord, tmp_path):
    bot = Bot(discord, tmp_path, DISCORD_TOKEN="")
    for typed in ("not.the.token\n", "", "sécret\n"):
        done = await bot.run("setup", typed=typed)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert list(tmp_path.iterdir()) == []


async def test_doctor_tries_every_screen_beside_a_running_bot(discord, bot, playing, monkeypatch):
    monkeypatch.setattr(
        "tests.loopback.limits.BUCKETS",
        dict.fromkeys(("send", "edit", "delete", "token", "thread"), (5, 0.2)),
    )
    channel, seen = discord.channel(playing.channel.guild), set()
    channel.watchers.append(seen.add)
    done = await bot.run("doctor", "--channel", f"https://discord.com/channels/1/{channel.id}")
    assert failures(done) == []
    assert {check for _, check, _ in findings(done)} >= CHECKS
    assert (
        sum(message.writes == 2 for message in seen) >= done.stdout.count("posted, edited and deleted") > 20
    )
    assert all(message.deleted for message in seen)
    assert discord.gateway.logins == 1
    await playing.play(9)

    channel.guild.picture_refusal = 400, 50035
    refused = failures(await bot.run("doctor", "--channel", str(channel.id)))
    assert [("50035" in line, check) for check, line in refused] == [(True, "channel")] * 3 + [
        (True, "picture")
    ]
    ((_, line),) = failures(await bot.run("doctor", "--channel", "1"))
    assert "Copy the link" in line


async def test_doctor_names_each_fault_with_its_cure_and_changes_nothing(discord, tmp_path):
    async def faults(**settings):
        return dict(failures(await Bot(discord, tmp_path, **settings).run("doctor")))

    assert (
        list(await faults(DISCORD_TOKEN="not.the.token")) == list(await faults(DISCORD_TOKEN="")) == ["token"]
    )
    async with Proxy(password="hunter2") as proxy:
        found = await faults(DISCORD_PROXY=proxy.url.replace("hunter2", "hunter3"))
    assert list(found) == ["proxy"]
    assert "hunter" not in found["proxy"]
    assert list(tmp_path.iterdir()) == []

    discord.api.application["interactions_endpoint_url"] = "https://elsewhere.test"
    (tmp_path / "hokm.db").write_text("my notes " * 200)
    assert list(await faults(SERVER_MEMORY="100")) == ["database", "memory", "endpoint"]


async def test_doctor_knows_what_would_stop_a_start_and_what_was_misspelt(discord, tmp_path):
    (tmp_path / "hokm.db.rescued-1").touch()
    (tmp_path / ".env").write_text("# mine\nDISCORD_PROXI=me:hunter2@host\n\nhunter3\nHOKM_PACE=2")
    done = await Bot(discord, tmp_path, HOKM_METRICS_PORT=discord.origin.rpartition(":")[2]).run("doctor")
    assert "hokm.db.rescued-1" in dict(failures(done))["database"]
    misspelt, bare, port = (line for _, check, line in findings(done) if check == "settings")
    assert re.match("Line 2 .*DISCORD_PROXY=", misspelt)
    assert ("Line 4" in bare, "HOKM_METRICS_PORT" in port, "hunter" in done.stdout) == (True, True, False)
