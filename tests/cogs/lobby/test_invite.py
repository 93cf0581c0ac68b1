"""Invite, codes and the role's ping, as players meet them."""

import re
from dataclasses import replace

from simcord.results import ResponseMessage


async def pick(player, dialog, role, *people):
    (menu,) = (one for one in dialog.parts if one.get("custom_id", "").endswith(f":hold:{role}"))
    shown, chosen = ResponseMessage(player.club.env, dialog.stored), [one.member for one in people]
    return player._answered(await player.member.select(shown, chosen, custom_id=menu["custom_id"]))


def code_in(dialog):
    return re.search(r"/hokm join code:(\w+)", dialog.raw)[1]


def outsider(club, name):
    """Someone of another server, with the channel that they type in."""
    home, club.guild = club.guild, club.env.create_guild("Elsewhere")
    person, channel = club.join(name), club.guild.create_text_channel("chat")
    club.guild = home
    return person, channel


async def choose(club, **settings):
    preferences = club.bot.delivery.preferences
    await preferences.change_realm(club.guild.id, lambda before: replace(before, **settings))


async def test_invite_holds_seats_and_mentions_each_person_once(club):
    (ali,), (sara, reza, crasher) = await club.lobby(1), map(club.join, ("Sara", "Reza", "Crasher"))
    assert "Take a seat first" in (await crasher.press(club.table, "invite")).text
    dialog = await ali.press(club.table, "invite")
    called = await pick(ali, dialog, "partner", sara)
    assert await pick(ali, dialog, "partner", sara) is None
    await pick(ali, dialog, "opponent", reza)
    assert [one.stored.mention_user_ids for one in club.public[1:]] == [[sara.id], [reza.id]]

    await club.wait(600)
    assert "held for Sara" in (await crasher.press(club.table, "sit:2")).text
    await crasher.slash("join", code=code_in(dialog))
    assert club.live.table.seat_of(crasher.id) == 3
    assert "Start without them?" in (await ali.press(club.table, "start")).text
    assert "up to them" in (await crasher.press(club.table, "start")).text

    await reza.press(club.public[2], "decline")
    await sara.press(called, "accept")
    assert club.live.table.seat_of(sara.id) == 2
    assert not club.live.table.awaited
    assert sara.view


async def test_a_bot_cannot_be_invited(club):
    (ali,), robot = await club.lobby(1), club.join("Robot")
    club.env.backend.get_user(robot.id).bot = True
    assert "Bots" in (await pick(ali, await ali.press(club.table, "invite"), "partner", robot)).text
    assert not club.live.table.awaited


async def test_a_guest_plays_where_they_typed_the_code_unless_guests_are_off(club):
    (ali,), (mina, afar) = await club.lobby(1, players=2), outsider(club, "Mina")
    code = code_in(await ali.press(club.table, "invite")).lower()
    await choose(club, no_guests=True)
    assert "no guests" in (await mina.slash("join", afar, code=code)).text
    await choose(club, no_guests=False)
    await mina.slash("join", afar, code=code)
    assert "Not rated: a guest" in club.table.text
    assert {"start", "leave"} <= mina.view.actions.keys()
    await mina.press(mina.view, "start")
    await club.move(4)
    assert mina.view.stored.channel_id == afar.id
    assert mina.view.stored.is_ephemeral
    assert not club.live.table.start.rated
    assert "No lobby" in (await club.join("Late").slash("join", code=code)).text


async def test_a_title_stays_text_and_can_be_changed(club):
    (ali,) = await club.lobby(1, title="**Cup** @everyone")
    assert r"\*\*Cup\*\*" in club.table.text
    assert "@everyone" not in club.table.raw
    await ali.press(await ali.press(club.table, "invite"), "title")
    await ali.member.submit_modal(ali.result, {"answer": "Yalda"})
    assert club.table.text.startswith("### Yalda")


async def test_a_role_is_pinged_once_in_ten_minutes_if_it_is_mentionable(club):
    (ali,) = await club.lobby(1)
    assert "ping" not in club.table.actions
    await choose(club, role_id=club.guild.create_role("Quiet").id)
    (sara,) = await club.lobby([club.join("Sara")])
    assert "not mentionable" in (await sara.press(club.table, "ping")).text

    role = club.guild.create_role("Players", mentionable=True)
    await choose(club, role_id=role.id)
    await club.wait(1)
    assert "Take a seat first" in (await ali.press(club.table, "ping")).text
    assert (await sara.press(club.table, "ping")).stored.mention_role_ids == [role.id]
    await club.wait(590)
    assert "ping it again <t:" in (await sara.press(club.table, "ping")).text
    await club.wait(11)
    assert (await sara.press(club.table, "ping")).stored.mention_role_ids == [role.id]
