"""`/hokm join` with no code, as the people who type it meet it."""

import json
import random
import re
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.demo.simulation import content
from bot.table.lobby import seating, strangers, titles
from tests.loopback.inside import Inside
from tests.loopback.places import place
from tests.loopback.players import read
from tests.loopback.server import Discord

KINDS = ("server", "bot's DM", "group DM", "server without the bot")


@pytest.fixture(autouse=True)
def nothing_is_logged_as_an_error(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


class Someone:
    """A person in a chat of their own, with all that was ever shown to them."""

    def __init__(self, inside, name, kind="server", shard=0):
        self.inside, self.discord, self.shown = inside, inside.discord, []
        self.user = self.discord.user(name)
        self.chat = place(self.discord, kind, [self.user], shard)
        for channel in {self.chat, self.user.dm}:
            channel.watchers.append(self._see)

    @property
    def ids(self):
        return {str(one.id) for one in (self.user, self.user.dm, self.chat, self.chat.guild) if one}

    @property
    def messages(self):
        return list(self.chat.messages.values())

    @property
    def view(self):
        return self.with_button("wait", "more", "claim", "rematch", private=True)

    @property
    def table(self):
        return read(self.view).table

    def with_button(self, *actions, private=False):
        having = [one for one in self.messages if read(one) and read(one).actions.keys() & actions]
        return next((one for one in reversed(having) if one.viewer or not private), None)

    def type(self, command, **options):
        return self.discord.command(self.user, self.chat, command, **options)

    async def slash(self, command, **options):
        return await self.settled(self.type(command, **options))

    async def press(self, action, message=None):
        message = message or self.with_button(action)
        custom_id = action if action in message.buttons else read(message).actions[action]
        return await self.settled(self.discord.press(self.user, message, custom_id))

    async def settled(self, event):
        assert await event.outcome(), "Discord would say: This interaction failed"
        await self.inside.idle()
        return event.replies[-1] if event.replies else event.source

    def _see(self, message):
        self.shown.append(json.dumps([message.content, message.components], ensure_ascii=False))


async def test_people_who_ask_at_once_meet_and_the_one_too_many_waits_for_the_next(inside):
    await inside.start()
    people = [Someone(inside, f"Player {n}", kind) for n, kind in enumerate((*KINDS, "server"))]
    await inside.until(lambda: len(inside.bot.guilds) == 2)
    for person, event in [(person, person.type("join")) for person in people]:
        await person.settled(event)
    [late] = [one for one in people if "wait" in read(one.view).actions]
    assert len({one.table for one in people if one is not late}) == 1
    assert "1 of 4" in late.view.text
    assert all([message.viewer for message in one.messages] == [one.user] for one in people)

    for person in people:
        table = person.table
        assert read(await person.slash("join")).table == table
    assert not inside.discord.api.trespasses


async def test_computers_are_offered_to_anyone_after_a_minute(inside):
    await inside.start()
    first, second = Someone(inside, "Ali", "group DM"), Someone(inside, "Sara", "bot's DM")
    await first.slash("join")
    await second.slash("join")
    assert "2 of 4" in first.view.text
    await inside.skip(55)
    assert "start" not in read(second.view).actions
    await inside.restart()
    await inside.skip(5)
    await second.press("start")
    assert all("more" in read(one.view).actions for one in (first, second))


async def test_someone_who_stops_waiting_is_told_and_can_find_another_table(inside):
    await inside.start()
    away, patient, leaver = (Someone(inside, name, "group DM") for name in ("Ali", "Sara", "Reza"))
    for person in (away, patient, leaver):
        await person.slash("join")
    assert "no longer waiting" in (await leaver.press("quit:seat")).text
    await inside.skip(strangers.PATIENCE - 30)
    await patient.press("wait")
    await inside.skip(30)
    assert "1 of 4" in patient.view.text
    await inside.skip(strangers.PATIENCE - 60)
    await patient.press("wait")
    await inside.skip(60)
    assert len(patient.messages) == 1
    await away.press("anyone", away.messages[-1])
    assert "2 of 4" in patient.view.text


async def open_to_anyone(opener):
    await opener.press("invite")
    asked = await opener.press("anyone")
    assert "not rated" in asked.text
    await opener.press("anyone:yes")


async def test_someone_who_waits_alone_moves_to_a_lobby_that_has_opened_since(inside):
    await inside.start()
    lone, opener = Someone(inside, "Ali", "bot's DM"), Someone(inside, "Sara")
    await lone.slash("join")
    await opener.slash("new")
    await open_to_anyone(opener)
    await lone.press("wait")
    assert lone.table == opener.table
    assert list(inside.bot.host.live) == [opener.table]


async def test_a_server_that_turns_guests_off_gets_no_strangers(inside):
    await inside.start()
    opener, stranger = Someone(inside, "Sara"), Someone(inside, "Ali", "bot's DM")
    await opener.slash("new")
    await open_to_anyone(opener)
    settings = inside.bot.delivery.preferences.realm(opener.chat.guild.id)
    settings.value = replace(settings.value, no_guests=True)
    await stranger.slash("join")
    assert stranger.table != opener.table
    again = inside.discord.press(opener.user, opener.view, f"hokm:{opener.table}:0:anyone:yes")
    assert "turned guests off" in (await opener.settled(again)).text


@pytest.mark.parametrize("hosted", [False, True], ids=["nobody's table", "a server's table"])
async def test_strangers_learn_a_display_name_and_nothing_else(inside, hosted):
    await inside.start()
    people = [Someone(inside, "Ali", kind) for kind in KINDS]
    host, secrets, chance = people[0], set(), random.Random(1)
    files = []
    inside.discord.api.refuses = lambda _, call: files.extend(call.files.values())
    if hosted:
        await host.slash("new", target=1)
        [live] = inside.bot.host.live.values()
        await live.change(titles.retitle, live.table.opener, "Smiths at home")
        await live.change(seating.cut, live.table.opener, "Elm Street")
        await open_to_anyone(host)
        secrets = {"Smiths", "Elm Street"}
    for person in people[hosted:]:
        person.user.moderator = True
        await person.slash("join")
    live = inside.bot.host.live[host.table]

    for person in people[hosted:]:
        assert not any(one.startswith("close") for one in read(await person.slash("end")).actions)
        for command in ("table", "tables", "rules", "hand"):
            await person.slash(command)
        await person.press("deal", await person.press("more", person.view))
    in_dm = people[1]  # where this button gives a member the way back to the table
    await in_dm.settled(inside.discord.press(in_dm.user, in_dm.view, f"hokm:{live.table.id}:0:dm"))
    assert live.table.place in (strangers.NOWHERE, replace(live.table.place, channel=host.chat.id))
    while not live.state.match.outcomes:
        mover = next(one for one in people if read(one.view).moves)
        if live.snapshot.step < 6:
            await inside.skip(21)  # for the alert
        await mover.press(chance.choice(read(mover.view).moves), mover.view)
    for person in people[1::2] if live.table.in_play else ():
        await person.slash("end")
        await person.press("concede")
    assert live.table.winner is not None
    assert not live.table.start.rated

    for person in people:
        await person.press("review", person.view)
        listed = await person.settled(inside.discord.command(person.user, person.user.dm, "history"))
        [menu] = [name for name in content.controls(listed) if name.startswith("past:open")]
        opened = await person.settled(inside.discord.pick(person.user, listed, menu, [str(live.table.id)]))
        await person.press(f"past:export:{live.table.id}", opened)
        assert "Ali" not in (await person.slash("stats")).text
    for person in people[1:]:
        await person.press("rematch", person.view)
    assert all("3 of 4" in one.view.text for one in people[1:])
    if hosted:
        await host.press("rematch", host.view)
        assert not inside.bot.host.live[host.table].table.awaited

    exports = [one.data.decode() for one in files if one.name.endswith(".json")]
    for person, export in zip(people, exports, strict=True):
        seen = "\n".join([*person.shown, export])
        assert "it is your turn" in seen, "no alert was read"
        others = set().union(*(one.ids for one in people if one is not person))
        assert not [one for one in others | (set() if person is host else secrets) if one in seen]
        assert set(re.findall(r"Ali\u00a0\\*#(\d+)", seen)) == {"01", "02", "03", "04"}
        assert "Matches so far" not in seen
    assert not inside.discord.api.trespasses


async def test_a_lobby_of_one_process_is_found_from_another_and_its_last_seat_goes_to_one(
    postgres_url, monkeypatch
):
    async with Discord(shards=2) as discord, AsyncExitStack() as running:
        monkeypatch.setattr(Route, "BASE", discord.url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway.url))
        discord.gateway.max_concurrency = 2
        bots = [Inside(discord, postgres_url) for _ in range(2)]
        for shard, bot in enumerate(bots):
            running.push_async_callback(bot.stop)
            await bot.start(shard_count=2, shard_ids=(shard,))
        opener, *others = (Someone(bots[1], kind, kind, shard=1) for kind in ("server", "server", "bot's DM"))
        await opener.slash("new", players=2)
        await open_to_anyone(opener)
        for person in others:
            person.type("join")
        await bots[0].until(lambda: all(one.view for one in others))
        assert sorted(one.table == opener.table for one in others) == [False, True]
