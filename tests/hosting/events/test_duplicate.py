"""Duplicate boards on the real host."""

import asyncio
import itertools
import threading
import time
from datetime import UTC, timedelta, timezone
from types import SimpleNamespace

import pytest

from bot import ai
from bot.cogs.duplicate.pages.overviews import overview
from bot.events import duplicate
from bot.events.formats import RULES_OF
from bot.events.model import Decision, Format
from bot.hosting import computers
from bot.hosting.computers import NotReady
from bot.locales.voice import voice
from bot.runtime.strain import Strain
from bot.storage.stats.leaderboards import profile
from bot.table.model import Ending
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.ui.kit.pen import Pen
from bot.ui.table.private import private_view
from bot.ui.table.viewer import Viewer
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue
from tests.ui.test_screens import text_of

A, B, C = PEOPLE[:3]


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url) as opened:
        yield opened


async def board(venue, person, place=PLACE, zone=UTC):
    table = await venue.duplicate.next_board(await venue.duplicate.daily(place, person, zone), person)
    await venue.wait()
    return table


async def play_first_cards(venue, table, person, moves=99):
    while table.table.in_play and (moves := moves - 1) >= 0:
        await table.play(person, table.snapshot.step, table.state.match.legal[0])
        await venue.wait()
    await venue.services.tasks.idle()


async def test_the_same_play_meets_the_same_cards_across_a_restart_and_another_chat_has_other_boards(venue):
    await play_first_cards(venue, first := await board(venue, A), A)
    await play_first_cards(venue, await board(venue, B), B, moves=3)
    await venue.restart()
    await play_first_cards(venue, second := await board(venue, B), B)
    assert first.state.match == second.state.match
    assert (first.table.ending, len(first.state.match.hands)) == (Ending.PLAYED, 1)
    others = [await board(venue, A), await board(venue, A, Place.shared_dm(5))]
    assert len({table.state.secret for table in (first, *others)}) == 3
    assert not (await venue.database.read(profile, GUILD, A.id)).totals


async def test_one_person_has_a_rival_an_unfinished_board_is_bottom_and_deals_open_with_the_close(venue):
    await play_first_cards(venue, played := await board(venue, A), A)
    live = await venue.duplicate.daily(PLACE, A, UTC)
    assert sum(duplicate.matchpoints(live.event, 1).values()) == 100
    unfinished = await board(venue, B)
    assert [duplicate.may_see(live.event, person.id, 1) for person in (A, B, C)] == [True, False, False]
    assert played.snapshot.secret is None
    assert played.state.export(finished_only=True)["hands"] == []

    await venue.wait(24 * 3600)
    assert unfinished.table.ending is Ending.OVERTAKEN
    entrant = live.event.entrant_of(B.id).id
    assert duplicate.boards_of(live.event, entrant)[0].result.how is Decision.UNFINISHED
    assert RULES_OF[live.event.format].standings(live.event)[-1][:2] == (entrant, 3)
    await venue.restart()
    assert (await venue.host.find(played.table.id)).snapshot.secret == played.state.secret


async def test_there_is_no_second_try_by_giving_up_or_by_a_change_of_time_zone(venue):
    for number in range(1, 5):
        table = await board(venue, A, zone=timezone(timedelta(hours=number)))
        assert table.table.board == number
        with pytest.raises(Refusal):
            await table.vote(A, Ending.CANCELLED)
        await table.vote(A, Ending.CONCEDED)
    assert await board(venue, A) is None


async def test_a_streak_counts_the_days_in_a_row_on_which_every_board_was_played_out(venue, monkeypatch):
    monkeypatch.setitem(duplicate.BOARDS, Format.DAILY, 1)
    streaks = []
    for gives_up in (False, False, True):
        while table := await board(venue, A):
            await (table.vote(A, Ending.CONCEDED) if gives_up else play_first_cards(venue, table, A))
        streaks.append(duplicate.streak((await venue.duplicate.daily(PLACE, A, UTC)).event, 2))
        await venue.wait(24 * 3600)
    assert streaks == [1, 2, 0]


async def test_the_day_ends_at_midnight_in_the_realms_zone(venue):
    tehran = timezone(timedelta(hours=3, minutes=30))
    event = (await venue.duplicate.daily(PLACE, A, tehran)).event
    assert (event.day, event.closes_at % 86400) == ("2027-01-15", 20.5 * 3600)
    assert venue.duplicate.next_day_at(event, UTC) == event.closes_at + 3.5 * 3600
    await venue.wait(event.closes_at - venue.now)
    assert (await venue.duplicate.day_before((await venue.duplicate.daily(PLACE, A, tehran)).event)).over


def view_of(table, event=None):
    return text_of(private_view(Pen(voice()), table.snapshot, Viewer(A.id, event=event)))


async def test_a_board_waits_for_the_search_and_says_so(venue, monkeypatch):
    async def not_yet(*_):
        raise NotReady

    table = await board(venue, A)
    with monkeypatch.context() as warming:
        warming.setattr(venue.services.computers, "choose_steadily", not_yet)
        while table.snapshot.mover:
            await play_first_cards(venue, table, A, moves=1)
        assert "not running here" in view_of(table)
    await venue.wait(3)
    assert table.snapshot.mover == A.id
    assert "not running here" not in view_of(table)


