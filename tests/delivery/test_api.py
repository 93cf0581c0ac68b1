"""Calls with an interaction's token, and how each kind of refusal comes out."""

import json
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot.delivery.requests import api, budget
from bot.delivery.requests.budget import BanGuard
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.requests.traffic import trace
from bot.ui.kit.components import File, Screen

SCREEN = Screen([{"type": 10, "content": "حکم ♠"}])
VIA = {"Via": "1.1 google"}


def in_json(status, headers, **body):
    """discord.py reads JSON only under exactly this type."""
    return web.Response(
        status=status, body=json.dumps(body), headers=headers | {"Content-Type": "application/json"}
    )


def made():
    return in_json(200, {}, id="5")


def refusal(status, headers=VIA, **body):
    return in_json(status, headers, message="No", **body)


class Stage:
    """A server that gives the answers planned for it, and then a message."""

    def __init__(self):
        self.planned, self.heard = [], []

    async def serve(self, request):
        form = request.content_type == "multipart/form-data"
        body = await request.post() if form else await request.read()
        if form:
            body = body["payload_json"], body["files[0]"].filename, body["files[0]"].file.read()
        self.heard.append(SimpleNamespace(request=request, body=body))
        answer = self.planned.pop(0) if self.planned else made()
        return await answer(request) if callable(answer) else answer

    def edit(self, token="token", screen=SCREEN):
        return self.api.edit_by_token(token, api.ORIGINAL, screen)

    async def failure(self):
        with pytest.raises(Failed) as caught:
            await self.edit()
        return caught.value


@pytest.fixture
async def stage(monkeypatch):
    stage, application = Stage(), web.Application()
    application.router.add_route("*", "/{path:.*}", stage.serve)
    async with (
        TestServer(application) as server,
        aiohttp.ClientSession(trace_configs=[trace(BanGuard())]) as session,
    ):
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        monkeypatch.setattr(budget, "MOST_INVALID", 6)
        http = SimpleNamespace(_HTTPClient__session=session)
        stage.api = api.Api(SimpleNamespace(http=http, application_id=7))
        yield stage


async def test_a_delete_does_not_claim_to_have_a_body(stage):
    stage.planned = [web.Response(status=204)]
    await stage.api.delete_by_token("token", api.ORIGINAL)
    request = stage.heard[0].request
    assert (request.method, request.path_qs) == ("DELETE", "/api/v10/webhooks/7/token/messages/@original")
    assert "Content-Type" not in request.headers


async def test_a_file_arrives_whole(stage):
    pictured = SCREEN._replace(file=File("table.png", bytes(range(256)) * 900 + b"\r\n--"))
    await stage.edit(screen=pictured)
    payload, *file = stage.heard[0].body
    assert (json.loads(payload), File(*file)) == (api.content(pictured), pictured.file)


@pytest.mark.parametrize(
    ("answer", "status", "code"),
    [
        (lambda: refusal(429, {}, retry_after=1), 429, 0),
        (lambda: refusal(403, {}, code=40333), 0, 0),
        (lambda: web.Response(status=403, text="<html>"), 0, 0),
        (lambda: web.Response(text="<h1>Sign in</h1>"), 0, 0),
        (lambda: refusal(429, retry_after=9, code=30046), 429, Code.TOO_MANY_OLD_EDITS),
        (lambda: refusal(429, retry_after=9, code=400001), 429, Code.UPLOADS_LIMITED),
        (lambda: refusal(401, code=50027), 401, Code.BAD_TOKEN),
        (lambda: refusal(404, code=10008), 404, Code.UNKNOWN_MESSAGE),
    ],
)
async def test_a_ban_or_a_refusal_is_not_tried_again(stage, answer, status, code):
    stage.planned = [answer()]
    failure = await stage.failure()
    assert (failure.status, failure.code, len(stage.heard)) == (status, code, 1)


async def test_a_bad_form_says_which_part_was_bad(stage):
    errors = {"components": {"0": {"emoji": {"_errors": [{"message": "Invalid emoji"}]}}}}
    stage.planned = [refusal(400, code=50035, errors=errors)]
    assert "components.0.emoji: Invalid emoji" in (await stage.failure()).text


async def test_its_refusals_count_towards_the_ban(stage):
    stage.planned = [refusal(403) for _ in range(6)]
    assert [(await stage.failure()).status for _ in range(7)] == [403] * 6 + [0]
    await stage.api.answer(9, "token", 6)
    assert len(stage.heard) == 7


@pytest.mark.parametrize(
    "said", [b"", b"not HTTP\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\n{"]
)
async def test_a_broken_answer_is_a_passing_failure_that_quotes_no_token(stage, said):
    async def broken(request):
        request.transport.write(said)
        request.transport.close()
        return web.Response()

    stage.planned = [broken]
    failure = await stage.failure()
    assert failure.temporary
    assert "token" not in str(failure)
    assert await stage.edit() == 5
