"""The real bot on simcord, a simulated Discord, played in the browser."""

import asyncio
import contextvars
import logging
import tempfile
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.client import HokmBot
from bot.hosting.timing import Time, Timer
from bot.settings import Settings
from bot.ui.art.emoji import draw_emoji

TICK = 0.1
FRIENDS = ("Friend 1", "Friend 2", "Friend 3")


async def play(port: int | None, *, browser: bool) -> None:
    logging.getLogger("discord").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="hokm-demo-", ignore_cleanup_errors=True) as folder:
        settings = Settings.model_construct(database_url=f"sqlite:///{Path(folder) / 'demo.db'}")
        bot = HokmBot(settings, Time(lambda: env.now().timestamp(), _in_real_time))
        bot.courier.pace = 0  # a table edit that came later would cost a refresh, and perhaps a press
        env: simcord.Env = simcord.Env(bot, shard_count=1, settle_timeout=30)
        try:
            await env.start()
            async with await _open_table(env, bot, port) as preview:
                print(
                    f"The demo is at {preview.url}\nPress Start there, and scroll down to your cards. Ctrl+C here ends it.",
                    flush=True,
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _follow(env, preview)
        finally:
            await bot.drain()
            await env.shutdown()


def emoji_assets(bot: HokmBot) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no uploaded emoji's picture, so its preview is handed them."""
    deck = bot.courier.deck.emoji
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", draw_emoji(card))
        for card, emoji in deck.items()
    }


async def _open_table(env: simcord.Env, bot: HokmBot, port: int | None) -> Preview:
    you = env.create_user("guest", global_name="Guest")
    server = env.create_guild("Hokm demo", owner=you)
    channel = server.create_text_channel("hokm")
    people = [server.add_member(user) for user in (you, *(env.create_user(name) for name in FRIENDS))]
    # The preview shows one channel, where a hand in a DM would be lost, so DMs are closed.
    env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await people[0].slash(channel, "hokm new")
    return env.preview(channel, viewers=people, layout="channel", assets=emoji_assets(bot), port=port)


async def _follow(env: simcord.Env, preview: Preview) -> None:
    """Keeps simulated time in step with real time, and shows what the bot does between presses."""
    closed, shown = asyncio.ensure_future(preview.wait_closed()), len(env.http_requests)
    while not (await asyncio.wait([closed], timeout=TICK))[0]:
        env.backend.advance_clock(TICK)
        # A refresh drops any press that comes during it, so there is one only after a change.
        if (sent := len(env.http_requests)) != shown:
            with suppress(simcord.SetupError):  # a press is being handled
                await preview.refresh()
                shown = sent


def _in_real_time(delay: float, call: Callable[[], None]) -> Timer:
    """Hides the timer from simcord, which would hold back a press's answer until the computers had moved."""
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    return contextvars.Context().run(loop.call_later, delay, context.run, call)
