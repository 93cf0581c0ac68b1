"""Logs without secrets, and the optional metrics and health endpoint."""

import logging
import re

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.client import HokmBot
from bot.settings import Settings
from bot.storage.database import StorageError, ping

_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"]+")


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_URL.sub(r"\1…", super().format(record))
        return line.replace(self._token, "…") if len(self._token) > 8 else line


def set_up_logs(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(settings.discord_token.get_secret_value()))
    # The libraries stay at WARNING whatever the setting: their debug lines hold whole messages, cards included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.hokm_log_level)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


async def serve_metrics(bot: HokmBot, host: str, port: int) -> web.AppRunner:
    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
            return web.Response(status=503, text="not connected to Discord\n")
        try:
            await bot.database.read(ping)
        except StorageError:
            return web.Response(status=503, text="the database does not answer\n")
        return web.Response(text="ok\n")

    application = web.Application()
    application.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner
