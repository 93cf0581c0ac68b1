"""Which table a command means, in every kind of chat."""

import re
from types import SimpleNamespace

from bot.demo.simulation import content
from bot.hosting.tables.sleepers import SLEEP_AFTER
from bot.locales.voice import voice
from bot.storage.errors import Unreachable
from bot.table.clocks import Due
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from tests.loopback.players import Party, read


async def answer(inside, event):
    assert await event.outcome()
    await inside.idle()
    return event.replies[0] if event.replies else event.source


async def typed(inside, user, channel, name, **options):
    return await answer(inside, inside.discord.command(user, channel, name, **options))


def name_at(party, language="en"):
    return table_name(Pen(voice(language)), SimpleNamespace(id=party.table))


def offered(picker):
    return content.controls(picker)[next(one for one in content.controls(picker) if "pick:" in one)][
        "options"
    ]


async def test_a_chat_offers_its_own_tables_and_the_bots_dm_all_with_those_waiting_first(discord, inside):
    await inside.start()
    ali, sara = users = [discord.user(name, installed=True) for name in ("Ali", "Sara")]
    group, server = discord.group(*users), discord.channel(discord.guild())
    parties = []
    for number, place in enumerate((group, group, server)):
        parties.append(
            party := Party(discord, place, people=users, players=2, clock="daily", title=f"No{number}")
        )
        await party.gather()
        await party.until(lambda party=party: party.turn)
        while party.turn.user is not (ali if number else sara):
            await party.move()
            await party.until(lambda party=party: party.turn)
        await inside.idle()
    await inside.skip(3600)  # to the bot an outage, which moves the deadlines
    await inside.skip(SLEEP_AFTER + 1)
    assert not inside.bot.host.live

    everything = offered(picker := await typed(inside, ali, ali.dm, "hand"))
    assert [one["value"] for one in everything] == [str(parties[n].table) for n in (1, 2, 0)]
    labels = [f"{name_at(party)} · No{number} · Sara" for number, party in enumerate(parties)]
    assert [one["label"] for one in everything] == [f"👉 {labels[1]}", f"👉 {labels[2]}", labels[0]]
    turns = ("Your turn", "Your turn", "Sara's turn")
    assert [one["description"] for one in everything] == [f"{turn} · 23 h left · Hokm" for turn in turns]
    in_group = await typed(inside, ali, group, "hand")
    assert [one["label"] for one in offered(in_group)] == [f"👉 {labels[1]}", labels[0]]
    listing = (await typed(inside, ali, server, "tables")).text
    assert f"/{server.id}/{parties[2].public.id})" in listing
    assert "No1" not in listing
    assert (
        "No open table here" in (await typed(inside, ali, server, "table", table=str(parties[1].table))).text
    )
    assert not inside.bot.host.live, "to look a table up wakes none"

    asleep = {one.table.id: one.deadline for one in await inside.bot.router.app.directory.naming(ali.id)}
    view = await answer(inside, discord.pick(ali, picker, "pick:hand", [everything[0]["value"]]))
    assert (view.channel, read(view).table, bool(read(view).moves)) == (ali.dm, parties[1].table, True)
    assert asleep[parties[1].table] == inside.bot.host.live[parties[1].table].snapshot.due[Due.TIMEOUT]
    assert read(await typed(inside, ali, server, "hand")).table == parties[2].table


async def test_a_guest_brings_neither_the_table_nor_a_moderators_power_to_their_own_server(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, players=2, guests={1: "server"})
    await party.gather()
    guest, bystander = party.users[1], discord.user("Bystander")
    guest.moderator = bystander.moderator = True
    away, number = party.guests[guest], str(party.table)

    await typed(inside, guest, away, "table", table=number)
    assert all(message.viewer is guest for message in away.messages.values())
    assert inside.bot.host.live[party.table].table.place.channel == party.channel.id
    listing = (await typed(inside, guest, away, "tables")).text
    assert "Ali" in listing
    assert str(party.channel.id) not in listing
    assert "No table is open here" in (await typed(inside, bystander, away, "tables")).text
    assert "No open table here" in (await typed(inside, bystander, away, "end", table=number)).text

    ways = read(await typed(inside, guest, away, "end")).actions
    assert "concede" in ways
    assert "close" not in ways
    assert "close" in read(await typed(inside, bystander, party.channel, "end")).actions


