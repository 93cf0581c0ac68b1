import os
import shutil
from contextlib import aclosing

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.demo import site
from bot.demo.club import Club
from tests.demo.running import PATIENCE
from tests.demo.stand_in import StandIn

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "locale": "en-US"}

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
async def club(monkeypatch):
    """The demo with no bot behind it."""
    monkeypatch.setattr("bot.demo.club.NAMES", {"AS": "ace"})
    site.add_to(club := Club())
    async with aclosing(club.discord) as discord:
        await discord.listen()
        yield club


@pytest.fixture
async def bot(club):
    async with aiohttp.ClientSession() as session:
        yield StandIn(club, session)


@pytest.fixture
async def page():
    """A phone's browser, in which no script may fail and nothing may be fetched from elsewhere."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page, faults = await browser.new_page(**PHONE), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("response", lambda answer: answer.ok or faults.append(answer.url))
        page.on(
            "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent)
        )
        yield page
        await browser.close()
    assert not faults
