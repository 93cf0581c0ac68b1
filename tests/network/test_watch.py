"""The watch over the line, with its times cut to hundredths of a second."""

import asyncio

import pytest

from bot.network import watch
from bot.network.watch import Answers, Watch

JSON = {"Content-Type": "application/json"}


class Response:
    def __init__(self, method, status, headers, code):
        self.method, self.status, self.headers, self.code = method, status, headers, code
        self.ok, self.content_type = status < 400, headers.get("Content-Type", "")

    async def json(self):
        return {"code": self.code}


class Line:
    def __init__(self):
        self.answers, self.events, self.now = Answers(), asyncio.Queue(), 1000.0
        self.silent, self.reads, self.hung_up = False, (200, JSON), asyncio.Event()
        report = self.events.put_nowait
        self.watch = Watch(
            self, self.answers, self.probe, lambda: self.now, lost=report, found=lambda: report("found")
        )

    def unheard(self, _):
        return [0] * self.silent

    async def nudge(self, _):
        pass

    def hang_up(self, _):
        self.hung_up.set()

    async def probe(self):
        await self.request("GET", "/commands", *self.reads)

    async def request(self, method, path, status, headers=JSON, code=0):
        self.answers.asked(method, path)
        await self.answers.answered(Response(method, status, headers, code))

    async def next(self):
        return await asyncio.wait_for(self.events.get(), 30)


@pytest.fixture
async def line(monkeypatch):
    for name in ("BEAT", "QUIET", "PATIENCE"):
        monkeypatch.setattr(watch, name, 0.02)
    line = Line()
    running = asyncio.create_task(line.watch.run(needed=lambda: True))
    await asyncio.sleep(0)
    yield line
    running.cancel()


async def test_a_silent_gateway_is_an_outage_and_is_hung_up_on(line):
    line.silent = True
    assert await line.next() <= 1000
    await asyncio.wait_for(line.hung_up.wait(), 30)
    line.silent = False
    assert await line.next() == "found"


@pytest.mark.parametrize(
    "answer",
    [
        (503, JSON),
        (429, {}),
        (429, JSON),
        (403, JSON, 40333),
        (403, {"Content-Type": "text/html"}),
        (429, {**JSON, "X-RateLimit-Global": "true"}),
    ],
)
async def test_a_look_finds_that_every_request_fails_though_none_was_made(line, answer):
    line.reads = answer
    await line.watch.look()
    assert line.watch.trouble == "Discord fails every request"


async def test_one_failing_message_stops_no_clock_but_several_do_until_one_goes_through(line):
    await line.request("PATCH", "/one", 500)
    while not line.answers.overdue:
        await line.watch.look()
    await line.watch.look()
    assert line.events.empty()
    await line.request("PATCH", "/another", 500)
    await line.next()
    assert line.watch.trouble == "Discord takes no messages"
    await line.request("POST", "/callback", 204, {})
    assert await line.next() == "found"


async def test_a_laptop_that_slept_was_out_of_reach_since_it_closed(line):
    line.now += 3600
    await line.watch.look()
    assert await line.next() <= 1000
    assert await line.next() == "found"
