"""Each chat's own house rules, leaderboards and history, and a server's choice of who plays."""

import pytest

from bot.delivery.announcements import IN_A_ROW
from bot.demo.simulation.content import controls
from bot.demo.simulation.world import Role
from bot.hosting.tables.sleepers import SLEEP_AFTER
from bot.storage.people import preferences
from bot.table.model import Conditions, Ending, Person, Seat
from bot.table.place import Place
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.loopback.places import place


class Town:
    """People who type and press, and wait for the bot to finish."""

    def __init__(self, discord, inside):
        self.discord, self.inside, self.numbers = discord, inside, iter(range(101, 200))
        self.ali, self.sara, self.reza = (
            discord.user(name, installed=True) for name in ("Ali", "Sara", "Reza")
        )

    def chat(self, kind):
        return place(self.discord, kind, [self.ali, self.sara, self.reza])

    async def slash(self, user, channel, name, **options):
        return await self._settled(self.discord.command(user, channel, name, **options))

    async def press(self, user, message, custom_id):
        return await self._settled(self.discord.press(user, message, custom_id))

    async def pick(self, user, message, custom_id, *values):
        return await self._settled(self.discord.pick(user, message, custom_id, values))

    async def played(self, channel, winner, loser, *, guest_from=None):
        """The number of a match for two, of one hand, that `loser` then conceded."""
        where = (
            Place.in_server(channel.guild.id, channel.id) if channel.guild else Place.shared_dm(channel.id)
        )
        first, second = (Person(user.id, user.name) for user in (winner, loser))
        seats = Seat(first), Seat(second, guest_from=guest_from)
        setup, unposted = Setup().changed({"players": 2, "clock": "off"}), Conditions(posted=False)
        spec = TableSpec(where.realm, where, first, setup, "ab" * 32, seats, unposted, started=True)
        live = await self.inside.bot.host.create(next(self.numbers), spec)
        while not (match := live.state.match).outcomes:
            await live.play(seats[match.turn].person, match.step, match.legal[0])
        await live.vote(second, Ending.CONCEDED)
        return live.table.id

    async def stored(self, realm):
        return await self.inside.bot.database.read(preferences.of_realm, realm)

    async def _settled(self, event):
        assert await event.outcome()
        await self.inside.idle()
        return event.replies[0] if event.replies else event.source


@pytest.fixture
async def town(discord, inside):
    await inside.start()
    await inside.idle()
    yield Town(discord, inside)
    assert not discord.api.trespasses


def public(channel):
    return [message for message in channel.messages.values() if not message.viewer]


def listed(history):
    return [int(one["value"]) for one in controls(history).get("past:open", {}).get("options", [])]


async def test_anyone_in_a_group_sets_its_rules_and_a_run_of_changes_is_announced_once(town):
    ali, sara, group = town.ali, town.sara, town.chat("group DM")
    page = await town.slash(sara, group, "settings")
    assert not {"house:guests", "house:role"} & controls(page).keys()
    await town.press(sara, page, "house:reset")
    assert public(group) == []  # nothing changed

    await town.pick(sara, page, "house:preset", "double-sar")
    await town.pick(sara, page, "house:target", "3")
    (news,) = public(group)
    assert all(word in news.text for word in ("Sara", "Double Sar", "first to 3"))
    assert not news.pinged

    await town.inside.skip(IN_A_ROW)
    await town.pick(sara, page, "house:clock", "fast")
    await town.pick(ali, await town.slash(ali, group, "settings"), "house:level", "easy")
    assert [("Sara" in one.text, "Ali" in one.text) for one in public(group)] == [(1, 0), (1, 0), (0, 1)]

    assert "Double Sar" in (await town.slash(ali, group, "rules")).text
    for elsewhere in (ali.dm, town.chat("DM of two"), town.chat("server")):
        assert "Double Sar" not in (await town.slash(ali, elsewhere, "rules")).text


async def test_two_changes_at_once_are_both_kept(town, discord):
    group = town.chat("group DM")
    first, second = [await town.slash(user, group, "settings") for user in (town.ali, town.sara)]
    discord.pick(town.ali, first, "house:clock", ["fast"])
    await town.pick(town.sara, second, "house:level", "easy")
    house = (await town.stored(group.id)).house
    assert (house.clock, house.level) == ("fast", "easy")


async def test_in_the_bot_s_dm_a_person_sets_their_own_rules_unannounced(town):
    ali = town.ali
    await town.pick(ali, page := await town.slash(ali, ali.dm, "settings"), "house:preset", "double-sar")
    assert list(ali.dm.messages.values()) == [page]
    assert "Double Sar" in (await town.slash(ali, ali.dm, "new")).text


