"""`hokm-bot run`: starts the bot, and stops it cleanly on a signal."""

import asyncio
import logging
import signal
from argparse import Namespace
from contextlib import suppress

import discord

from bot.cli import Stop
from bot.cli.advice import BAD_TOKEN, GET_A_TOKEN, no_token
from bot.cli.data import read_settings
from bot.cli.monitoring import serve_metrics, set_up_logs
from bot.client import HokmBot
from bot.network.gateway import set_addresses
from bot.runtime import memory
from bot.runtime.backoff import patiently
from bot.runtime.tasks import Tasks
from bot.runtime.version import version
from bot.settings import DOTENV, BadSettings, Settings, stray_lines
from bot.storage.errors import StorageError, Unreachable

log = logging.getLogger(__name__)

CLOSE_SECONDS = 1
_TOKEN_REFUSED = 4004  # the gateway's close code


def run(arguments: Namespace) -> None:
    settings = read_settings()
    if not settings.discord_token.get_secret_value():
        if not arguments.or_demo:
            raise Stop(no_token())
        from bot.cli.demo import demo

        print(f"No Discord token, so this is the demo. To serve Discord, {GET_A_TOKEN}.", flush=True)
        demo(Namespace(port=None, no_browser=False))
        return
    set_up_logs(settings)
    log.info("Starting hokm-bot %s", version())
    for line in stray_lines(DOTENV):
        print(line, flush=True)
    try:
        proxies = set_addresses(settings)
    except BadSettings as error:
        raise Stop(str(error)) from None
    for proxy in proxies:
        print(f"Proxy: {proxy}, from {proxy.setting}", flush=True)
    memory.conserve()
    with asyncio.Runner(loop_factory=_event_loop) as runner:
        runner.run(_serve(settings))


def _event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # it is only faster
        return asyncio.SelectorEventLoop()  # psycopg cannot use the default loop of Windows
    return uvloop.new_event_loop()


async def _serve(settings: Settings) -> None:
    try:
        bot = HokmBot(settings)
    except StorageError as error:
        raise Stop(f"DATABASE_URL: {error}") from None
    for name in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(name, bot.stopping.set)
    chores = Tasks()
    serving, stopping = asyncio.create_task(_connect(bot, chores)), asyncio.create_task(bot.stopping.wait())
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        log.info("Stopping")
    finally:
        if not bot.shards:  # it is still waiting for the database or the network
            serving.cancel()
        chores.cancel()
        await chores.idle()
        await bot.drain()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), CLOSE_SECONDS)
    if bot.ousted:
        raise Stop(f"Cannot use the database {bot.database}: {bot.ousted}")


async def _connect(bot: HokmBot, chores: Tasks) -> None:
    settings, cannot_use = bot.settings, f"Cannot use the database {bot.database}"
    try:
        await patiently(bot.load, (Unreachable,), lambda error: f"{cannot_use}: {error}.")
        print(f"Database: {bot.database}", flush=True)
        chores.spawn(bot.database.back_up_daily(settings.hokm_backups))
        if settings.hokm_metrics_port:
            await _listen(bot, settings.hokm_metrics_host, settings.hokm_metrics_port)
        await bot.serve()
    except StorageError as error:
        raise Stop(f"{cannot_use}: {error}") from None
    except discord.LoginFailure:
        raise Stop(BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        raise Stop(
            BAD_TOKEN
            if closed.code == _TOKEN_REFUSED
            else f"Discord's gateway refused the bot with code {closed.code}. Check SHARD_COUNT and SHARD_IDS."
        ) from None


async def _listen(bot: HokmBot, host: str, port: int) -> None:
    try:
        await serve_metrics(bot, host, port)
    except OSError as error:
        raise Stop(
            f"Cannot serve metrics on {host}:{port} ({error.strerror}). Change HOKM_METRICS_PORT."
        ) from None
