"""`run` and `demo`."""

import asyncio
import gc
import signal
import sys
from argparse import Namespace
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import Stop
from bot.cli.data import read_settings
from bot.client import HokmBot
from bot.monitoring import serve_metrics, set_up_logs
from bot.settings import Settings
from bot.storage.database import StorageError

GET_A_TOKEN = "get one at https://discord.com/developers/applications (New Application, Bot, Reset Token) and put DISCORD_TOKEN=... in .env"
CLOSE_SECONDS = 1


def run(arguments: Namespace) -> None:
    settings = read_settings()
    if not settings.discord_token.get_secret_value():
        if not arguments.or_demo:
            raise Stop(f"No Discord token: {GET_A_TOKEN}, or try `hokm-bot demo`.")
        print(f"No Discord token, so this is the demo. To serve Discord, {GET_A_TOKEN}.", flush=True)
        demo(Namespace(port=None, no_browser=False))
        return
    set_up_logs(settings)
    sys.setswitchinterval(0.001)  # a commit changes threads several times, and each can wait this long
    if settings.discord_api_url:
        Route.BASE = settings.discord_api_url.rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
    gc.set_threshold(50_000, 20, 20)  # a redraw makes thousands of short-lived objects
    with asyncio.Runner(loop_factory=_event_loop) as runner:
        runner.run(_serve(settings))


def demo(arguments: Namespace) -> None:
    try:
        from bot.demo import play
    except ModuleNotFoundError as error:
        raise Stop(
            f'The demo needs {error.name}: install the `demo` extra, as in pip install ".[demo]".'
        ) from None
    try:
        asyncio.run(play(arguments.port, browser=not arguments.no_browser))
    except OSError as error:
        raise Stop(f"The demo cannot start: {error.strerror}. Try another --port.") from None


def _event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(settings: Settings) -> None:
    try:
        bot = HokmBot(settings)
    except StorageError as error:
        raise Stop(f"DATABASE_URL: {error}") from None
    for name in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(name, bot.stopping.set)
    serving, stopping = asyncio.create_task(_connect(bot)), asyncio.create_task(bot.stopping.wait())
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
    finally:
        await bot.drain()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close() if bot.shards else bot.http.close(), CLOSE_SECONDS)
    if bot.lost_database:
        raise Stop("The connection to the database was lost. Start the bot again once it is back.")


async def _connect(bot: HokmBot) -> None:
    settings = bot.settings
    try:
        await bot.open_database()
        print(f"Database: {bot.database}", flush=True)
        if settings.hokm_metrics_port:
            await _listen(bot, settings.hokm_metrics_host, settings.hokm_metrics_port)
        await bot.login(settings.discord_token.get_secret_value())
        if settings.discord_gateway_url and bot.shard_count is None:
            # Left to find the count itself, discord.py would also take its gateway address from Discord.
            bot.shard_count = (await bot.http.get_bot_gateway())[0]
        gc.freeze()  # what start-up loaded stays, so collections need not walk it while a press waits
        await bot.connect()
    except StorageError as error:
        raise Stop(f"Cannot use the database {bot.database}: {error}") from None
    except discord.LoginFailure:
        raise Stop(f"Discord refused the token: {GET_A_TOKEN}.") from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise Stop(f"Cannot reach Discord ({cause}). Check the network, then start the bot again.") from None


async def _listen(bot: HokmBot, host: str, port: int) -> None:
    try:
        await serve_metrics(bot, host, port)
    except OSError as error:
        raise Stop(
            f"Cannot serve metrics on {host}:{port} ({error.strerror}). Change HOKM_METRICS_PORT."
        ) from None
