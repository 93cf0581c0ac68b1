"""The way of one HTTP request: latency, faults, authorisation and limits, then its route."""

import asyncio
import json
import re
import time
import traceback
from collections import Counter

from aiohttp import web

from tests.loopback.api import Call, Route
from tests.loopback.limits import Limits
from tests.loopback.network import Fault, Network
from tests.loopback.world import Rejected, Violation

# 10,000 of these in 10 minutes get an address banned.
INVALID = (401, 403, 429)


class Front:
    def __init__(self, token: str, limits: Limits, network: Network):
        self.requests = 0
        self.errors: Counter[tuple[int, int]] = Counter()  # by status and code
        self.invalid: list[float] = []  # when each answer that counts towards a ban was given
        self.violations: list[str] = []
        self._token, self._limits, self._network = token, limits, network

    async def unknown(self, request: web.Request) -> web.Response:
        self.violations.append(f"no route for {request.method} {request.path[:80]}")
        return _response(404, {"code": 0, "message": "404: Not Found"}, {})

    async def serve(self, route: Route, request: web.Request) -> web.Response:
        self.requests += 1
        network = self._network
        fault = network.draw(budgeted=route.budgeted, bucketed=bool(route.bucket)) if route.faulty else None
        try:
            raw = await request.read()
        except (ConnectionError, web.RequestPayloadError):
            return _reset(request)
        await _travel(network.long_delay() if fault is Fault.SLOW else network.delay())
        # No bot could repair a write that lands seconds after it has died or hung up.
        if fault is Fault.RESET or (fault is Fault.SLOW and request.transport is None):
            return _reset(request)
        if fault in (Fault.ERROR_500, Fault.ERROR_503):
            response = _broken(int(fault))
        else:
            response = self._respond(route, request, raw, fault)
        await _travel(network.long_delay() if fault is Fault.SLOW_AFTER else network.delay())
        if fault is Fault.RESET_AFTER:
            return _reset(request)
        return _broken(500) if fault is Fault.ERROR_500_AFTER else response

    def _respond(self, route: Route, request: web.Request, raw: bytes, fault: Fault | None) -> web.Response:
        parts = {name: value for name, value in request.match_info.items() if name != "_"}
        headers = {}
        try:
            if route.budgeted:
                if request.headers.get("Authorization") != f"Bot {self._token}":
                    raise Rejected(401, 0, "401: Unauthorized")
                if fault is Fault.GLOBAL_429:
                    self._limits.shut_budget(1)
                self._limits.spend_budget()
            if route.bucket:
                major = parts.get("token") or parts["channel"]
                if fault is Fault.ROUTE_429:
                    self._limits.shut_bucket(route.bucket, major, 1)
                headers = self._limits.spend_bucket(route.bucket, major)
            answer = _act(route, request, raw, parts)
        except Rejected as error:
            self.errors[error.status, error.code] += 1
            if error.status in INVALID:
                self.invalid.append(time.monotonic())
            if isinstance(error, Violation):
                self.violations.append(f"{route.method} {route.path}: {error}")
            return _response(error.status, error.body, headers | error.headers)
        return _response(204 if answer is None else 200, answer, headers)


def _act(route: Route, request: web.Request, raw: bytes, parts: dict[str, str]) -> object:
    try:
        body, files = _read(request.headers.get("Content-Type", ""), raw)
        return route.act(Call(body, files, request.query), **parts)
    except (KeyError, TypeError, ValueError):
        raise Violation(traceback.format_exc(limit=-1)) from None


def _read(content_type: str, raw: bytes) -> tuple[dict, dict[str, tuple[str, int]]]:
    if not content_type.startswith("multipart/form-data"):
        if raw and not content_type.startswith("application/json"):
            raise ValueError(f"a body of type {content_type!r}")
        return json.loads(raw or b"{}"), {}
    # aiohttp's own reader would spool each upload to a temporary file.
    boundary = content_type.partition("boundary=")[2].strip('"')
    body, files = {}, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        head, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
        if names["name"] == "payload_json":
            body = json.loads(data)
        else:
            files[names["name"]] = (names["filename"], len(data))
    return body, files


async def _travel(seconds: float) -> None:
    if seconds:
        await asyncio.sleep(seconds)


def _response(status: int, answer: object, headers: dict[str, str]) -> web.Response:
    if answer is None:
        return web.Response(status=status, headers=headers)
    # discord.py reads JSON only under exactly this type, and takes a 429 with no Via for a ban.
    headers = {**headers, "Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)


def _broken(status: int) -> web.Response:
    return web.Response(status=status, text="upstream connect error")


def _reset(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()
