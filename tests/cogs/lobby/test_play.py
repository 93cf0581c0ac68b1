"""Where Play seats a member, from the panel and from `/hokm help`."""

import pytest

from bot.cogs.lobby import merging
from bot.storage.people import blocks
from bot.table.model import Person
from tests.cogs.lobby.members import Member, all_play, public, server
from tests.cogs.lobby.test_strangers import (  # noqa: F401
    Someone,
    nothing_is_logged_as_an_error,
    open_to_anyone,
)
from tests.loopback.players import read


@pytest.mark.parametrize("home", [True, False])
async def test_eight_who_press_at_once_are_at_two_tables_and_a_second_press_shows_their_own(inside, home):
    people = await server(inside, 8, home=home)
    buttons = [await one.button() for one in people]
    presses = [
        (one, inside.discord.press(one.user, at, "home:play"))
        for one, at in zip(people, buttons, strict=True)
    ]
    for one, event in presses:
        await one.settled(event)
    tables = [live.table for live in inside.bot.host.live.values()]
    assert [(table.in_play, table.start.rated, len(table.occupants)) for table in tables] == [
        (True, True, 4)
    ] * 2
    for one in people:
        assert one.table == one.seat.id
        assert read(await one.play()).table == one.seat.id
    assert len(inside.bot.host.live) == 2
    assert not inside.discord.api.trespasses


@pytest.mark.parametrize("home", [True, False])
async def test_the_lobby_is_a_message_only_where_no_panel_lists_it(inside, home):
    first, second = await server(inside, 2, home=home)
    before = public(first.chat)
    assert "1 of 4" in (await first.play()).text
    assert len(public(first.chat)) == len(before) + (not home)
    await (second.slash("join") if home else second.press("accept"))
    assert "2 of 4" in first.view.text


async def test_a_newcomer_has_cards_in_two_taps_and_anyone_else_after_a_minute(inside):
    [one] = await server(inside, 1)
    await one.play()
    await one.press("start")
    assert one.seat.in_play
    await one.slash("leave")
    view = await one.play()
    assert "start" not in read(view).actions
    early = inside.discord.press(one.user, view, f"hokm:{one.seat.id}:0:start")
    assert "after a minute" in (await one.settled(early)).text
    await inside.restart()
    await inside.skip(60)
    await one.press("start", view)
    assert one.seat.in_play


@pytest.mark.parametrize(
    "kind", ["bot's DM", "group DM", "server without the bot", "forced-ephemeral server"]
)
async def test_play_deals_a_newcomer_in_wherever_help_is(inside, kind):
    await inside.start()
    one = Someone(inside, "Ali", kind)
    await one.settled(inside.discord.press(one.user, await one.slash("help"), "home:play"))
    await one.press("start", one.view)
    [live] = inside.bot.host.live.values()
    assert live.table.in_play
    assert not live.table.lobby.open_since
    assert not inside.discord.api.trespasses


@pytest.mark.parametrize("home", [True, False])
async def test_whoever_pressed_first_has_no_power_over_the_lobby(inside, home):
    first, second = await server(inside, 2, home=home)
    await all_play([first, second])
    before = first.seat
    for verb in ("quick", "invite", "cut", "partners", "swap", "title", "anyone:yes", "start"):
        await first.settled(inside.discord.press(first.user, first.view, f"hokm:{before.id}:0:{verb}"))
    await first.slash("end")
    await first.settled(inside.discord.command(first.user, inside.discord.channel(first.chat.guild), "table"))
    assert second.seat == before
    await first.press("quit:seat", await first.play())
    assert second.seat.occupants == {second.user.id}


@pytest.mark.parametrize("how", ["play", "join"])
async def test_the_fullest_lobby_is_taken_but_none_that_is_hidden_daily_or_holding_a_seat(inside, how):
    comer, friend, *people = await server(inside, 11, home=False)
    discord, guild = inside.discord, comer.chat.guild
    comer.user.moderator = True
    secret = discord.channel(guild, thread=True, private=True)
    discord.admit_bot(secret)
    for one in people[:3]:
        one.chat = secret

    async def lobby(opener, *others, **options):
        await opener.slash("new", **options)
        table = public(opener.chat)[-1]
        for seat, one in enumerate(others, 1):
            await one.press(f"sit:{seat}", table)

    await lobby(*people[:3])
    await lobby(*people[3:6], clock="daily")
    await lobby(people[3])
    await lobby(*people[4:6])
    await lobby(*people[6:8])
    dialog = await people[6].press("invite", public(comer.chat)[-1])
    hold = f"hokm:{people[6].seat.id}:0:hold:partner"
    await people[6].settled(discord.pick(people[6].user, dialog, hold, [friend.user]))
    await (comer.play() if how == "play" else comer.slash("join"))
    assert comer.seat.tempo.watched
    assert comer.seat.occupants == {comer.user.id, people[4].user.id, people[5].user.id}


async def test_a_block_keeps_two_lobbies_apart_and_they_merge_once_it_is_out_of_the_way(inside):
    ali, sara, reza, mina = people = await server(inside, 4)
    await inside.bot.database.write(blocks.add, ali.user.id, Person(reza.user.id, "Reza"))
    await all_play([ali, sara, reza])
    await inside.skip(merging.AFTER)
    assert ali.seat is sara.seat is not reza.seat
    views = [one.view for one in people[1:3]]
    await ali.press("quit:seat")
    await inside.skip(merging.AFTER)
    assert sara.seat is reza.seat
    assert [one.view for one in (sara, reza)] == views
    assert all("2 of 4" in view.text for view in views)
    await inside.restart()
    await mina.play()
    assert all("3 of 4" in view.text for view in views)


async def test_two_pairs_who_opened_their_tables_to_anyone_are_dealt_in_together(inside):
    await inside.start()
    openers = [Someone(inside, name) for name in ("Ali", "Sara")]
    await inside.until(lambda: len(inside.bot.guilds) == 2)
    friends = [Member(inside, "Friend", one.chat) for one in openers]
    for opener, friend in zip(openers, friends, strict=True):
        await opener.slash("new")
        await open_to_anyone(opener)
        await friend.press("sit:2")
    await inside.skip(merging.AFTER)
    [live] = inside.bot.host.live.values()
    assert live.table.in_play
    assert abs(live.table.seat_of(openers[0].user.id) - live.table.seat_of(friends[0].user.id)) == 2
    assert {one.table for one in friends} == {live.table.id}
    assert sum(bool(public(one.chat)) for one in openers) == 1


async def test_strangers_stay_in_reach(inside):
    first, second, third = await server(inside, 3)
    stranger = Someone(inside, "Far", "bot's DM")
    await stranger.slash("join")
    await all_play([first, second])
    await third.slash("join", anywhere=True)
    await inside.skip(60)
    await second.press("elsewhere")
    assert second.table == third.table == stranger.table != first.table
    assert read(await third.play()).table == stranger.table


async def test_play_brings_home_someone_who_waits_alone_for_strangers(inside):
    first, second = await server(inside, 2)
    await first.slash("join")
    assert first.seat.lobby.open_since
    await all_play([second, first])
    assert [live.table.occupants for live in inside.bot.host.live.values()] == [
        {first.user.id, second.user.id}
    ]


async def test_from_another_channel_play_opens_its_lobby_at_home(inside):
    first, second = await server(inside, 2)
    first.chat = inside.discord.channel(second.chat.guild)
    await all_play([first, second])
    assert first.seat is second.seat
    assert first.seat.place.channel == second.chat.id
    assert not public(first.chat)
