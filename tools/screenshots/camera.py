"""Shows a message in simcord's preview, which brings its own fonts for all our languages.

simcord has only a dark theme, so the light one is made by swapping its colours.
"""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Locator
from simcord.backend.cdn import CDN_BASE
from simcord.results import ResponseMessage

from bot.art.emoji import draw_emoji
from bot.art.svg import FONT
from bot.client import HokmBot
from tests.cogs.club import Club, Player, Seen

FOLDER = Path("screenshots")
GAP = 8
# The preview waits for a Chinese font of 18 MB, so a page that needs none is given a small one in its place.
CHINESE = re.compile("[\u4e00-\u9fff]")
LIGHT = """
    .preview-app, .preview-app * { color: #313338 !important; }
    .preview-app, .preview-app :is(main, article, section, div):not(button *) { background-color: #fff !important; }
    .preview-app code { background: #ebedef !important; }
    .preview-app button { color: #fff !important; } .preview-app button * { color: inherit !important; }
"""

_emoji = cache(draw_emoji)


def emoji_assets(bot: HokmBot) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no uploaded emoji's picture, so its preview is handed them."""
    deck = bot.delivery.outbox.card_emoji.emoji
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", _emoji(card))
        for card, emoji in deck.items()
    }


@dataclass
class Camera:
    browser: Browser
    club: Club
    language: str

    async def shoot(self, name: str, viewer: Player, message: Seen) -> None:
        async with self._showing(viewer, message) as shown:
            await shown.screenshot(path=FOLDER / f"{self.language}-{name}-dark.png")
            await shown.page.add_style_tag(content=LIGHT)
            await shown.screenshot(path=FOLDER / f"{self.language}-{name}-light.png")

    async def glance(self, viewer: Player, message: Seen) -> Image.Image:
        async with self._showing(viewer, message) as shown:
            return Image.open(BytesIO(await shown.screenshot()))

    def side_by_side(self, name: str, shots: Sequence[Image.Image]) -> None:
        size = sum(one.width + GAP for one in shots) + GAP, max(one.height for one in shots) + 2 * GAP
        sheet, x = Image.new("RGB", size, "black"), GAP
        for one in shots:
            sheet.paste(one, (x, GAP))
            x += one.width + GAP
        sheet.save(FOLDER / f"{self.language}-{name}.png")

    @asynccontextmanager
    async def _showing(self, viewer: Player, message: Seen) -> AsyncIterator[Locator]:
        env = self.club.env
        in_dm = env.backend.get_channel(message.stored.channel_id).guild_id is None
        async with env.preview(
            viewer.user.dm_channel if in_dm else self.club.channel,
            viewers=[viewer.user if in_dm else viewer.member],
            display="fixed",
            width=390,
            height=1100,
            assets=emoji_assets(env.bot),
        ) as preview:
            await preview.show(ResponseMessage(env, message.stored))
            page = await self.browser.new_page(viewport={"width": 900, "height": 1400}, bypass_csp=True)
            if not CHINESE.search(message.raw):
                await page.route("**/noto-sans-sc-*", lambda route: route.fulfill(path=FONT))
            await page.goto(preview.url)
            shown = page.locator(".preview-app article").first
            await shown.wait_for()
            await page.wait_for_function("window.simcordPreview.ready", timeout=120_000)
            yield shown
            await page.close()
