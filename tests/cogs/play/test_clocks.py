"""Alerts, timeouts, cover and expiry, on simulated time."""

import re

import pytest

from bot.ai import normal
from tests.cogs.club import open_club

DAY = 86_400


def seconds_left(club, player):
    return round(int(re.search(r"<t:(\d+):R>", player.view.text)[1]) - club.env.now().timestamp(), 3)


async def under_way(club, **options):
    """Four people, each past the first move with its double time."""
    players = await club.start(4, **options)
    await club.move(5)
    return players


async def until_turn_of(club, player):
    while club.mover is not player:
        await club.move()


@pytest.mark.parametrize(("clock", "alert", "limit"), [("normal", 20, 60), ("fast", 10, 20)])
async def test_a_slow_player_gets_one_mention_and_then_a_computers_move(club, clock, alert, limit):
    await under_way(club, clock=clock)
    slow = club.mover
    assert seconds_left(club, slow) == limit
    await club.wait(alert - 1)
    assert not club.alerts
    await club.wait(limit - alert)
    (mention,) = club.alerts
    assert f"<@{slow.id}>" in mention.raw
    assert "hand" in mention.actions
    assert club.step == 5
    await club.wait(1.5)
    assert club.step == 6
    assert re.search("Time ran out, so a computer chose `.+` for you", slow.view.text)
    assert not club.alerts


@pytest.mark.parametrize(("level", "signals"), [("easy", False), ("normal", True)])
async def test_a_computer_that_moves_for_someone_reads_no_signal_from_an_easy_partner(
    club, monkeypatch, level, signals
):
    await club.start(2, level=level)
    seats, move = [], normal.move
    monkeypatch.setattr(normal, "move", lambda seat: seats.append(seat) or move(seat))
    await club.wait(300)
    assert {seat.signals for seat in seats if seat.seat in (0, 1)} == {signals}


async def test_the_hakem_has_double_time_and_then_a_computer_calls(club):
    await club.start(4)
    hakem = club.mover
    await club.wait(119)
    assert club.step == 0
    await club.wait(2)
    assert club.live.snapshot.view(None).trump
    assert "Time ran out" in hakem.view.text


async def test_a_first_move_has_double_time(club):
    await club.start(4)
    await club.move(2)
    assert seconds_left(club, club.mover) == 120


async def test_a_move_just_before_the_deadline_leaves_the_old_clock_nothing_to_do(club):
    await under_way(club)
    await club.wait(59.9)
    await club.move()
    assert not club.alerts
    await club.wait(15)
    assert club.step == 6
    assert club.live.state.movers == "p" * 6


async def test_other_presses_do_not_reset_the_clock(club):
    await under_way(club)
    await club.wait(50)
    await club.mover.press(club.table, "hand")
    await club.mover.press(await club.mover.slash("end"), "cancel")
    await club.wait(11)
    assert club.step == 6


async def test_two_timeouts_in_a_row_bring_cover_until_any_press(club):
    await under_way(club)
    away = club.mover
    await club.wait(61)
    await until_turn_of(club, away)
    await club.wait(61)
    assert "A computer is covering your seat" in away.view.text
    await club.move(7)
    assert "v" in club.live.state.movers
    await away.press(away.view, "help")
    assert "covering" not in away.view.text
    await until_turn_of(club, away)


async def test_after_four_timeouts_a_seat_has_15_seconds_for_five_moves(club):
    await under_way(club, target=20)
    staller, limits = club.mover, []
    for _ in range(4):
        await until_turn_of(club, staller)
        await club.wait(seconds_left(club, staller) + 0.5)
        await staller.press(club.table, "hand")
    for _ in range(6):
        await until_turn_of(club, staller)
        limits.append(round(seconds_left(club, staller)))
        await club.move()
    assert all(limit <= 16 for limit in limits[:5])
    assert limits[5] >= 59


async def test_a_lone_human_has_no_clock_and_can_move_after_a_day(club):
    (ali,) = await club.start(1, clock="fast")
    step = club.step
    await club.wait(DAY)
    assert (club.step, len(club.alerts)) == (step, 1)
    await club.move()
    assert club.step > step
    assert ali.view.moves


async def test_a_rated_table_with_the_clock_off_waits_a_day_too(club):
    await under_way(club, clock="off")
    await club.wait(DAY)
    await club.move()
    assert club.step == 6


async def test_with_the_clock_off_another_player_hands_over_an_idle_seat(club):
    players = await under_way(club, clock="off")
    idle = club.mover
    other = next(player for player in players if player is not idle)
    assert "5 minutes" in (await other.send(other.view, f"hokm:{club.live.table.id}:5:cover")).text
    await club.wait(301)
    assert "cover" not in idle.view.actions
    await other.press(other.view, "cover")
    assert club.live.state.movers[5] == "v"


async def test_a_table_with_everyone_away_pauses_costs_nothing_and_expires(club):
    await club.start(2)
    await club.wait(600)
    assert "Paused" in club.table.text
    requests, step = len(club.env.http_requests), club.step
    await club.wait(6 * DAY)
    assert (len(club.env.http_requests), club.step) == (requests, step)
    await club.wait(DAY + 1)
    assert "This table expired" in club.table.text
    assert not club.results


async def test_a_paused_table_goes_on_when_someone_comes_back(club):
    (ali,) = await club.start(1)
    await ali.slash("leave")
    assert club.live.table.paused
    await ali.press(club.table, "hand")
    assert ali.view.moves


@pytest.mark.parametrize("options", [{"players": 2}, {"preset": "hidden-rung"}, {"preset": "satat"}], ids=str)
async def test_clocks_and_cover_carry_one_player_through_every_phase(club, options):
    ali, _ = await club.start(2, target=2, clock="fast", **options)
    while not club.results:
        await (club.move() if club.mover is ali else club.wait(41))
    assert "won the match" in club.results[0].text


async def test_pauses_stop_the_clock(sqlite_url, monkeypatch):
    monkeypatch.setattr("bot.routing.double_taps.TOO_SOON", 0)
    async with open_club(sqlite_url, hokm_pace=10) as club:
        await club.start(4)
        assert seconds_left(club, club.mover) == 120 + 50
        await club.move(5)
        assert seconds_left(club, club.mover) == 60 + 20


async def test_a_computer_takes_the_same_pause_for_every_card(sqlite_url):
    async with open_club(sqlite_url, hokm_pace=100) as club:
        await club.start(1)
        while not club.mover:
            await club.wait(80)
        await club.move()
        while club.mover or not club.live.snapshot.view(None).trick:
            await (club.move() if club.mover else club.wait(80))
        step, due = club.step, min(club.live.snapshot.due.values()) - club.env.now().timestamp()
        assert 0 < due <= 80
        await club.wait(due - 1)
        assert club.step == step
        await club.wait(2)
        assert club.step == step + 1
