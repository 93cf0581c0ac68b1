"""Every `table:` option completes and takes a name, among the tables that the person may know of."""

from random import Random

import pytest

from bot.demo.simulation import content
from bot.demo.simulation.world import CHOICES
from bot.storage.errors import Unreachable
from bot.table.naming import name_of
from tests.cogs.play.test_finding import answer, name_at, typed
from tests.loopback.players import Party, read


class OneName(Random):
    """Draws numbers that all have the same name."""

    def randrange(self, start, stop=None):
        drawn = super().randrange(start, stop)
        return drawn - drawn % 4320 if start == 10**11 else drawn


@pytest.fixture
async def started(discord, inside):
    await inside.start(OneName(1))
    await inside.until(lambda: discord.api.commands)


pytestmark = pytest.mark.usefixtures("started")


async def completed(discord, user, channel, command, text=""):
    """The labels offered, by table."""
    asked = discord.autocomplete(user, channel, command, "table", text)
    assert await asked.outcome() == CHOICES
    return {int(one["value"]): one["name"] for one in asked.choices}


async def gathered(discord, channel, people=2, **options):
    party = Party(discord, channel, people=people, players=2, clock="daily", **options)
    await party.gather()
    return party


async def finished(inside, channel, people=2):
    """A match that its second player has conceded."""
    party = await gathered(inside.discord, channel, people)
    ways = await typed(inside, party.users[1], party.channel, "end")
    await answer(inside, inside.discord.press(party.users[1], ways, read(ways).actions["concede"]))
    await party.until(lambda: party.over)
    return party


def moderator(discord):
    user = discord.user("Mod")
    user.moderator = True
    return user


async def test_every_table_option_completes(discord):
    commands = [one for group in discord.api.commands for one in group["options"]]
    options = {one["name"]: it for one in commands for it in one.get("options", ()) if it["name"] == "table"}
    assert options.keys() >= {"hand", "leave", "table", "end", "rules", "history", "void"}
    assert all(one["autocomplete"] and one["max_length"] == 100 for one in options.values())


async def test_a_name_in_any_language_or_a_choices_label_opens_that_hand_even_after_a_restart(
    discord, inside
):
    first = await gathered(discord, "server")
    ali, channel = first.users[0], first.channel
    second = await gathered(discord, discord.channel(channel.guild), first.users)
    afar = await gathered(discord, "server", first.users)
    assert len({name_of(one.table).emblem for one in (first, second, afar)}) == 3
    await inside.restart()

    labels = await completed(discord, ali, channel, "hand")
    assert labels.keys() == {first.table, second.table}
    assert afar.table in await completed(discord, ali, ali.dm, "hand")
    assert [*await completed(discord, ali, channel, "hand", name_at(second, "fa")[2:5])] == [second.table]
    for text in (name_at(second, "hi")[2:], name_at(second).upper(), labels[second.table], str(second.table)):
        assert read(await typed(inside, ali, channel, "hand", table=text)).table == second.table
    assert "No open table here" in (await typed(inside, ali, channel, "hand", table=name_at(afar))).text
    ali.locale = "nl"
    assert name_at(first, "nl") in (await completed(discord, ali, channel, "leave"))[first.table]

    await typed(inside, ali, channel, "leave", table=name_at(second))
    seated = [
        one.table.id
        for one in await inside.bot.router.app.directory.naming(ali.id)
        if ali.id in one.table.occupants
    ]
    assert {*seated} == {first.table, afar.table}


async def test_two_tables_of_one_name_are_offered_to_pick_from(discord, inside):
    ali, sara = discord.user("Ali"), discord.user("Sara")
    one = await gathered(discord, "server", [ali, discord.user("Reza")])
    other = await gathered(discord, "server", [sara, ali])
    assert name_at(one) == name_at(other)
    picker = await typed(inside, ali, ali.dm, "hand", table=name_at(one))
    assert {it["value"] for it in content.controls(picker)["pick:hand"]["options"]} == {
        str(one.table),
        str(other.table),
    }
    view = await answer(inside, discord.pick(ali, picker, "pick:hand", [str(other.table)]))
    assert read(view).table == other.table


