"""Tournaments as their players meet them."""

from bot.events.model import Decision, Stage
from bot.events.tournaments import progress
from tests.cogs.tournaments.cup import Cup, said


async def test_a_knockout_of_twelve_pairs_runs_from_one_command_to_its_champions(discord, inside):
    cup = Cup(discord, inside, 24)
    await inside.start()
    await cup.command(target=1)
    for user in cup.users:
        entry = await cup.press(user, "enter")
    await cup.press(cup.users[-1], "ask", entry, cup.users[0])
    (request,) = cup.told("asks you")
    assert "not for you" in said(await cup.press(cup.users[1], "accept", request))
    await cup.press(cup.users[0], "accept", request)
    assert request.deleted
    assert request.pinged == {cup.users[0]}

    await cup.press(cup.boss, "start")
    assert {one.id for one in cup.event.entrant_of(cup.users[0].id).players} == {
        cup.users[0].id,
        cup.users[-1].id,
    }
    bye = next(one for one in cup.event.fixtures if len(one.sides) == 1)
    assert "You have a bye" in said(await cup.press(cup.players(bye)[0], "play"))
    assert "not in this" in said(await cup.press(cup.boss, "play"))
    await inside.restart()
    await inside.idle()
    while cup.event.undecided:
        await (cup.play_out if cup.event.round == 4 else cup.concede)(cup.event.undecided[0])

    event, (champions,) = cup.event, progress.champions(cup.event)
    assert sum(one.result.how is Decision.PLAYED for one in event.fixtures) == len(cup.channel.threads) == 11
    (gold,) = (line for line in said(cup.message).splitlines() if "🥇" in line)
    assert all(player.name in gold for player in champions.players)
    assert [len(one.pinged) for one in cup.told("My table")] == [16, 16, 8, 4]
    assert len(cup.public) == 6, "itself, four rounds and the champions"
    assert all(
        any("The match is over" in one.text for one in thread.messages.values())
        for thread in cup.channel.threads
    )
    assert [one["filename"][-4:] for one in (await cup.press(cup.users[0], "csv")).attachments] == [".csv"]


async def test_a_set_start_brings_one_reminder_and_leaves_out_whoever_does_not_check_in(discord, inside):
    cup = Cup(discord, inside, 3)
    cup.channel.guild.allows_threads = False
    await inside.start()
    await cup.command(players=2, start="in 1h", format="league")
    for user in cup.users:
        await cup.press(user, "enter")
    await inside.skip(45 * 60)
    (reminder,) = cup.told("Check in")
    assert reminder.pinged == {*cup.users}
    for user in cup.users[1:]:
        await cup.press(user, "enter", reminder)
    await inside.skip(15 * 60)
    (left_out,), (call,), (live,) = cup.told("Left out"), cup.told("My table"), inside.bot.host.live.values()
    assert "P0" in left_out.content
    assert live.table.tempo.sleeps
    assert live.table.in_play
    assert {*cup.public} == {cup.message, reminder, left_out, call}, "and no alert"


async def test_a_swiss_goes_on_past_a_no_show_and_a_withdrawal(discord, inside):
    cup = Cup(discord, inside, 4)
    await cup.begin(format="swiss")
    first, second = cup.event.undecided
    (comer, _), (quitter, _) = cup.players(first), cup.players(second)
    (lobby,) = next(one for one in cup.channel.threads if str(first.table) in one.name).messages.values()
    view = await cup.press(comer, "play", lobby)
    await cup.press(quitter, "withdraw:sure", await cup.press(quitter, "withdraw"))
    await inside.skip(10 * 60)
    assert [one.result.how for one in cup.event.in_round(1)] == [Decision.WALKOVER] * 2
    assert "Waiting for" in said(await cup.press(comer, "play", view))
    assert "Buchholz" in cup.message.text
    listed = await cup.press(quitter, "list")
    assert "withdrew" in (await cup.press(quitter, "round", listed, "0")).text


async def test_in_a_group_dm_anyone_opens_one_and_presses_keep_it_up_to_date(discord, inside):
    cup = Cup(discord, inside, 2, in_group=True)
    await cup.begin()
    await inside.skip(5 * 60)
    await cup.concede(cup.event.undecided[0])
    assert cup.event.stage is Stage.FINISHED
    assert "🥇" in cup.message.text
    assert len(cup.told("Final")) == len(cup.told("Champion")) == 1
    assert not discord.api.trespasses


