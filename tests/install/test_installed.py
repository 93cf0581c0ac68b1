"""The real project, installed in each way that a host would, plays a match."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from zipfile import ZipFile

import aiohttp
import pytest

from tests.demo.running import running_demo
from tests.install.toy import ROOT, slow
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.proxies import Proxy
from tests.loopback.server import Discord
from tools.requirements import ACCELERATORS

SOURCE = ("bot", "migrations", "main.py", "pyproject.toml", "README.md", "LICENSE", "requirements.txt")


def run(*command, **where):
    done = subprocess.run(command, capture_output=True, text=True, **where)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """What a host uploads."""
    (folder := tmp_path / "source").mkdir()
    for name in SOURCE:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """Those of a new venv."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv/bin"


async def play_a_match(bot):
    await bot.start()
    party = Party(bot.discord, bot.discord.channel(bot.discord.guild()), people=1, level="expert")
    await party.gather()
    await party.play()
    assert party.over
    assert not bot.discord.front.violations
    assert "Traceback" not in bot.log


@pytest.mark.long
async def test_the_bot_plays_without_any_accelerator(tmp_path):
    hidden = f"import runpy, sys; sys.modules.update(dict.fromkeys({ACCELERATORS}))"
    program = (sys.executable, "-c", f"{hidden}; runpy.run_module('bot', run_name='__main__')")
    async with Discord() as discord, Bot(discord, tmp_path, program=program, HOKM_SEARCH="true") as bot:
        await play_a_match(bot)
        await bot.says("light search, since numba is not installed")


@slow
async def test_a_panel_installs_the_requirements_and_main_py_plays_through_a_proxy(source, scripts, tmp_path):
    run(scripts / "pip", "install", "-U", "-r", "requirements.txt", cwd=source)
    run(scripts / "pip", "check")
    assert run(scripts / "python", "-m", "bot", "--version", cwd=source) == run(
        sys.executable, "-m", "bot", "--version"
    )
    program = (str(scripts / "python"), str(source / "main.py"))
    async with (
        Discord() as discord,
        Proxy("socks5", password="secret") as proxy,
        Bot(discord, tmp_path / "elsewhere", program=program, HOKM_SEARCH="true", SERVER_MEMORY="256") as bot,
    ):
        del bot.environment["PYTHONPATH"]
        (source / ".env").write_text(
            f"DISCORD_TOKEN={bot.environment.pop('DISCORD_TOKEN')}\nDISCORD_PROXY={proxy.url}"
        )
        await play_a_match(bot)
        await bot.says("the limit is 268 MB")
        assert proxy.tunnels >= 2  # the gateway, and requests


@slow
async def test_a_wheel_plays_through_a_proxy_and_serves_the_demo_outside_the_checkout(
    source, scripts, tmp_path
):
    run(scripts / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    shutil.rmtree(source)
    [wheel] = tmp_path.glob("*.whl")
    assets = {f"bot/assets/{file.name}" for file in (ROOT / "bot/assets").iterdir()}
    with ZipFile(wheel) as packed:
        assert assets <= set(packed.namelist())  # the font and its licences
    run(scripts / "pip", "install", f"{wheel}[postgres]")
    installed = set(re.findall(r"(?m)^[\w-]+", run(scripts / "pip", "freeze")))
    assert {"psycopg", "psycopg-binary", *filter(find_spec, ACCELERATORS)} <= installed
    assert not {"simcord", "av"} & installed

    command = str(scripts / "hokm-bot")
    async with (
        Discord() as discord,
        Proxy("http") as proxy,
        Bot(discord, tmp_path / "home", program=(command, "run"), DISCORD_PROXY=proxy.url) as bot,
    ):
        del bot.environment["PYTHONPATH"]
        await play_a_match(bot)
        assert proxy.tunnels >= 2

    async with (
        running_demo(tmp_path / "home", (command, "demo", "--no-browser")) as demo,
        aiohttp.ClientSession(demo.address) as session,
    ):
        for file in (ROOT / "bot/demo/page").iterdir():
            async with session.get("/" if file.name == "index.html" else f"/page/{file.name}") as response:
                assert await response.read() == file.read_bytes()
