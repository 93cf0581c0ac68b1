"""Receives the simulated Discord's HTTP requests."""

import re
import traceback
from typing import Any

from aiohttp import web
from pydantic_core import from_json, to_json

from bot.demo.simulation.api import Call, Route
from bot.demo.simulation.world import Rejected, Upload, Violation


class Front:
    """Authorises each HTTP request, hands it to its route, and sends the answer."""

    def __init__(self, token: str) -> None:
        self.violations: list[str] = []
        self._token = token

    async def unknown(self, request: web.Request) -> web.Response:
        return self.no_route(request.method, request.path)

    def no_route(self, method: str, path: str) -> web.Response:
        self.violations.append(f"no route for {method} {path[:80]}")
        return _response(404, {"code": 0, "message": "404: Not Found"}, {})

    async def serve(self, route: Route, request: web.Request) -> web.Response:
        try:
            raw = await request.read()
        except (ConnectionError, web.RequestPayloadError):
            return reset(request)
        return await self._deliver(route, request, raw)

    async def _deliver(self, route: Route, request: web.Request, raw: bytes) -> web.Response:
        return self.respond(route, request, raw)

    def respond(self, route: Route, request: web.Request, raw: bytes) -> web.Response:
        headers: dict[str, str] = {}
        try:
            headers = self._admit(route, request)
            answer = _act(route, request, raw)
        except Rejected as error:
            self._note(route, error)
            return _response(error.status, error.body, headers | error.headers)
        return _response(204 if answer is None else 200, answer, headers)

    def _admit(self, route: Route, request: web.Request) -> dict[str, str]:
        """Rejects the request, or gives the headers for its answer."""
        if route.as_bot and request.headers.get("Authorization") != f"Bot {self._token}":
            raise Rejected(401, 0, "401: Unauthorized")
        return {}

    def _note(self, route: Route, error: Rejected) -> None:
        if isinstance(error, Violation):
            self.violations.append(f"{route.method} {route.path}: {error}")


def reset(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()


def _act(route: Route, request: web.Request, raw: bytes) -> object:
    parts = {name: value for name, value in request.match_info.items() if name != "_"}
    if not raw and request.headers.get("Content-Type") == "application/json":
        raise Rejected(400, 50109, "The request body contains invalid JSON.")
    try:
        body, files = _read(request.headers.get("Content-Type", ""), raw)
        return route.act(Call(body, files, request.query), **parts)
    except (KeyError, TypeError, ValueError):
        raise Violation(traceback.format_exc(limit=-1)) from None


def _read(content_type: str, raw: bytes) -> tuple[Any, dict[str, Upload]]:
    if not content_type.startswith("multipart/form-data"):
        if raw and not content_type.startswith("application/json"):
            raise ValueError(f"a body of type {content_type!r}")
        return from_json(raw or b"{}"), {}
    # aiohttp's own reader would spool each upload to a temporary file.
    boundary = content_type.partition("boundary=")[2].strip('"')
    body, files = {}, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        head, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
        if names["name"] == "payload_json":
            body = from_json(data)
        else:
            files[names["name"]] = Upload(names["filename"], data)
    return body, files


def _response(status: int, answer: object, headers: dict[str, str]) -> web.Response:
    if answer is None:
        return web.Response(status=status, headers=headers)
    # discord.py reads JSON only under exactly this type, and takes a 429 with no Via for a ban.
    headers = {**headers, "Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(status=status, body=to_json(answer), headers=headers)
