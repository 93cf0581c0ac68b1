import asyncio
import threading
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.delivery import painter
from bot.delivery.requests import budget
from bot.delivery.requests.budget import BanGuard, Budget, NearBan
from bot.delivery.requests.traffic import trace
from bot.runtime import allowance
from bot.settings import Settings


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 100.0

        def perf_counter(self):
            return self.now

    clock = Clock()
    for module in (budget, allowance):
        monkeypatch.setattr(module, "time", clock)
    return clock


def granted(tickets):
    return [number for number, ticket in enumerate(tickets) if ticket.granted.done()]


async def test_a_place_comes_free_a_second_after_its_answer(clock):
    allowance = Budget()
    tickets = [allowance.queue(lane, lambda: True) for lane in range(50)]
    assert len(granted(tickets)) == 48
    clock.now += 5
    allowance.release(tickets[0])
    assert len(granted(tickets)) == 48
    clock.now += 1
    allowance.release(tickets[1])
    assert len(granted(tickets)) == 49


async def test_it_has_room_for_exactly_as_many_as_it_grants(clock):
    allowance = Budget()
    for urgent in (False, True):
        room = sum(allowance.has_room(count, urgent=urgent) for count in range(1, 50))
        tickets = [allowance.queue((urgent, lane), lambda urgent=urgent: urgent) for lane in range(50)]
        assert len(granted(tickets)) == room > 0


async def test_the_player_to_move_goes_first_and_the_rest_in_order(clock):
    allowance, mover = Budget(share=1 / 48), None
    tickets = [allowance.queue(lane, lambda lane=lane: lane == mover) for lane in range(4)]
    mover = 3
    allowance.release(tickets[0], used=False)
    assert granted(tickets) == [0, 3]
    allowance.release(tickets[3], used=False)
    assert granted(tickets) == [0, 1, 3]


async def test_public_tables_leave_room_for_an_urgent_hand_and_take_turns_in_a_channel(clock):
    allowance = Budget()
    same_channel = [allowance.queue("channel", lambda: False) for _ in range(3)]
    others = [allowance.queue(lane, lambda: False) for lane in range(60)]
    assert granted(same_channel) == [0]
    assert len(granted(others)) < 47
    assert allowance.queue("dm", lambda: True).granted.done()


async def test_writes_stop_short_of_the_ban_and_answers_go_on(clock, monkeypatch):
    monkeypatch.setattr(budget, "MOST_INVALID", 3)

    async def forbid(_):
        return web.json_response({"code": 50001}, status=403)

    application = web.Application()
    application.router.add_route("*", "/{path}", forbid)
    async with (
        TestServer(application) as server,
        aiohttp.ClientSession(trace_configs=[trace(BanGuard())]) as session,
    ):
        for _ in range(3):
            await session.patch(server.make_url("/message"))
        with pytest.raises(NearBan):
            await session.patch(server.make_url("/message"))
        assert (await session.post(server.make_url("/callback"))).status == 403
        clock.now += 601
        assert (await session.patch(server.make_url("/message"))).status == 403


def test_pictures_beyond_the_allowance_are_booked_in_turn():
    drawer = painter.Painter(per_second=2)
    assert [drawer.book(100, 1) for _ in range(11)] == [100] * 8 + [100.5, 101, 101.5]
    assert drawer.book(101, 1) == 102


def test_short_of_pictures_a_table_that_has_one_keeps_it_until_the_wait_is_long():
    drawer, admitted = painter.Painter(per_second=2), []
    for _ in range(15):
        admitted.append((drawer.admits(100, had_one=False), drawer.admits(100, had_one=True)))
        drawer.book(100, 1)
    assert admitted == [(True, True)] * 5 + [(False, True)] * 8 + [(False, False)] * 2
    assert drawer.admits(106, had_one=False)


def test_a_crowd_that_has_not_moved_yet_gets_no_more_pictures_than_can_be_kept_up():
    drawer, admitted = painter.Painter(per_second=2), 0
    for table in range(30):
        if drawer.admits(100 + table, had_one=False):
            admitted += 1
            drawer.book(100 + table, table)
    assert admitted == 6
    assert drawer.admits(100 + painter.IDLE_AFTER, had_one=False)


def test_by_default_a_hundred_tables_that_begin_together_keep_their_pictures():
    drawer = painter.Painter(Settings.model_fields["hokm_pictures_per_second"].default)
    for table in range(100):
        assert drawer.admits(100, had_one=False)
        drawer.book(100, table)
    for move in range(3000):  # at the pace of a table with three computers
        now = 101 + move / 75
        assert drawer.book(now, move % 100) == now
        assert drawer.admits(now, had_one=True)


async def test_tables_give_up_their_pictures_only_once_the_worker_has_long_been_behind(clock, monkeypatch):
    monkeypatch.setattr(painter, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    drawer, release = painter.Painter(per_second=80), threading.Event()
    drawing = asyncio.gather(*(drawer.picture(release.wait) for _ in range(20)))
    await asyncio.sleep(0)
    admitted = [drawer.admits(100, had_one=False)]
    clock.now += painter.BEHIND_AFTER + 1
    admitted += [drawer.admits(100, had_one=False), drawer.admits(100, had_one=True)]
    release.set()
    await drawing
    assert [*admitted, drawer.admits(100, had_one=False)] == [True, False, False, True]
    drawer.close()
