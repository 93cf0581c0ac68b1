"""Play, as members meet it on the panel and on `/hokm help`."""

from dataclasses import replace
from random import Random

import pytest

from bot.cogs.lobby import merging
from bot.events.tournaments.rounds import CONDITIONS
from bot.hosting.tables.lobbies import Lobbies
from bot.storage.matches import states
from bot.storage.people import blocks
from bot.storage.schema import ratings
from bot.table.kinds import LIVE
from bot.table.lobby import pickup
from bot.table.model import Ending, Person, Seat
from bot.table.place import Place
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.cogs.lobby.test_strangers import (  # noqa: F401
    Someone,
    nothing_is_logged_as_an_error,
    open_to_anyone,
)
from tests.loopback.players import read


class Member(Someone):
    """Someone in a given chat, who may press Play."""

    def __init__(self, inside, name, chat):
        self.inside, self.discord, self.user, self.chat = (
            inside,
            inside.discord,
            inside.discord.user(name),
            chat,
        )

    @property
    def messages(self):
        return [one for one in self.chat.messages.values() if one.viewer in (None, self.user)]

    @property
    def seat(self):
        """The table at which the bot has them."""
        tables = (live.table for live in self.inside.bot.host.live.values())
        return next((table for table in tables if self.user.id in table.occupants), None)

    async def button(self):
        panel = next((one for one in self.messages if not one.viewer and "home:play" in one.buttons), None)
        return panel or await self.slash("help")

    async def play(self):
        return await self.settled(self.discord.press(self.user, await self.button(), "home:play"))


async def server(inside, people, *, home=True, **settings):
    chat = inside.discord.channel(inside.discord.guild())
    await inside.start()
    admin = Member(inside, "Admin", chat)
    admin.user.moderator = True
    if home:
        await admin.slash("home")
        assert not (await admin.button()).viewer
    await change(admin, **settings)
    return [Member(inside, f"Player {n}", chat) for n in range(people)]


async def change(member, **settings):
    preferences = member.inside.bot.delivery.preferences
    await preferences.change_realm(member.chat.guild.id, lambda old: replace(old, **settings))


async def all_play(people):
    for one in people:
        await one.play()


def public(chat):
    return [one for one in chat.messages.values() if not one.viewer]


def questions(chat):
    return [one for one in public(chat) if "still there" in one.text]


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


async def test_those_who_waited_long_are_asked_and_the_silent_lose_their_seats(inside):
    awake, asleep, *others = await server(inside, 5)
    await all_play([awake, asleep])
    await inside.skip(pickup.ASK_IF_RATED + 1)
    await all_play(others[:2])
    asked = {user: one for one in questions(awake.chat) for user in one.pinged}
    assert asked.keys() == {awake.user, asleep.user}
    assert "Are you still there?" in asleep.view.text
    await awake.press("here", asked[awake.user])
    await inside.restart()
    await inside.skip(pickup.TO_ANSWER - 5)
    assert questions(awake.chat) == [asked[asleep.user]]
    assert asleep.seat.in_lobby
    await inside.skip(10)
    assert not questions(awake.chat)
    assert asleep.seat is None
    assert "no longer waiting" in asleep.messages[1].text
    await others[2].play()
    assert awake.seat.start.rated


@pytest.mark.parametrize("answers", [True, False])
async def test_an_opener_who_waited_long_is_asked_before_those_from_play_start(inside, answers):
    opener, *others = await server(inside, 4)
    await opener.slash("new")
    await inside.skip(pickup.ASK_IF_RATED + 1)
    await all_play(others)
    await others[0].press("start", others[0].view)
    [question] = questions(opener.chat)
    assert question.pinged == {opener.user}
    assert opener.seat.in_lobby
    if answers:
        await opener.press("here", question)
        assert opener.seat.start.rated
    else:
        await inside.skip(pickup.TO_ANSWER + 1)
        assert opener.seat is None
        await opener.play()
        assert opener.seat is others[0].seat
        assert opener.seat.in_lobby  # until someone presses Start again


@pytest.mark.parametrize("comers", [1, 3])
async def test_those_from_play_start_without_an_opener_who_has_gone(inside, comers):
    opener, *others = await server(inside, 1 + comers)
    await opener.slash("new")
    await all_play(others)
    await inside.restart()
    await inside.skip(0 if comers == 3 else LIVE.anyone_starts_after + 1)
    assert "Press Start" in others[0].view.text
    await others[0].press("start", others[0].view)
    assert others[0].seat.in_play


async def test_a_seat_that_the_opener_holds_keeps_someone_from_play_only_for_a_while(inside):
    opener, comer, friend = await server(inside, 3)
    await opener.slash("new")
    await comer.play()
    dialog = await opener.press("invite", public(opener.chat)[-1])
    hold = f"hokm:{opener.seat.id}:0:hold:partner"
    await opener.settled(inside.discord.pick(opener.user, dialog, hold, [friend.user]))
    assert opener.seat.awaited
    await comer.press("start")
    assert comer.seat.in_lobby
    await inside.skip(LIVE.anyone_starts_after + 1)
    question = await comer.press("start", comer.view)
    assert "up to them" not in question.text
    await comer.press(next(one for one in read(question).actions if one.startswith("start:")), question)
    assert comer.seat.in_play


