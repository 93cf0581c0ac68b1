"""What an organiser changes in a tournament, and who is told of it."""

import pytest

from bot.events.model import Stage
from tests.cogs.club import INVISIBLE
from tests.cogs.tournaments.cup import Cup, said


async def test_the_organiser_s_changes_are_announced_once_and_by_name(discord, inside):
    cup, spare = Cup(discord, inside, 4), discord.user("Spare")
    await cup.begin()
    first, second = cup.event.undecided
    (comer, absent), boss = cup.players(first), cup.boss
    await cup.command(comer, "new", players=2)
    view = await cup.press(comer, "play")
    assert any("another table" in one.text for one in cup.channel.messages.values() if one.viewer is comer)
    assert f"Waiting for {absent.name}" in said(view)
    assert str(round(first.due_at)) in view.text
    assert not {"start", "invite", "pause"} & {one.split(":")[-1] for one in view.buttons}
    assert "Change the rules" not in str(view.components)
    assert "Only Boss" in said(await cup.press(comer, "organise"))

    panel = await cup.press(boss, "organise")
    await cup.press(boss, "time", panel, "600")
    assert str(round(first.due_at + 600)) in view.text
    await cup.press(boss, "whom:substitute", panel)
    await cup.press(boss, "player", panel, str(absent.id))
    await cup.press(boss, "swap", panel, spare)
    (request,) = cup.told("asks you to play")
    assert (request.pinged, "Spare" in said(view)) == ({spare}, False)
    assert "not for you" in said(await cup.press(comer, "take", request))
    await cup.press(spare, "take", request)
    assert request.deleted
    assert "Tricks: you **0**, Spare" in said(view)
    for fixture, side, warned in ((first, 0, False), (second, 0, False), (first, 1, True)):
        await cup.press(boss, "results", panel)
        await cup.press(boss, "match", panel, str(fixture.id))
        assert ("afresh" in panel.text) == warned
        await cup.press(boss, f"rule:{fixture.id}:{3 * warned}:{fixture.sides[side]}", panel)
    assert spare in cup.told("afresh")[0].pinged
    assert "You are out" in said(await cup.press(comer, "play"))
    await cup.press(boss, "off", panel)
    await cup.press(boss, "off:sure", panel)
    await inside.restart()
    await inside.idle()
    deeds = ("gave more time", "put Spare", "set a result", "called the tournament off")
    assert [len(cup.told(f"Boss {deed}")) for deed in deeds] == [1, 1, 3, 1]