async def test_an_upgrade_of_the_computers_in_mid_event_is_told_to_entrants_and_in_the_standings(
    venue, monkeypatch
):
    monkeypatch.setitem(duplicate.BOARDS, Format.DAILY, 1)
    await (await board(venue, B)).vote(B, Ending.CONCEDED)
    table = await board(venue, A)
    assert "updated" not in view_of(table, (await venue.duplicate.daily(PLACE, A, UTC)).event)
    monkeypatch.setattr(ai, "EDITION", ai.EDITION + 1)
    await venue.restart()
    await venue.services.tasks.idle()
    live, table = await venue.duplicate.daily(PLACE, A, UTC), await board(venue, A)
    assert "computers were updated" in view_of(table, live.event)
    await play_first_cards(venue, table, A)
    lines = text_of(overview(Pen(voice()), live.event, B.id)).splitlines()
    assert [line.endswith("†") for name in (A.name, B.name) for line in lines if name in line] == [
        True,
        False,
    ]


async def test_a_boards_computers_play_for_every_point_of_a_kot(venue, monkeypatch):
    needs = set()
    monkeypatch.setattr(computers, "_remembered", computers._remembered.__wrapped__)
    monkeypatch.setattr(ai, "choose", lambda view, *_: needs.add(min(view.needs)) or view.legal[0])
    await play_first_cards(venue, await board(venue, A), A, moves=2)
    assert needs == {7}


async def test_a_forced_or_remembered_move_waits_behind_no_search(venue):
    def choose(view):
        return venue.services.computers.choose_steadily(view, ai.Level.NORMAL, "secret")

    match = (await board(venue, A)).state.match
    view = match.view(match.turn)
    assert len(view.legal) > 1
    chosen, searching = await choose(view), threading.Event()
    venue.services.computers._boards.submit(searching.wait)
    try:
        async with asyncio.timeout(60):
            assert await choose(view) == chosen
            assert await choose(view._replace(legal=view.legal[-1:], step=99)) == view.legal[-1]
    finally:
        searching.set()


@pytest.mark.parametrize(("strain", "took", "rest"), [(0, 0.02, 0), (1, 0.02, 0.04), (1, 0.001, 0.002)])
async def test_under_strain_a_boards_search_rests_by_its_cost_and_chooses_the_same(
    venue, monkeypatch, strain, took, rest
):
    match, rests = (await board(venue, A)).state.match, []
    view, players = match.view(match.turn), venue.services.computers
    monkeypatch.setattr(computers, "_remembered", computers._remembered.__wrapped__)
    clock = SimpleNamespace(
        sleep=rests.append, perf_counter=time.perf_counter, thread_time=itertools.count(0, took).__next__
    )
    monkeypatch.setattr(computers, "time", clock)
    at_ease = await players.choose_steadily(view, ai.Level.NORMAL, "secret")
    monkeypatch.setattr(Strain, "level", strain)
    assert await players.choose_steadily(view, ai.Level.NORMAL, "secret") == at_ease
    assert rests[-1] == pytest.approx(rest)


async def test_a_move_to_the_west_leaves_no_hours_without_boards(venue):
    first = await venue.duplicate.daily(PLACE, A, UTC)
    await venue.wait(first.event.closes_at + 3600 - venue.now)
    table = await board(venue, B, zone=timezone(timedelta(hours=-8)))
    assert table.table.event != first.event.id


@pytest.mark.parametrize(("before", "down"), [(60, 120), (300, 8 * 3600), (3600, 3500)])
async def test_whoever_an_outage_cut_short_at_midnight_finishes_and_keeps_their_streak(venue, before, down):
    await play_first_cards(venue, await board(venue, A), A, moves=2)
    first = (await venue.duplicate.daily(PLACE, A, UTC)).event
    await venue.wait(first.closes_at - before - venue.now)
    await venue.restart(after=down)
    await venue.wait(duplicate.OVERTIME - 60)
    assert (await board(venue, B)).table.event != first.id
    for _ in range(4):
        await play_first_cards(venue, table := await board(venue, A), A)
        assert table.table.event == first.id
    today = venue.events.live[(await board(venue, A)).table.event].event
    assert (today.day > first.day, today.entrant_of(A.id).streak) == (True, 1)
    await venue.wait(61)
    assert venue.events.live[first.id].event.over


@pytest.mark.parametrize(
    ("boards", "before", "down"),
    [(4, 60, 120), (1, 7200, 3600), (1, 60, 25 * 3600)],
    ids=["everyone had finished", "it ended in good time", "the next day is over too"],
)
async def test_an_outage_does_not_otherwise_keep_a_daily_deal_open(venue, boards, before, down):
    for _ in range(boards):
        await play_first_cards(venue, await board(venue, A), A)
    first = (await venue.duplicate.daily(PLACE, A, UTC)).event
    await venue.wait(first.closes_at - before - venue.now)
    await venue.restart(after=down)
    await venue.wait(max(first.closes_at - venue.now, 0) + 1)
    assert venue.events.live[first.id].event.over
