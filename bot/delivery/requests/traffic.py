"""Lets watchers follow every request that discord.py makes, its own retries included."""

from types import SimpleNamespace
from typing import Protocol

import aiohttp

from bot.delivery.requests.retries import cut_off, cut_short


class Watcher(Protocol):
    """Is told of each request before it is sent, and of its answer."""

    def asked(self, method: str, path: str) -> None:
        """It may stop the request, by raising an `aiohttp.ClientError`."""

    async def answered(self, response: aiohttp.ClientResponse) -> None: ...


def trace(*watchers: Watcher) -> aiohttp.TraceConfig:
    """Makes the trace for discord.py's session."""

    async def before(_: object, __: SimpleNamespace, sent: aiohttp.TraceRequestStartParams) -> None:
        for watcher in watchers:
            watcher.asked(sent.method, sent.url.raw_path)

    async def after(_: object, __: SimpleNamespace, done: aiohttp.TraceRequestEndParams) -> None:
        for watcher in watchers:
            await watcher.answered(done.response)

    config = aiohttp.TraceConfig()
    config.on_request_start.append(before)
    config.on_request_end.extend([after, cut_short])  # `cut_short` raises, so watchers go first
    config.on_request_exception.append(cut_off)
    return config