@pytest.mark.parametrize("kind", ["server", "server without the bot"])
async def test_a_manager_chooses_guests_and_a_role_but_never_everyone(town, discord, kind):
    ali, channel = town.ali, town.chat(kind)
    server, ali.moderator = channel.guild, True
    assert "Manage Server" in (await town.slash(town.sara, channel, "settings")).text
    page = await town.slash(ali, channel, "settings")
    await town.pick(ali, page, "house:guests", "off")
    for mentionable in (False, True):
        role = discord.role(server, "Players", mentionable=mentionable)
        await town.pick(ali, page, "house:role", role)
        assert ("not mentionable" in page.text) != mentionable
        if server.has_bot:
            again = await town.press(ali, await town.slash(ali, channel, "settings"), "house:page:server")
            assert ("not mentionable" in again.text) != mentionable
    assert (
        "may not ping everyone"
        in (await town.pick(ali, page, "house:role", Role("@everyone", id=server.id))).text
    )
    await town.press(ali, page, "house:reset")
    assert await town.stored(server.id) == preferences.RealmSettings(no_guests=True, role_id=role.id)
    await town.pick(ali, page, "house:role")
    assert (await town.stored(server.id)).role_id is None
    assert public(channel) == []


async def test_a_sleeping_table_takes_up_its_server_s_new_language(town):
    ali, channel, inside = town.ali, town.chat("server"), town.inside
    ali.moderator = True
    lobby = await town.slash(ali, channel, "new", clock="daily")
    await inside.skip(2 * SLEEP_AFTER)
    assert not inside.bot.host.live
    await town.pick(ali, await town.slash(ali, channel, "settings"), "house:language", "fa")
    await inside.until(lambda: "میز" in lobby.text)


async def test_figures_stay_in_their_chat_and_the_bot_s_dm_lists_all_one_s_own_matches(town):
    ali, sara, reza = town.ali, town.sara, town.reza
    group, server = town.chat("group DM"), town.chat("server")
    in_group, in_server = await town.played(group, ali, sara), await town.played(server, reza, ali)
    assert "Sara" in (board := (await town.slash(ali, group, "stats")).text)
    assert "Reza" not in board
    assert listed(await town.slash(ali, group, "history")) == [in_group]
    assert listed(await town.slash(ali, server, "history")) == [in_server]
    for other in (town.chat("DM of two"), town.chat("server without the bot"), ali.dm):
        assert "Nobody is on this board" in (await town.slash(ali, other, "stats")).text
        assert "No finished matches here" in (page := await town.slash(ali, other, "stats", player=sara)).text
        if other is not ali.dm:
            assert listed(await town.slash(ali, other, "history")) == []
            for control in (f"past:export:{in_group}", f"past:trick:{in_server}:0:0"):
                assert "not one of your matches" in (await town.press(ali, page, control)).text

    server.guild.nicks[reza] = "The Treasurer"
    await town.slash(reza, server, "history")
    assert "The Treasurer" in (await town.slash(ali, server, "history")).text
    history = await town.slash(ali, ali.dm, "history")
    assert listed(history) == [in_server, in_group]
    assert "The Treasurer" not in history.text  # a name that he took there after the match
    for number in (in_server, in_group):
        assert "Hand 1" in (await town.pick(ali, history, "past:open", str(number))).text
        exported = await town.press(ali, history, f"past:export:{number}")
        assert [one["filename"] for one in exported.attachments] == [f"hokm-{number}.json"]
        await town.press(ali, history, "past:list:0")
    theirs = await town.slash(sara, sara.dm, "history")
    assert listed(theirs) == [in_group]
    assert "not one of your matches" in (await town.press(sara, theirs, f"past:export:{in_server}")).text


async def test_a_guest_is_on_no_board_and_looks_back_from_where_they_played(town, discord):
    ali, reza, server = town.ali, town.reza, town.chat("server")
    home = discord.group(reza, town.sara)
    number = await town.played(server, ali, reza, guest_from=home.id)
    board = (await town.slash(ali, server, "stats")).text
    assert ("Ali" in board, "Reza" in board) == (True, False)
    assert "Nobody is on this board" in (page := await town.slash(reza, home, "stats")).text
    assert "Hand 1" in (await town.press(reza, page, f"past:trick:{number}:0:0")).text
    assert listed(await town.slash(reza, reza.dm, "history")) == [number]


async def test_in_a_chat_only_a_winner_voids_a_result(town):
    ali, group = town.ali, town.chat("group DM")
    table = str(await town.played(group, ali, town.sara))
    assert "your own loss" in (await town.slash(town.sara, group, "void", table=table)).text
    for user, chat in ((town.reza, group), (ali, ali.dm)):
        assert "only a winner" in (await town.slash(user, chat, "void", table=table)).text
    assert [await town.slash(ali, group, "void", table=table)] == public(group)
    assert "Nobody is on this board" in (await town.slash(ali, group, "stats")).text


@pytest.mark.parametrize("kind", ["bot's DM", "group DM", "forced-ephemeral server"])
async def test_the_lesson_s_start_deals_anywhere(town, kind):
    ali, chat = town.ali, town.chat(kind)
    await town.press(ali, lesson := await town.slash(ali, chat, "learn"), "learn:start")
    assert not lesson.buttons
    (live,) = town.inside.bot.host.live.values()
    assert (live.table.in_play, live.table.posted) == (True, kind == "group DM")
    views = [one for one in chat.messages.values() if any(key.endswith(":more") for key in one.buttons)]
    assert [view.viewer for view in views] == [ali]
