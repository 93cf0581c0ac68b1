"""`/hokm home`, and the panel that it posts."""

import discord
import pytest

from bot.cogs.home import pages
from bot.delivery.home.panel import BURIED_UNDER, FIRST_LOOK, LOOK_SELDOM, LOOK_SOON
from bot.delivery.home.subject import Overview
from bot.delivery.requests.api import SILENT
from bot.events.model import Event, Format
from bot.locales.voice import LANGUAGES, voice
from bot.table.model import Person, Seat, Start, Table
from bot.table.place import Place
from bot.table.setup import Setup
from bot.ui.kit.pen import Pen
from tests.cogs.club import walk


async def test_only_a_manager_makes_a_home_and_only_of_a_channel_that_takes_the_panel(club):
    admin = club.moderator(manage_guild=True)
    mute = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    assert "Manage Server" in (await club.join("Ali").slash("home")).text
    assert (
        "write in" in (await admin.slash("home", club.guild.create_text_channel("x", overwrites=mute))).text
    )
    assert not [one for one in club.public if "Ping me" in one.labels]


async def test_the_panel_moves_with_the_home_and_goes_with_it(club, house):
    assert house.panel.labels == ["Play", "Ping me", "Learn", "Daily deal", "Leaderboard"]
    first, other = house.panel.id, club.guild.create_text_channel("other")
    await house.admin.slash("home")
    assert house.panel.id > first
    await house.admin.slash("home", other)
    assert house.panel.stored.channel_id == other.id
    await house.admin.slash("home", off=True)
    assert not house.panels
    await club.restart()
    await house.admin.slash("home")
    assert house.panel.stored.channel_id == club.channel.id


@pytest.mark.parametrize("name", ["daily", "learn", "leaderboard"])
async def test_a_button_answers_privately_and_leaves_the_panel_as_it_is(club, house, name):
    before = house.panel.raw
    answer = await house.press(club.join("Ali"), name)
    assert answer.stored.is_ephemeral
    assert "no longer works" not in answer.text
    assert answer.parts[1:] or name == "leaderboard"
    assert house.panel.raw == before


async def test_it_lists_who_waits_and_then_their_table_and_no_card_edits_it(club, house):
    await house.play("Ali", "Sara")
    assert "Ali, Sara\n-# Hokm · 2 free seats" in house.panel.text
    await house.play("Reza", "Mina")
    (thread,) = club.channel.threads
    assert f"/{thread.id})" in house.panel.text
    assert "Nobody is waiting" in house.panel.text
    edits = house.panel_edits
    await club.move(4)
    assert house.panel_edits == edits > 0
    await club.restart()
    await club.wait(FIRST_LOOK)
    assert house.panel_edits == edits


async def test_it_keeps_a_sleeping_table_across_a_restart_and_drops_it_at_its_end(club, house):
    ali, _ = await club.start(2, players=2, clock="daily")
    await club.wait(600)
    await club.restart()
    assert not club.bot.host.live
    assert "Ali, Sara" in house.panel.text
    await ali.press(await ali.slash("end"), "concede")
    assert "Ali" not in house.panel.text


async def test_it_shows_nothing_of_a_channel_that_some_of_its_readers_cannot_see(club, house):
    hidden = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.guild.me: discord.PermissionOverwrite(view_channel=True),
        house.admin.member: discord.PermissionOverwrite(view_channel=True),
    }
    staff = club.guild.create_text_channel("staff", overwrites=hidden)
    await house.admin.slash("new", staff)
    await house.admin.slash("tournament", staff, name="Staff cup")
    await club.join("Sara").slash("new", lounge := club.guild.create_text_channel("lounge"))
    await house.admin.slash("tournament", lounge, name="Friday cup", start="in 2 hours")
    await house.press(club.join("Reza"), "daily")
    text = house.panel.text
    assert [word for word in ("Admin", "Staff cup", "Sara", "Friday cup", "Reza") if word in text] == [
        "Sara",
        "Friday cup",
    ]
    assert "<t:" in text


async def test_it_follows_the_language_and_forgets_a_name(club, house):
    (ali,) = await house.play("Ali")
    settings = await house.admin.slash("settings")
    await house.admin.send(settings, "house:language", component_type=3, values=["nl"])
    assert "Spelen" in house.panel.labels
    question = await ali.slash("forget")
    await ali.send(question, "forget:leave")
    assert "Ali" not in house.panel.text


@pytest.mark.parametrize("may_read", [True, False])
async def test_a_deleted_panel_comes_back_although_nothing_changes(club, house, may_read):
    if not may_read:
        await house.deny_bot(read_message_history=True)
    house.backend.delete_message(club.channel.id, house.panel.id)
    await club.wait(LOOK_SOON)
    assert house.panel.stored.flags & SILENT


async def test_a_deleted_panel_comes_back_with_the_next_change(club, house):
    house.backend.delete_message(club.channel.id, house.panel.id)
    await club.join("Ali").slash("new")
    assert "Ali" in house.panel.text


async def test_a_buried_panel_is_posted_anew_unless_it_is_pinned(club, house):
    first = house.panel.id
    await house.chat(BURIED_UNDER - 1)
    await club.wait(LOOK_SOON)
    assert house.panel.id == first
    await house.chat(1)
    await club.wait(LOOK_SELDOM)
    assert house.panel.id == house.posted_in(club.channel)[-1].id != first

    house.backend.get_message(club.channel.id, pinned := house.panel.id).pinned = True
    await house.chat(BURIED_UNDER)
    await club.wait(LOOK_SELDOM)
    assert house.panel.id == pinned


async def test_a_quiet_day_costs_no_edit_and_few_looks(club, house):
    before = len(club.env.http_requests)
    await club.wait(24 * 3600)
    made = club.env.http_requests[before:]
    assert {one.method for one in made} == {"GET"}
    assert len(made) < 24 * 3600 / LOOK_SELDOM + 5


async def test_a_locked_home_keeps_its_panel_and_is_left_alone_until_it_opens(club, house):
    first = house.panel.id
    await house.deny_bot(send_messages=True)
    await house.chat(BURIED_UNDER)
    before = len(club.env.http_requests)
    await club.wait(3600)
    assert (house.panel.id, len(club.env.http_requests)) == (first, before)
    await club.join("Ali").slash("new", club.guild.create_text_channel("other"))
    assert "Ali" in house.panel.text
    await house.deny_bot()
    await club.wait(LOOK_SOON)
    assert house.panel.id != first


@pytest.mark.parametrize("language", LANGUAGES)
def test_fifty_tables_with_the_longest_names_fit_one_message(language):
    place = Place.in_server(2**62, 2**62)
    url = f"https://discord.com/channels/{2**62}/{2**62}/{2**62}"
    seats = tuple(Seat(Person(n + 1, "*" * 32)) for n in range(4))
    tables = [
        Table(10**11 + n, 1, place, seats[0].person, Setup(), seats, "", n, n, start=Start(n % 2 or None))
        for n in range(50)
    ]
    cups = [Event(n, Format.SWISS, place, seats[0].person, {}, n, "*" * 99, starts_at=2e9) for n in range(10)]
    overview = Overview([(one, url) for one in tables], [(one, url) for one in cups])
    parts = list(walk(pages.panel(pen := Pen(voice(language)), overview).parts))
    text = "".join(part.get("content", "") for part in parts)
    assert len(parts) <= 40
    assert len(text) <= 3500
    assert pen.t.number(42) in text
