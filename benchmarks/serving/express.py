"""The simulated Discord behind a bare HTTP server, since aiohttp's costs as much as all the checks together.

A request meets the same latency, limits, routes and checks as in the tests. Only the random faults are left out.
"""

import asyncio
import gc
import re
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import parse_qsl, unquote

import uvloop
from aiohttp import web

from benchmarks.serving import crowd
from benchmarks.serving.fleet import Fleet
from tests.loopback import server
from tests.loopback.process import Bot

PREFIX = "/api/v10"
_HEADER = re.compile(r"\r\n(content-length|content-type|authorization): *([^\r]*)", re.IGNORECASE)
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


Outcome = TypeVar("Outcome")


def run(benchmark: Coroutine[Any, Any, Outcome]) -> Outcome:
    gc.collect()  # what an earlier run left
    gc.disable()  # a collection in the simulation would be counted as the bot's delay
    return uvloop.run(benchmark)


@asynccontextmanager
async def serving(latency: float = crowd.LATENCY, processes: int = 1, **how: Any) -> AsyncIterator[Bot]:
    """A bot with an operator's settings, not yet started."""
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Discord(latency=latency, shards=processes) as discord,
            (Fleet if processes > 1 else Bot)(discord, Path(folder), **crowd.REAL_SETTINGS | how) as bot,
        ):
            yield bot


class Request(NamedTuple):
    """As much of aiohttp's as the simulation reads."""

    headers: dict[str, str]
    match_info: dict[str, str]
    query: dict[str, str]


class Discord(server.Discord):
    async def listen(self, port: int = 0) -> None:
        await super().listen(port)  # for the gateway
        self._patterns = {method: [] for method in ("GET", "POST", "PUT", "PATCH", "DELETE")}
        for route in self.api.routes():
            pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", PREFIX + route.path)
            self._patterns[route.method].append((re.compile(pattern), route))
        self._server = await asyncio.get_running_loop().create_server(
            partial(_Connection, self.answer, self.network.delay), "127.0.0.1", backlog=4096
        )
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}{PREFIX}"

    async def aclose(self) -> None:
        self._server.close()
        await super().aclose()

    def answer(self, line: str, headers: dict[str, str], body: bytes) -> web.Response:
        self.front.requests += 1
        method, target, _ = line.split(" ")
        path, _, query = target.partition("?")
        path = unquote(path)
        for pattern, route in self._patterns.get(method, ()):
            if found := pattern.fullmatch(path):
                request = Request(headers, found.groupdict(), dict(parse_qsl(query)) if query else {})
                return self.front.respond(route, request, body)
        return self.front.no_route(method, path)


class _Connection(asyncio.Protocol):
    """Its client sends each body's length, and waits for one answer before its next request."""

    def __init__(
        self, answer: Callable[[str, dict, bytes], web.Response], delay: Callable[[], float]
    ) -> None:
        self._answer, self._delay = answer, delay
        self._later = asyncio.get_running_loop().call_later
        self._received = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._received += data
        raw, complete, body = self._received.partition(b"\r\n\r\n")
        head = raw.decode("latin-1")
        headers = {name.title(): value for name, value in _HEADER.findall(head)}
        if complete and len(body) >= int(headers.get("Content-Length", 0)):
            self._received = b""
            self._later(self._delay(), self._arrive, head.partition("\r\n")[0], headers, body)

    def _arrive(self, line: str, headers: dict[str, str], sent: bytes) -> None:
        response = self._answer(line, headers, sent)
        status, body = response.status, response.body or b""
        fields = "".join([f"{name}: {value}\r\n" for name, value in response.headers.items()])
        head = f"HTTP/1.1 {status} {_PHRASES[status]}\r\n{fields}Content-Length: {len(body)}\r\n\r\n"
        self._later(self._delay(), self._return, head.encode() + body)

    def _return(self, answer: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(answer)
