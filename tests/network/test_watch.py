"""The watch over the connection, with its times cut to hundredths of a second."""

import asyncio
import time
from datetime import UTC, datetime
from email.utils import formatdate

import pytest
from yarl import URL

from bot.delivery.requests import budget
from bot.network import answers, discord_time, watch
from bot.network.watch import Watch

JSON = {"Content-Type": "application/json"}


class Response:
    def __init__(self, method, path, status, headers, code):
        self.url = URL(path)
        self.method, self.status, self.headers, self.code = method, status, headers, code
        self.ok, self.content_type = status < 400, headers.get("Content-Type", "")

    async def json(self):
        return {"code": self.code}


class Line:
    def __init__(self):
        self.answers, self.guard, self.time = answers.Answers(), budget.BanGuard(), discord_time.DiscordTime()
        self.events, self.discord_ahead = asyncio.Queue(), 0
        self.silent, self.reads, self.hung_up = False, (200, JSON), asyncio.Event()
        report = self.events.put_nowait
        self.watch = Watch(
            self, self.time.now, self.probe, lost=lambda _, why: report(why), found=lambda: report("found")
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
        dated = {**headers, "Date": formatdate(time.time() + self.discord_ahead, usegmt=True)}
        self.answers.asked(method, path)
        for watcher in (self.guard, self.answers, self.time):
            await watcher.answered(Response(method, path, status, dated, code))

    async def next(self):
        return await asyncio.wait_for(self.events.get(), 30)


@pytest.fixture
async def line(monkeypatch):
    for name in ("BEAT", "QUIET", "PATIENCE"):
        monkeypatch.setattr(watch, name, 0.02)
    monkeypatch.setattr(answers, "PATIENCE", 0.02)
    monkeypatch.setattr(budget, "MOST_INVALID", 50)
    line = Line()
    running = asyncio.create_task(line.watch.run(needed=lambda: True))
    await asyncio.sleep(0)
    yield line
    running.cancel()


async def test_a_silent_gateway_is_an_outage_and_is_hung_up_on(line):
    line.silent = True
    assert await line.next() == "the gateway is silent"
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
    await line.watch.confirm()
    assert line.watch.trouble == "Discord fails every request"


async def test_one_failing_message_stops_no_clock_but_several_do_until_one_goes_through(line):
    await line.request("PATCH", "/one", 500)
    while not line.answers.overdue:
        await line.watch.confirm()
    await line.watch.confirm()
    assert line.events.empty()
    await line.request("PATCH", "/another", 500)
    await line.next()
    assert line.watch.trouble == "Discord takes no messages"
    await line.request("POST", "/callback", 204, {})
    assert await line.next() == "found"


def set_host_clock(monkeypatch, ahead):
    monkeypatch.setattr(discord_time, "utcnow", lambda: datetime.fromtimestamp(time.time() + ahead, UTC))


async def test_a_laptop_that_slept_was_out_of_reach_and_then_has_the_right_time(line, monkeypatch, caplog):
    line.discord_ahead = 3600
    set_host_clock(monkeypatch, 3600)
    assert [await line.next(), await line.next()] == ["this machine was asleep", "found"]
    assert line.time.now() == pytest.approx(time.time() + 3600, abs=1)
    assert not caplog.messages


@pytest.mark.parametrize(("ahead", "words"), [(-120, "2 min behind"), (3600, "60 min ahead of")])
async def test_setting_the_hosts_clock_moves_no_deadline_and_is_named_once(
    line, monkeypatch, caplog, ahead, words
):
    set_host_clock(monkeypatch, ahead)
    for _ in range(3):
        await line.watch.confirm()
    assert line.events.empty()
    assert line.time.now() == pytest.approx(time.time(), abs=1)
    assert [words in said for said in caplog.messages] == [True]


async def test_a_process_that_was_held_up_was_out_of_reach(line, monkeypatch):
    monkeypatch.setattr(watch, "STARVED", 0.1)
    time.sleep(0.2)  # noqa: ASYNC251
    assert [await line.next(), await line.next()] == ["the bot is starved of processor time", "found"]


async def test_several_presses_that_discord_gave_up_on_are_an_outage(line, monkeypatch):
    for code in (10062, 10062, *[10008] * 9):  # the last are presses on a message that has just been closed
        await line.request("POST", "/callback", 404, code=code)
    await line.watch.confirm()
    assert line.events.empty()
    await line.request("POST", "/callback", 404, code=10062)
    assert "answered too late" in await line.next()
    monkeypatch.setattr(answers, "LATELY", 0)
    assert await line.next() == "found"


async def test_it_is_an_outage_while_writes_are_held_back_to_avoid_a_ban(line):
    for _ in range(50):
        await line.request("PATCH", "/one", 403, code=50001)
    assert "would bring a ban" in await line.next()