async def test_the_match_starts_with_the_last_answer_and_a_later_question_mentions_again(inside):
    patient, silent, *others = await server(inside, 5)
    await all_play([patient, silent])
    for comers in (others[:2], others[2:]):
        await inside.skip(pickup.ASK_IF_RATED + 1)
        await all_play(comers)
        assert any(patient.user in one.pinged for one in questions(patient.chat))
        await patient.press("here", patient.view)
        if silent.seat:
            await inside.skip(pickup.TO_ANSWER + 1)
    for one in others[:2]:
        assert patient.seat.in_lobby
        await one.play()
    assert patient.seat.start.rated
    assert not questions(patient.chat)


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


def teams(table):
    return {frozenset(table.seats[n].person.id for n in table.rules.seats_of(side)) for side in (0, 1)}


async def concede(people):
    table = people[0].seat
    for one in people:
        if table.rules.side(table.seat_of(one.user.id)) == 0:
            await one.inside.bot.host.live[table.id].vote(table.named[one.user.id], Ending.CONCEDED)
    await people[0].inside.idle()
    return table


async def rematch(people, table):
    for one in people:
        await one.settled(one.discord.press(one.user, one.view, f"hokm:{table.id}:0:rematch"))


async def test_play_never_draws_the_partners_of_last_time(inside):
    people = await server(inside, 4, rates_drawn_only=True)
    last = set()
    for _ in range(6):
        await all_play(people)
        assert people[0].seat.start.rated
        assert not teams(people[0].seat) & last
        last = teams(await concede(people))


async def test_two_friends_drawn_as_opponents_cannot_call_the_match_off(inside):
    people = await server(inside, 4, rates_drawn_only=True)
    await all_play(people)
    [live] = inside.bot.host.live.values()
    for seat in live.table.seats[:2]:
        await live.vote(seat.person, Ending.CANCELLED)
    assert live.table.in_play


async def test_a_rematch_keeps_the_partners_until_they_are_swapped(inside):
    people = await server(inside, 4, home=False)
    await all_play(people)
    old = await concede(people)
    await rematch(people, old)
    assert teams(people[0].seat) == teams(old)
    await people[0].press("swap")
    await people[0].press("start")
    assert people[0].seat.start.rated
    assert not teams(people[0].seat) & teams(old)


async def test_a_lobby_says_whether_it_is_rated_and_a_rebuild_ignores_later_settings(inside):
    people = await server(inside, 4, home=False)
    opener, realm = people[0], people[0].chat.guild.id
    await opener.slash("new")
    await all_play(people[1:])
    lobby = public(opener.chat)[-1]
    assert "Not rated" not in lobby.text
    await change(opener, rates_drawn_only=True)
    await Lobbies(inside.bot.host, inside.bot.database, Random(1)).follow_settings(realm)
    await inside.idle()
    assert "rates only drawn partners" in lobby.text
    await opener.press("partners:drawn")
    assert "Not rated" not in lobby.text
    await opener.press("start")
    await rematch(people, drawn := await concede(people))
    assert opener.seat.drawn
    await opener.press("partners")
    assert "rates only drawn partners" in opener.view.text
    await opener.press("start")
    await concede(people)

    def stored(connection):
        return connection.execute(ratings.select().order_by(ratings.c.user_id)).all()

    before = await inside.bot.database.read(stored)
    assert {row.table_id for row in before} == {drawn.id}
    await change(opener, rates_drawn_only=False)
    await inside.bot.database.write(states.rebuild_stats)
    assert await inside.bot.database.read(stored) == before


async def test_daily_house_rules_give_one_daily_table_and_nobody_is_asked(inside):
    people = await server(inside, 4, rules={"clock": "daily"})
    table = read(await people[0].play()).table
    await inside.skip(3600)
    for one in (*people, people[0]):
        assert read(await one.play()).table == table
    assert people[0].seat.in_play
    assert people[0].seat.tempo.sleeps


async def test_from_another_channel_play_opens_its_lobby_at_home(inside):
    first, second = await server(inside, 2)
    first.chat = inside.discord.channel(second.chat.guild)
    await all_play([first, second])
    assert first.seat is second.seat
    assert first.seat.place.channel == second.chat.id
    assert not public(first.chat)


async def test_a_tournament_is_not_rated_where_only_drawn_tables_are(inside):
    [one] = await server(inside, 1, home=False, rates_drawn_only=True)
    place, people = Place.in_server(one.chat.guild.id, one.chat.id), [Person(n, "P") for n in range(1, 5)]
    spec = TableSpec(
        place.realm, place, people[0], Setup(), "00", tuple(map(Seat, people)), CONDITIONS, started=True
    )
    assert spec.make(1, 0).table.start.rated
    assert not (await inside.bot.host.create(123456789012, spec)).table.start.rated
