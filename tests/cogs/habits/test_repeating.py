"""Tournaments that repeat."""

from datetime import UTC
from zoneinfo import ZoneInfo

import pytest

from bot.events.model import Stage
from bot.hosting.events import series
from bot.storage.errors import StorageError
from bot.storage.matches import events
from tests.cogs.habits.server import AMSTERDAM, DAY, HOUR, moment
from tests.cogs.tournaments.cup import Cup


def starts(first, count, days=1, zone=AMSTERDAM):
    schedule, at, found = series.first(days, moment(first), AMSTERDAM), moment(first), []
    for _ in range(count):
        schedule, at = series.following(schedule, at, zone)
        found.append(at)
    return found


async def daily(server, at="03-10 19:00"):
    await server.open(at)
    await server.command(repeat="daily", start="20:00", players=2, name="Evening cup")


async def organise(server, *actions):
    panel = await server.press(server.boss, "organise")
    for action in actions:
        await server.press(server.boss, action, panel)
    return panel


def test_the_local_time_holds_through_summer_time():
    assert starts("03-29 20:00", 1) == [moment("03-29 20:00") + 23 * HOUR]
    assert starts("10-22 20:00", 1, days=7) == [moment("10-22 20:00") + 7 * DAY + HOUR]


def test_a_skipped_hour_moves_one_edition_and_a_doubled_hour_has_one():
    assert starts("03-29 02:30", 2) == [moment("03-30 03:30"), moment("03-31 02:30")]
    first = moment("10-25 02:30")
    assert starts("10-25 02:30", 2) == [first + DAY, first + 2 * DAY + HOUR]


@pytest.mark.parametrize("zone", [UTC, ZoneInfo("Asia/Tehran"), ZoneInfo("Pacific/Kiritimati")])
def test_a_change_of_zone_moves_no_start_and_brings_the_new_zones_summer_time(zone):
    first = moment("03-28 20:00")
    assert starts("03-28 20:00", 3, zone=zone) == [first + DAY, first + 2 * DAY, first + 3 * DAY]


def test_a_weekly_edition_that_overran_is_followed_on_the_same_weekday():
    schedule = series.first(7, moment("03-03 20:00"), AMSTERDAM)
    assert series.following(schedule, moment("03-17 19:50"), AMSTERDAM)[1] == moment("03-24 20:00")


async def test_it_needs_a_start_and_a_server_that_has_the_bot(server, discord, inside):
    await server.open("03-10 19:00")
    assert "needs a time" in (await server.command(repeat="daily")).text
    group = Cup(discord, inside, 2, in_group=True)
    assert "only in a server" in (await group.command(repeat="weekly", start="20:00")).text
    assert not server.editions


async def test_the_next_opens_when_the_last_has_ended_with_its_name_and_rules(server):
    await daily(server)
    first, message = server.event, server.message
    assert "It repeats every day." in message.text
    await server.until("03-10 19:50")
    await server.win_the_edition(*server.users[:2])
    second = server.event
    assert (second.name, second.choices, second.entrants) == (first.name, first.choices, ())
    assert second.starts_at == moment("03-11 20:00")
    assert f"<t:{second.starts_at:.0f}:F>" in message.text
    assert "It repeats every day." in server.message.text


@pytest.mark.long
async def test_three_in_a_row_that_nobody_enters_stop_it_and_one_entry_counts_afresh(server):
    await daily(server)
    await server.until("03-12 12:00")
    await server.press(server.users[0], "enter")
    await server.until("03-15 12:00")
    assert not server.told("no longer repeats")
    await server.until("03-16 12:00")
    assert all(one.over for one in server.editions)
    assert len(server.told("Nobody entered 3 times in a row")) == len(server.told("too few checked in")) == 1


async def test_calling_one_off_skips_it_and_stopping_makes_it_the_last(server):
    await daily(server)
    await organise(server, "off", "off:sure")
    assert (server.event.starts_at, server.event.series.empty) == (moment("03-11 20:00"), 0)
    await organise(server, "last", "last:sure")
    assert server.told("stopped it from repeating")
    assert "It no longer repeats." in server.message.text
    await server.until("03-11 21:00")
    assert [one.stage for one in server.editions if not one.over] == []


@pytest.mark.parametrize("fails", ["create", "save"])
async def test_a_kill_while_the_next_opens_neither_loses_nor_doubles_it(server, monkeypatch, fails):
    await daily(server)
    real, failed = getattr(events, fails), []

    def write(connection, *arguments):
        if fails == "create" or arguments[1].series.next_at:
            failed.append(fails)
            raise StorageError("killed")
        real(connection, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(events, fails, write)
        await organise(server, "off", "off:sure")
    assert failed
    await server.kill()
    await server.kill()
    assert [one.over for one in server.editions] == [True, False]
    assert server.event.starts_at == moment("03-11 20:00")
    assert len(server.showing("It repeats every day.")) == 1


async def test_an_outage_of_days_moves_the_open_edition_on_with_its_entries(server):
    await daily(server)
    await server.press(server.users[0], "enter")
    await server.until("03-10 19:50")
    await server.kill(back_at="03-14 03:00")
    (event,) = server.editions
    assert (event.stage, event.starts_at, len(event.entrants)) == (Stage.ENTERING, moment("03-14 20:00"), 1)
    await server.until("03-14 21:00")
    assert server.event.starts_at == moment("03-15 20:00")


async def test_a_short_outage_delays_one_edition_only(server):
    await daily(server)
    await server.kill(back_at="03-10 20:20")
    assert server.event.starts_at == pytest.approx(moment("03-10 20:30"), abs=30)
    await server.until("03-10 21:00")
    assert server.event.starts_at == moment("03-11 20:00")


async def test_it_goes_on_at_the_limit_of_open_tournaments(server):
    await daily(server)
    for _ in range(4):
        await server.command(players=2)
    assert "your share" in (await server.command(players=2)).text
    await server.until("03-10 21:00")
    assert [one.starts_at for one in server.editions if not one.over] == [None] * 4 + [moment("03-11 20:00")]


async def test_it_outlasts_a_forgotten_organiser_and_names_them_no_more(server):
    await daily(server)
    await server.inside.bot.events.forget(server.boss.id, [])
    await server.inside.bot.router.app.forgetting.erase(server.boss.id, [])
    await server.until("03-10 21:00")
    assert (server.event.organiser.id < 0, server.event.organiser.name, server.event.name) == (True, "", "")


async def test_removing_the_bot_ends_the_series(server, discord):
    await daily(server)
    discord.remove_bot(server.guild)
    await server.inside.until(lambda: server.editions[0].over)
    await server.settle()
    assert len(server.editions) == 1
