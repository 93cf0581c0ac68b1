"""Logs without secrets or people's ids, and the optional metrics and health endpoint."""

import logging
import re

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.client import HokmBot
from bot.hosting.outages.outage import Outage
from bot.network import proxies
from bot.settings import Settings
from bot.storage.backends.urls import secrets_in
from bot.storage.errors import StorageError

_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"]+")
_DISCORD_ID = re.compile(r"(?<!client_id=)(?<!\d)\d{13,16}(\d{4})(?!\d)")  # an invite link keeps its own
_SHORTEST_SECRET = 6  # blanking a password such as "hokm" wherever it stands would give it away


class _RedactingFormatter(logging.Formatter):
    """Blanks secrets, and cuts Discord's ids to their last four digits, also in libraries' lines and tracebacks.

    A log outlives `/hokm forget`, and the id of a user or of their DM would identify them.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        token = settings.discord_token.get_secret_value()
        secrets = {token, *secrets_in(settings.database_url), *proxies.passwords(settings)}
        self._secrets = sorted(
            (one for one in secrets if len(one) >= _SHORTEST_SECRET), key=len, reverse=True
        )

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_URL.sub(r"\1…", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "…")
        return _DISCORD_ID.sub(r"…\1", line)


def set_up_logs(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(settings))
    # The libraries stay at WARNING whatever the setting: their debug lines hold whole messages, cards included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.hokm_log_level)


async def serve_metrics(bot: HokmBot, host: str, port: int) -> web.AppRunner:
    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
            return web.Response(status=503, text="not connected to Discord\n")
        if outage := bot.outages.reason:
            return web.Response(status=503, text=f"{outage}\n")
        try:
            await bot.database.check()
        except StorageError:
            return web.Response(status=503, text=f"{Outage.WRITES.value}\n")
        return web.Response(text="ok\n")

    application = web.Application()
    application.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner
