"""Plays a scene on simcord, and saves its screens at phone width in screenshots/.

Needs the `dev` dependency group, and Chromium on PATH.
"""

import argparse
import asyncio
import shutil
import tempfile

from playwright.async_api import Browser, async_playwright

from bot import ai
from bot.locales.voice import LANGUAGES
from tests.cogs.club import open_club
from tools.screenshots.camera import FOLDER, Camera
from tools.screenshots.people import names
from tools.screenshots.scenes import SCENES

SEARCHING = ("evening", "variants", "partner", "slow", "improving", "reviews")  # they show a hint or a review


async def play(browser: Browser, language: str, scene: str, *, emoji: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/hokm.db"
        search = {"hokm_search": True} if scene in SEARCHING else {}
        async with open_club(url, hokm_emoji=emoji, hokm_pictures_per_second=1000, **search) as club:
            players = [club.join(name) for name in names(language)[:4]]
            for player in players:
                await player.slash("language", language=language)
            await SCENES[scene](Camera(browser, club, language), players)


async def main(language: str, scene: str, *, emoji: bool) -> None:
    FOLDER.mkdir(exist_ok=True)
    if scene in SEARCHING:
        ai.warm_up()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for code in LANGUAGES if language == "all" else [language]:
            await play(browser, code, scene, emoji=emoji)
        await browser.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("language", nargs="?", default="en", choices=[*LANGUAGES, "all"])
    parser.add_argument("scene", nargs="?", default="evening", choices=SCENES)
    parser.add_argument("--text", action="store_true", help="show cards as text, not as emoji")
    given = parser.parse_args()
    asyncio.run(main(given.language, given.scene, emoji=not given.text))