async def test_an_early_start_asks_first_and_one_more_day_brings_a_new_check_in(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin(start="in 3 days")
    assert cup.event.stage is Stage.ENTERING
    await cup.press(cup.boss, "start:sure", cup.private(cup.boss))
    await cup.press(cup.users[0], "enter")
    await cup.press(cup.boss, "time", await cup.press(cup.boss, "organise"), "86400")
    assert "Check in** now" not in cup.message.text
    await inside.skip(24 * 3600)
    assert [one.pinged for one in cup.told("starts without you")] == [{*cup.users}] * 2


async def test_closing_and_withdrawing_say_what_becomes_of_the_match(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    cup.boss.moderator = True
    assert "both sides lose" in said(await cup.command(cup.boss, "end"))
    assert "counts as conceded" in said(await cup.press(cup.users[0], "withdraw"))


async def test_a_voided_final_is_noted_beside_the_champion(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    await cup.concede(final := cup.event.undecided[0])
    assert "voided" not in cup.message.text
    cup.boss.moderator = True
    await cup.command(cup.boss, "void", table=str(final.table))
    one, other = (user.name for user in cup.players(final))
    assert f"The match \u2068{one}\u2069 v \u2068{other}\u2069 was voided" in cup.message.text


async def test_ten_more_minutes_leave_the_check_ins_and_a_day_asks_for_them_again(discord, inside):
    cup = Cup(discord, inside, 2)
    await inside.start()
    await cup.command(players=2, start="in 14m")
    await inside.idle()
    for user in cup.users:
        await cup.press(user, "enter")
    panel = await cup.press(cup.boss, "organise")
    await cup.press(cup.boss, "time", panel, "600")
    assert (cup.event.stage, said(cup.message).count("✅")) == (Stage.CHECKING_IN, 2)
    await cup.press(cup.boss, "time", panel, "86400")
    assert [one.pinged for one in cup.told("checks in again")] == [set(cup.users)]
    assert "Check in here from" in said(await cup.press(cup.users[0], "enter"))


async def test_a_score_follows_the_names_and_each_change_of_champion_is_announced(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    await cup.play_out(cup.event.undecided[0])
    (played,), panel = cup.event.fixtures, await cup.press(cup.boss, "organise")
    await cup.press(cup.boss, "results", panel)
    assert "{}–{}".format(*played.result.points) in INVISIBLE.sub(
        "", str(panel.components).replace("\\u2060", "")
    )
    for winner in (*{*played.sides} - {played.result.winner}, played.result.winner):
        await cup.press(cup.boss, "match", panel, "1")
        await cup.press(cup.boss, f"rule:1:0:{winner}", panel)
        assert [user.id for user in cup.told("Champion")[-1].pinged] == [
            cup.event.by_id[winner].players[0].id
        ]
        await cup.press(cup.boss, "results", panel)
    await inside.restart()
    await inside.idle()
    assert (len(cup.told("Champion")), cup.event.fixtures[0].result) == (3, played.result)


async def test_a_rated_match_is_still_under_my_table_once_it_has_been_ruled_on(discord, inside):
    cup = Cup(discord, inside, 4)
    await inside.start()
    await cup.command(players=2)
    for user in cup.users:
        await cup.press(user, "enter")
    await cup.press(cup.boss, "start")
    fixture = cup.event.undecided[0]
    for user in cup.players(fixture):
        await cup.press(user, "play")
    panel = await cup.press(cup.boss, "organise")
    await cup.press(cup.boss, "whom:withdraw", panel)
    await cup.press(cup.boss, "player", panel, str(user.id))
    assert ("plays on" in said(panel), "conceded" in said(panel)) == (True, False)
    await cup.press(cup.boss, "remove", panel)
    view = await cup.press(user, "play")
    await cup.done(discord.press(user, view, f"hokm:{fixture.table}:0:concede"))
    assert (await inside.bot.host.find(fixture.table)).snapshot.verdict.ratings[user.id][1] < 1500


@pytest.mark.parametrize("restart", [False, True])
async def test_a_tournament_whose_channel_is_deleted_is_brought_to_another(discord, inside, restart):
    cup = Cup(discord, inside, 4)
    await cup.begin()
    number, lost = cup.event.id, cup.channel
    cup.channel = discord.channel(lost.guild)
    discord.delete_channel(lost)
    if restart:
        await inside.restart()
    assert "Manage Events" in said(await cup.command(cup.users[0]))
    assert "goes on here" in said(await cup.command())
    assert cup.event.id == number
    assert [one.pinged for one in cup.told("Semi-finals")] == [set(cup.users)]
    assert [len(thread.messages) for thread in cup.channel.threads] == [1, 1]
    for fixture in cup.event.undecided:
        await cup.concede(fixture)
    await inside.restart()
    await inside.idle()
    assert (len(cup.told("Final")), len(cup.channel.threads)) == (1, 3)
    panel = await cup.press(cup.boss, "organise")
    await cup.press(cup.boss, "off", panel)
    await cup.press(cup.boss, "off:sure", panel)
    assert "called the tournament off" in said(cup.message)


async def test_more_time_does_not_remind_everyone_again(discord, inside):
    cup = Cup(discord, inside, 3)
    await inside.start()
    await cup.command(players=2, start="in 1h")
    for user in cup.users:
        await cup.press(user, "enter")
    await cup.press(cup.boss, "start:sure", await cup.press(cup.boss, "start"))
    panel = await cup.press(cup.boss, "organise")
    for _ in range(3):
        await cup.press(cup.boss, "time", panel, "600")
    assert sum(len(one.pinged) for one in cup.public) == 3
    await cup.press(cup.boss, "whom:withdraw", panel)
    await cup.press(cup.boss, "player", panel, str(user.id))
    await cup.press(cup.boss, "remove", panel)
    assert cup.told("withdrew")[0].pinged == {user}