async def test_the_command_says_what_is_wrong_and_offers_an_open_one_again(discord, inside):
    cup = Cup(discord, inside, 1)
    await inside.start()
    assert "Manage Events" in said(await cup.command(cup.users[0]))
    for options, why in (({"players": 3}, "two sides"), ({"start": "soon"}, "cannot read")):
        assert why in said(await cup.command(**options))
    assert not cup.public
    await cup.command()
    old, offer = cup.message, await cup.command()
    await cup.press(cup.boss, "down", offer)
    assert old.deleted
    assert cup.message.id > offer.id
    for _ in range(5):
        answer = await cup.press(cup.boss, "another", offer)
    assert "your share" in said(answer)
    for _ in range(6):
        (other := discord.user("Other")).organiser = True
        answer = await cup.command(other)
    assert "limit" in said(answer)
    assert len(cup.public) == 10


async def test_an_awaited_entrant_finds_their_table_and_is_told_what_became_of_it(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    comer, absent = cup.users
    view = await cup.command(comer, "hand")
    assert f"Waiting for {absent.name}" in said(view)
    await inside.skip(10 * 60)
    ((lobby,),) = (thread.messages.values() for thread in cup.channel.threads)
    assert "/hokm new" not in lobby.text
    for message in (view, await cup.press(absent, "play", lobby)):
        assert "**P0** v P1 · walkover" in said(message)


async def test_whoever_asked_is_told_of_a_no(discord, inside):
    cup = Cup(discord, inside, 2)
    asker, asked = cup.users
    await inside.start()
    await cup.command()
    await cup.press(asker, "ask", await cup.press(asker, "enter"), asked)
    await cup.press(asked, "decline", *cup.told("asks you"))
    assert [one.pinged for one in cup.told("P1 cannot be your partner")] == [{asker}]


async def test_a_no_show_is_told_once_and_comes_back_with_one_press(discord, inside):
    cup = Cup(discord, inside, 4)
    await cup.begin(format="swiss", rounds=3)
    first, second = cup.event.undecided
    comer, absent = cup.players(first)
    await cup.press(comer, "play")
    await cup.concede(second)
    await inside.skip(10 * 60)
    assert [one.pinged for one in cup.told("Did not come")] == [{absent}]
    assert absent not in cup.told("Round 2")[0].pinged
    assert "back in from the next round" in said(await cup.press(absent, "play"))
    assert "Did not come" not in said(cup.message)


async def test_one_person_has_a_share_of_a_chats_tournaments_and_of_its_pings(discord, inside):
    cup = Cup(discord, inside, 40, in_group=True)
    await inside.start()
    for name in "abc":
        await cup.command(name=name)
    assert "your share" in said(await cup.command(name="d"))
    entry = await cup.press(cup.users[0], "enter")
    for user in cup.users[1:]:
        await cup.press(cup.users[0], "ask", entry, user)
    assert 0 < len({user for one in cup.public for user in one.pinged}) <= 12


async def test_redrawing_a_rounds_lobbies_leaves_the_urgent_share_of_the_budget_alone(discord, inside):
    await (cup := Cup(discord, inside, 2)).begin()
    lobby = inside.bot.delivery.tables[cup.event.fixtures[0].table].table
    assert lobby.handle.exists
    assert not lobby.kind.urgent(lobby.handle)


async def test_my_table_is_answered_at_once_while_a_hand_by_dm_waits_for_the_budget(
    discord, inside, monkeypatch
):
    monkeypatch.setattr("bot.delivery.sync.reply.DEFER_AFTER", 600)
    await (cup := Cup(discord, inside, 2)).begin()
    user, delivery = cup.users[0], inside.bot.delivery
    await delivery.preferences.prefer(user.id, in_dm=True)
    taken = [delivery.outbox.budget.queue(lane, lambda: True) for lane in range(48)]
    call = cup.told("My table")[-1]
    pressed = discord.press(user, call, next(iter(call.buttons)))
    await inside.until(lambda: pressed.answered)
    assert not user.dm.messages
    for ticket in taken:
        delivery.outbox.budget.withdraw(ticket)
        delivery.outbox.budget.release(ticket, used=False)
    await inside.until(lambda: user.dm.messages)