@pytest.mark.parametrize("command", ["table", "end", "rules"])
async def test_a_table_in_a_hidden_channel_is_neither_offered_nor_found_by_name(discord, inside, command):
    party = await gathered(discord, "server")
    hall, other = discord.channel(party.channel.guild), discord.user("Other")
    assert [*await completed(discord, other, hall, command)] == [party.table]
    assert not await completed(discord, other, hall, "hand")
    assert not await completed(discord, other, discord.channel(discord.guild()), command)
    discord.hide_from_bot(party.channel)
    assert not await completed(discord, other, hall, command)
    assert "No open table here" in (await typed(inside, other, hall, command, table=name_at(party))).text


async def test_a_void_by_name_asks_first_and_then_says_whose_match_it_was(discord, inside):
    party, mod = await finished(inside, "server"), moderator(discord)
    channel, name = party.channel, name_at(party)
    assert not await completed(discord, party.users[0], channel, "void")
    assert not await completed(discord, mod, discord.channel(discord.guild()), "void")
    assert f"{name} · Ali, Bahar" in (await completed(discord, mod, channel, "void", "bah"))[party.table]

    question = await typed(inside, mod, channel, "void", table=name[2:].lower())
    assert all(one in question.text for one in (name, "Ali", "Bahar"))
    await answer(inside, discord.press(mod, question, "void:keep"))
    assert await completed(discord, mod, channel, "void")

    question = await typed(inside, mod, channel, "void", table=name)
    mod.moderator = False
    assert (
        "Only a moderator"
        in (await answer(inside, discord.press(mod, question, f"void:do:{party.table}"))).text
    )
    mod.moderator = True
    news = await answer(inside, discord.press(mod, question, f"void:do:{party.table}"))
    assert news.viewer is None
    assert all(one in news.text for one in ("Mod", name, "Ali", "Bahar"))
    assert not question.buttons
    assert not await completed(discord, mod, channel, "void")
    assert "No result here" in (await typed(inside, mod, channel, "void", table=name)).text


async def test_past_matches_of_one_name_are_told_apart_by_their_players(discord, inside):
    ali, mod = discord.user("Ali"), moderator(discord)
    guild = discord.guild()
    old = await finished(inside, discord.channel(guild), [ali, discord.user("Sara")])
    new = await finished(inside, discord.channel(guild), [ali, discord.user("Reza")])
    name, channel = name_at(old), new.channel
    assert name == name_at(new)
    assert [*await completed(discord, ali, channel, "history", name)] == [new.table, old.table]
    assert [*await completed(discord, old.users[1], channel, "history")] == [old.table]
    assert name in (await typed(inside, old.users[1], channel, "history", table=name)).text
    assert "not one of your" in (await typed(inside, mod, channel, "history", table=name)).text
    assert "not one of your" in (await typed(inside, mod, channel, "history", table=str(old.table))).text
    mine = content.controls(await typed(inside, ali, channel, "history", table=name))["past:open"]
    assert [one["label"] for one in mine["options"]] == [f"{name} · Ali, Reza", f"{name} · Ali, Sara"]

    picker = await typed(inside, mod, channel, "void", table=name)
    await answer(inside, discord.pick(mod, picker, "void:which", [str(old.table)]))
    assert "Sara" in picker.text
    assert f"void:do:{old.table}" in picker.buttons


async def test_an_autocomplete_is_answered_while_the_database_is_down(discord, inside, monkeypatch):
    async def down(*_):
        raise Unreachable("the server does not answer")

    party = await gathered(discord, "server")
    await inside.idle()
    monkeypatch.setattr(inside.bot.database, "read", down)
    assert [*await completed(discord, party.users[0], party.channel, "hand")] == [party.table]
    assert not await completed(discord, party.users[0], party.channel, "history")
