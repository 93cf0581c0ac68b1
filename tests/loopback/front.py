"""What a request meets before its route: latency, faults and rate limits."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from email.utils import formatdate
from typing import NamedTuple

from aiohttp import web

from bot.demo.simulation import front
from bot.demo.simulation.api import Route
from bot.demo.simulation.front import reset
from bot.demo.simulation.world import Rejected
from tests.loopback.limits import Limits
from tests.loopback.network import Fault, Network

# 10,000 of these in 10 minutes get an address banned.
INVALID = (401, 403, 429)
# Random faults spare the login, so that a trial spends its time on play.
SPARED = ("/users/@me", "/oauth2/applications/@me", "/gateway/bot")


class Exchange(NamedTuple):
    route: Route
    request: web.Request
    body: bytes
    began: float
    fault: Fault | None
    response: web.Response


class Front(front.Front):
    def __init__(self, token: str, limits: Limits, network: Network):
        super().__init__(token)
        self.requests = 0
        self.errors: Counter[tuple[int, int]] = Counter()  # by status and code
        self.invalid: list[float] = []  # when each answer that counts towards a ban was given
        self.watchers: list[Callable[[Exchange], None]] = []
        self._limits, self._network = limits, network

    async def _deliver(self, route: Route, request: web.Request, raw: bytes) -> web.Response:
        self.requests += 1
        network, bucket, began = self._network, _bucket(route, request), time.monotonic()
        fault = None if route.path in SPARED else network.draw(budgeted=route.as_bot, bucketed=bool(bucket))
        response = _banned(*network.ban) if network.ban else await self._carry(route, request, raw, fault)
        if network.discord_ahead:
            response.headers["Date"] = formatdate(time.time() + network.discord_ahead, usegmt=True)
        for watcher in self.watchers:
            watcher(Exchange(route, request, raw, began, fault, response))
        return response

    async def _carry(
        self, route: Route, request: web.Request, raw: bytes, fault: Fault | None
    ) -> web.Response:
        network = self._network
        await _travel(network.long_delay() if fault is Fault.SLOW else network.delay())
        # No bot could repair a write that lands seconds after it has died or hung up.
        if fault is Fault.RESET or (fault is Fault.SLOW and request.transport is None):
            return reset(request)
        if fault is Fault.GLOBAL_429:
            self._limits.shut_budget(1)
        if fault is Fault.ROUTE_429:
            self._limits.shut_bucket(*_bucket(route, request), 1)
        if fault in (Fault.ERROR_500, Fault.ERROR_503):
            response = _broken(int(fault))
        else:
            response = self.respond(route, request, raw)
        await _travel(network.long_delay() if fault is Fault.SLOW_AFTER else network.delay())
        if fault is Fault.RESET_AFTER:
            return reset(request)
        return _broken(500) if fault is Fault.ERROR_500_AFTER else response

    def _admit(self, route: Route, request: web.Request) -> dict[str, str]:
        super()._admit(route, request)
        if route.as_bot:
            self._limits.spend_budget()
        bucket = _bucket(route, request)
        return self._limits.spend_bucket(*bucket) if bucket else {}

    def _note(self, route: Route, error: Rejected) -> None:
        super()._note(route, error)
        self.errors[error.status, error.code] += 1
        if error.status in INVALID:
            self.invalid.append(time.monotonic())


def _bucket(route: Route, request: web.Request) -> tuple[str, str] | None:
    if route.path.startswith("/webhooks/"):
        return "token", request.match_info["token"]
    if route.path.endswith("/threads"):
        return "thread", request.match_info["channel"]
    if route.path.startswith("/channels/{channel}/messages") and route.method != "GET":
        return {"POST": "send", "PATCH": "edit", "DELETE": "delete"}[route.method], request.match_info[
            "channel"
        ]
    return None


async def _travel(seconds: float) -> None:
    if seconds:
        await asyncio.sleep(seconds)


def _broken(status: int) -> web.Response:
    return web.Response(status=status, text="upstream connect error")


def _banned(status: int, code: int) -> web.Response:
    """In JSON like Discord's own refusals, but with no Via."""
    body = json.dumps({"code": code, "message": "You are being blocked from accessing our API temporarily."})
    return web.Response(status=status, body=body, headers={"Content-Type": "application/json"})