async def test_a_guest_has_their_seat_in_the_tables_own_chat_too(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, players=2, guests={1: "server"})
    await party.gather()
    guest = party.users[1]
    view = await typed(inside, guest, party.channel, "hand")
    assert (view.channel, view.viewer, read(view).table) == (party.channel, guest, party.table)
    assert "You left" in (await typed(inside, guest, party.channel, "leave")).text
    assert "no seat here" in (await typed(inside, guest, discord.channel(discord.guild()), "hand")).text


async def test_the_picker_gives_a_live_tables_deadline_before_a_daily_ones(discord, inside):
    await inside.start()
    ali, _ = users = [discord.user(name) for name in ("Ali", "Sara")]
    guild, parties = discord.guild(), []
    for clock in ("daily", "normal"):
        parties.append(party := Party(discord, discord.channel(guild), people=users, players=2, clock=clock))
        await party.gather()
        await party.until(lambda party=party: party.turn)
        while party.turn.user is not ali:
            await party.move()
            await party.until(lambda party=party: party.turn)
    await inside.idle()
    picker = await typed(inside, ali, party.channel, "hand")
    for line, party in zip(picker.text.splitlines()[2:], reversed(parties), strict=True):
        assert name_at(party) in line
        assert f"<t:{round(inside.bot.host.live[party.table].snapshot.due[Due.TIMEOUT])}:R>" in line
    assert offered(picker)[0]["description"] == "Your turn · Hokm"


async def test_a_match_in_memory_is_found_while_the_database_is_down(discord, inside, monkeypatch):
    async def down(*_):
        raise Unreachable("the server does not answer")

    await inside.start()
    party = Party(discord, "server", people=2, players=2)
    await party.gather()
    await inside.idle()
    monkeypatch.setattr(inside.bot.database, "read", down)
    assert read(await typed(inside, party.users[0], party.channel, "hand")).table == party.table
    assert "1 open table" in (await typed(inside, party.users[0], party.channel, "tables")).text
    assert "Try again" in (await typed(inside, discord.user("Other"), party.channel, "hand")).text


async def test_moderators_alone_are_shown_a_table_in_a_channel_that_the_bot_cannot_view(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, players=2)
    await party.gather()
    discord.hide_from_bot(party.channel)
    hall, moderator = discord.channel(party.channel.guild), discord.user("Mod")
    moderator.moderator = True
    assert "1 open table" in (await typed(inside, moderator, hall, "tables")).text
    assert "No table is open here" in (await typed(inside, discord.user("Other"), hall, "tables")).text


async def test_every_message_of_a_match_has_its_name_and_none_its_number(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, players=2, clock="daily", title="Friday")
    await party.gather()
    await inside.skip(3600)
    await inside.until(lambda: any("your turn" in one.text for one in party.channel.messages.values()))
    ali = party.users[0]
    for command in ("tables", "history", "hand", "end"):
        last = await typed(inside, ali, party.channel, command)
    for message in party.channel.messages.values():
        assert name_at(party) in message.text, message.text
        assert str(party.table) not in re.sub(r"\(https:\S+\)", "", message.text)
    await answer(inside, discord.press(ali, last, read(last).actions["concede"]))
    await party.until(lambda: party.over)
    assert name_at(party) in party.results[0].text
    checked = await answer(inside, discord.press(ali, party.results[0], f"hokm:{party.table}:0:deal"))
    assert str(party.table) in checked.text
