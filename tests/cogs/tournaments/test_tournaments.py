"""Tournaments as their players and organisers meet them."""

import aiohttp
import pytest

from bot.demo.simulation import threads
from bot.demo.simulation.world import Rejected
from bot.events.model import Decision, Stage
from bot.events.tournaments import progress
from tests.cogs.club import INVISIBLE, is_move
from tests.loopback.network import Fault


class Cup:
    def __init__(self, discord, inside, people, *, in_group=False):
        self.discord, self.inside = discord, inside
        self.boss, self.users = (
            discord.user("Boss", installed=in_group),
            [discord.user(f"P{n}") for n in range(people)],
        )
        self.boss.organiser = not in_group
        self.channel = discord.group(self.boss, *self.users) if in_group else discord.channel(discord.guild())

    @property
    def event(self):
        return [*self.inside.bot.events.live.values()][-1].event

    @property
    def public(self):
        return [one for one in self.channel.messages.values() if one.viewer is None]

    @property
    def message(self):
        (only,) = (one for one in self.public if f"`{self.event.id}`" in one.text)
        return only

    def told(self, words):
        return [one for one in self.public if words in INVISIBLE.sub("", one.content)]

    def private(self, user):
        return [one for one in self.channel.messages.values() if one.viewer is user][-1]

    def players(self, fixture):
        return [self.discord.api.users[one.id] for one in progress.players_of(self.event, fixture)]

    async def done(self, interaction):
        assert await interaction.outcome(), "This interaction failed"
        await self.inside.idle()
        await self.inside.idle()
        return interaction.replies[-1] if interaction.replies else interaction.source

    async def command(self, user=None, name="tournament", /, **options):
        return await self.done(self.discord.command(user or self.boss, self.channel, name, **options))

    async def press(self, user, action, message=None, pick=None):
        message = message or self.message
        found = next(one for one in _ids(message.components) if f":{action}:" in f"{one}:")
        touch = (
            self.discord.pick(user, message, found, [pick])
            if pick
            else self.discord.press(user, message, found)
        )
        return await self.done(touch)

    async def begin(self, **options):
        await self.inside.start()
        await self.command(players=2, target=1, **options)
        for user in self.users:
            await self.press(user, "enter")
        await self.press(self.boss, "start")

    async def concede(self, fixture):
        views = {user: await self.press(user, "play") for user in self.players(fixture)}
        for user in [*views][: self.event.side_size]:
            await self.done(self.discord.press(user, views[user], f"hokm:{fixture.table}:0:concede"))

    async def play_out(self, fixture):
        views = {user: await self.press(user, "play") for user in self.players(fixture)}
        table = self.inside.bot.host.live[fixture.table]
        while not table.table.ending:
            user, step = self.discord.api.users[table.snapshot.mover], table.snapshot.step
            lit = (one for one, enabled in views[user].buttons.items() if enabled and one.startswith("hokm:"))
            self.discord.press(user, views[user], next(one for one in lit if is_move(one.split(":", 3)[3])))
            await self.inside.until(lambda step=step: table.snapshot.step > step)
            await self.inside.idle()
        await self.inside.idle()


def _ids(parts):
    for part in parts:
        yield from [part["custom_id"]] if "custom_id" in part else _ids(part.get("components", []))


def said(message):
    return INVISIBLE.sub("", message.text)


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


async def test_without_threads_the_channel_hears_only_of_a_late_player_whom_nothing_else_reaches(
    discord, inside
):
    cup = Cup(discord, inside, 2)
    cup.channel.guild.most_threads = 0
    await cup.begin(clock="off")
    for user in cup.users:
        await cup.press(user, "play")
    (live,) = inside.bot.host.live.values()
    assert len(cup.public) == 2
    await inside.skip(16 * 60)
    (alert,) = cup.told("your turn")
    assert [one.id for one in alert.pinged] == [live.snapshot.mover]
    assert not cup.channel.threads


