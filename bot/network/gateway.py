"""A discord.py client that waits for the network rather than exit, and knows when a shard has gone quiet.

discord.py has no public name for a shard's connection, for when it last heard a frame, or for its wait between
reconnections. Its own check takes 90 s to notice a dead connection, by when every turn has run out, so this module
uses those private names.
"""

import asyncio
import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.delivery.requests.budget import BanGuard
from bot.delivery.requests.traffic import trace
from bot.network.answers import Answers
from bot.network.connector import Connector
from bot.network.discord_time import DiscordTime
from bot.network.proxies import Proxy, proxy_for
from bot.network.trouble import UNREACHED, diagnose
from bot.network.watch import PATIENCE
from bot.runtime.backoff import Backoff, patiently
from bot.settings import Settings

log = logging.getLogger(__name__)

API, GATEWAY = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
ANSWER_SECONDS = 30
HEARTBEAT, HELLO, ACK = 1, 10, 11
_IMPOSTOR = "something else answers in its place, such as a network's sign-in page"

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


def set_addresses(settings: Settings) -> list[Proxy]:
    """Points discord.py at the settings' addresses. Gives the proxies on the way, or raises `BadSettings`."""
    Route.BASE = (settings.discord_api_url or API).rstrip("/")
    DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url or GATEWAY)
    found = (proxy_for(settings, url) for url in (URL(Route.BASE), DiscordWebSocket.DEFAULT_GATEWAY))
    return list(dict.fromkeys(filter(None, found)))


async def greet(settings: Settings) -> DiscordTime:
    """Tests the connection with no token, which Discord answers with 401 and its time."""
    timeout, time = aiohttp.ClientTimeout(ANSWER_SECONDS), DiscordTime()
    async with (
        aiohttp.ClientSession(connector=Connector(settings), timeout=timeout) as session,
        session.get(
            f"{Route.BASE}/users/@me", headers={"User-Agent": "DiscordBot (hokm-bot, 1)"}
        ) as response,
    ):
        if response.status != HTTPStatus.UNAUTHORIZED:
            response.raise_for_status()
            if "json" not in response.content_type:
                raise aiohttp.ClientPayloadError(_IMPOSTOR)
        await time.answered(response)
    return time


def plain_client() -> discord.Client:
    """For a command that makes a few requests, and opens no session."""
    return discord.Client(intents=discord.Intents.none())


async def sign_in(client: discord.Client, settings: Settings) -> None:
    """Tries once to log in, without opening a gateway session."""
    await client.http.close()  # that of an earlier try
    client.http.connector = Connector(settings)
    try:
        await asyncio.wait_for(client.login(settings.discord_token.get_secret_value()), ANSWER_SECONDS)
    except (TypeError, KeyError):
        if client.application:  # it came from our own set-up, which discord.py runs last
            raise
        raise aiohttp.ClientPayloadError(_IMPOSTOR) from None


async def find_gateway(
    client: discord.Client, settings: Settings
) -> tuple[URL, int, discord.SessionStartLimits]:
    """The gateway's address, the shards that Discord asks for, and the limits on logging in."""
    shards, gateway, limits = await asyncio.wait_for(client.http.get_bot_gateway(), ANSWER_SECONDS)
    return URL(settings.discord_gateway_url or gateway), shards, discord.SessionStartLimits(**limits)


async def knock(client: discord.Client, gateway: URL, heartbeats: int = 0) -> int:
    """Waits for the gateway's Hello and disconnects, which does not disturb a running bot.

    First it sends that many heartbeats. It returns how many were acknowledged in time.
    """
    async with (
        asyncio.timeout(ANSWER_SECONDS),
        await client.http.ws_connect(str(gateway.with_query(v=10, encoding="json"))) as socket,
    ):
        frame = await socket.receive()
        if frame.type is not aiohttp.WSMsgType.TEXT or frame.json().get("op") != HELLO:
            raise aiohttp.ClientConnectionError("the gateway sent no greeting")
        for sent in range(heartbeats):
            await asyncio.sleep(1 if sent else 0)
            if not await _is_acknowledged(socket):
                return sent
        return heartbeats


async def _is_acknowledged(socket: aiohttp.ClientWebSocketResponse) -> bool:
    await socket.send_json({"op": HEARTBEAT, "d": None})
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT and frame.json().get("op") == ACK:
                    return True
    return False


class Connected(commands.AutoShardedBot):
    """A client that retries until it is connected, and lets `Watch` test and drop each shard's connection."""

    def __init__(self, settings: Settings, **options: Any) -> None:
        self.answers, self.guard, self.time = Answers(), BanGuard(), DiscordTime()
        super().__init__(http_trace=trace(self.guard, self.answers, self.time), **options)
        self.settings, self.identify_buckets = settings, 1
        self._launched: set[int] = set()
        self._in_session: set[int] = set()

    async def serve(self) -> None:
        """Runs until `close`, or until an error that waiting cannot cure, such as a bad token."""
        logging.getLogger("discord.shard").addFilter(_in_one_line)
        logging.getLogger("discord.gateway").addFilter(_is_no_false_alarm)
        await patiently(lambda: sign_in(self, self.settings), UNREACHED, diagnose)
        gateway, shards, limits = await patiently(
            lambda: find_gateway(self, self.settings), UNREACHED, diagnose
        )
        if self.shard_count is None:
            self.shard_count, DiscordWebSocket.DEFAULT_GATEWAY = shards, gateway
        self.identify_buckets = limits.max_concurrency
        await self.connect()

    async def close(self) -> None:
        """discord.py's own `close` fails before the first shard is up."""
        await (super().close() if self.shards else self.http.close())

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id in self._launched:  # discord.py tries again by recursion, which an hour would exhaust
            await patiently(lambda: knock(self, gateway), UNREACHED, diagnose)
        self._launched.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        # discord.py's own back-off grows to 17 minutes, which players would wait after the network is back.
        self.shards[shard_id]._parent._backoff = Backoff(reset_after=300)  # type: ignore[assignment]

    async def on_shard_connect(self, shard: int) -> None:
        self._in_session.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._in_session.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._in_session.discard(shard)

    def unheard(self, since: float) -> list[int]:
        """The shards that have no session, or got no frame since that moment of `time.perf_counter`."""

        def heard(shard: int) -> bool:
            pulse = self._socket(shard)._keep_alive
            return shard in self._in_session and pulse is not None and pulse._last_recv >= since

        return [shard for shard in self.shards if not heard(shard)]

    async def nudge(self, shard: int) -> None:
        """Sends a heartbeat out of turn, which Discord acknowledges."""
        socket = self._socket(shard)
        if shard in self._in_session and socket._keep_alive:
            with suppress(OSError, aiohttp.ClientError, discord.ConnectionClosed):
                await socket.send_heartbeat(socket._keep_alive.beat())

    def hang_up(self, shard: int) -> None:
        """Makes discord.py resume on a new connection. Alone it would sit on a dead one for 90 s."""
        if shard in self._in_session:
            self._socket(shard).socket._writer.transport.abort()

    def _socket(self, shard: int) -> DiscordWebSocket:
        return self._get_websocket(shard_id=shard)


def _in_one_line(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each try at reconnecting."""
    if record.exc_info and isinstance(error := record.exc_info[1], UNREACHED):
        log.warning("%s Trying again.", diagnose(error))
        return False
    return True


def _is_no_false_alarm(record: logging.LogRecord) -> bool:
    """discord.py notes a heartbeat's time after sending it, so it can time a quick answer from the beat before.

    The watch reports a gateway that really is behind.
    """
    return not str(record.msg).startswith("Can't keep up")