@pytest.mark.parametrize("code", [200001, 20031, 50035])
async def test_a_thread_whose_name_is_refused_gets_one_without_its_players(discord, inside, code):
    cup = Cup(discord, inside, 4)
    cup.users[0].name, guild = "B4dword", cup.channel.guild
    guild.blocked_words, guild.thread_name_refusal = {"b4dword"}, code
    await cup.begin()
    plain, whole = sorted((one.name for one in cup.channel.threads), key=len)
    assert (plain.count(" · "), whole.count(" · ")) == (2, 3)
    assert plain.split(" · ")[0] == whole.split(" · ")[0]
    assert discord.front.errors[400, code] == 1


async def test_a_thread_of_which_no_name_is_taken_costs_no_other_match_its_own(discord, inside, monkeypatch):
    start, names = threads.start, []

    def refusing_the_first(parent, body, source):
        names.append(body["name"])
        if body["name"].endswith(names[0].split()[-1]):
            raise Rejected(400, 50035, "Invalid Form Body")
        return start(parent, body, source)

    monkeypatch.setattr(threads, "start", refusing_the_first)
    await (cup := Cup(discord, inside, 8)).begin()
    for user in cup.users:
        await cup.press(user, "play")
    assert (len(cup.channel.threads), discord.front.errors[400, 50035]) == (3, 3)


async def test_a_thread_that_was_made_just_before_a_kill_is_not_made_again(discord, inside, monkeypatch):
    cup = Cup(discord, inside, 2)
    with monkeypatch.context() as killed:
        killed.setattr("bot.delivery.threads._posted_in", lambda table, _: table)
        await cup.begin()
    await inside.restart()
    await inside.idle()
    (thread,), (live,) = cup.channel.threads, inside.bot.host.live.values()
    assert live.table.posted
    assert live.table.place.channel == thread.id


@pytest.mark.parametrize("fault", [Fault.ERROR_500_AFTER, Fault.RESET_AFTER, Fault.ERROR_503])
async def test_a_thread_whose_making_seems_to_fail_is_made_once(discord, inside, monkeypatch, fault):
    carry, dispatch, faults = discord.front._carry, discord.gateway.dispatch, [fault]

    def failing_once(route, request, raw, _):
        return carry(
            route, request, raw, faults.pop() if faults and route.path.endswith("/threads") else None
        )

    def lagging(guild, event, *rest):
        return event == "THREAD_CREATE" or dispatch(guild, event, *rest)

    monkeypatch.setattr(discord.front, "_carry", failing_once)
    monkeypatch.setattr(discord.gateway, "dispatch", lagging)
    monkeypatch.setattr("bot.delivery.threads.PAUSES", (0,))
    await (cup := Cup(discord, inside, 2)).begin()
    (thread,), (live,) = cup.channel.threads, inside.bot.host.live.values()
    assert (faults, live.table.place.channel, len(thread.messages)) == ([], thread.id, 1)


async def test_a_reset_as_windows_reports_it_makes_no_second_thread(discord, inside, monkeypatch):
    start, resets = aiohttp.ClientResponse.start, [aiohttp.ClientOSError(10054, "reset")]

    async def resetting_once(response, connection):
        await start(response, connection)
        if resets and response.url.path.endswith("/threads"):
            raise resets.pop()
        return response

    monkeypatch.setattr(aiohttp.ClientResponse, "start", resetting_once)
    monkeypatch.setattr("bot.delivery.threads.PAUSES", (0,))
    await (cup := Cup(discord, inside, 2)).begin()
    assert (resets, [len(thread.messages) for thread in cup.channel.threads]) == ([], [1])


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


async def test_closing_and_withdrawing_say_what_becomes_of_the_match(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    cup.boss.moderator = True
    assert "both sides lose" in said(await cup.command(cup.boss, "end"))
    assert "counts as conceded" in said(await cup.press(cup.users[0], "withdraw"))


async def test_whoever_asked_is_told_of_a_no(discord, inside):
    cup = Cup(discord, inside, 2)
    asker, asked = cup.users
    await inside.start()
    await cup.command()
    await cup.press(asker, "ask", await cup.press(asker, "enter"), asked)
    await cup.press(asked, "decline", *cup.told("asks you"))
    assert [one.pinged for one in cup.told("P1 cannot be your partner")] == [{asker}]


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
