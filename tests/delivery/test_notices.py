"""Whoever is not looking hears once of each thing that waits for them or ends their game."""

from functools import partial

import pytest
from sqlalchemy import text

from bot.delivery.tables.routes import DM_RETRIES
from bot.delivery.tables.told import QUIET
from bot.hosting.services import Services
from bot.table.clocks import DAILY_LIMIT, TABLE_LIFE
from bot.table.model import Ending
from bot.table.play import endings
from bot.table.slow import pause
from tests.delivery.test_places import move, mover, public, settled
from tests.loopback.players import Party
from tests.routing.test_random_presses import SEEDS, STEPS, Evening, Scene

AWAY = 3600


class Club:
    """One party, and every message that has notified anyone."""

    def __init__(self, inside, place, *, people=2, **options):
        self.inside, self.discord = inside, inside.discord
        self.party = party = Party(
            self.discord, place, people=people, **{"players": people, "clock": "daily"} | options
        )
        party._heed = lambda *_, **__: None
        self.users, self._seen = party.users, {}
        for channel in {party.channel, *party.guests.values(), *(user.dm for user in party.users)}:
            channel.watchers.append(lambda message: self._seen.setdefault(message, message.text))

    def told(self, words=""):
        """Who was notified of that, and where. Calls to a turn do not count."""
        return [
            (user, one.channel) for one in self.notices(words) for user in self.users if user in one.pinged
        ]

    def notices(self, words=""):
        return [
            one
            for one, first in self._seen.items()
            if one.pinged and words in first and "your turn" not in first
        ]

    async def press(self, user, action, message=None):
        """On a fresh hand, unless the message is given."""
        if message is None:
            self.discord.command(user, self.party.guests.get(user, self.party.channel), "hand")
            await self.inside.until(
                lambda: all(one.closed.is_set() for one in self.discord.api.interactions.values())
            )
            await self.settle()
            message = self.party.views[user]
        named = (one for one in message.buttons if one.endswith(f":{action}"))
        await self.discord.press(user, message, next(named, f"hokm:{self.party.table}:0:{action}")).outcome()
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.inside.idle()

    async def wait(self, seconds=AWAY):
        """Long enough for the table to sleep, and for every token to die."""
        for some in (130, seconds - 130, 1):
            await self.inside.skip(some)
        await self.settle()

    async def restart(self):
        await self.wait()
        await self.inside.restart()
        await self.inside.bot.host.find(self.party.table)
        self.inside.bot.delivery.redraw(lambda _: True)
        await self.settle()


@pytest.fixture
async def club(discord, inside, monkeypatch):
    monkeypatch.setattr("bot.client.Services", partial(Services, heartbeat=10**8))
    await inside.start()
    await inside.until(lambda: discord.api.commands)

    async def club(place="server", *, dms=(), dealt=True, **options):
        made = Club(inside, place, **options)
        for user in made.users:
            user.installed = True
        await (made.party.gather() if dealt else made.party.open())
        await (settled(inside, made.party) if dealt else made.settle())
        for seat in dms:
            await made.press(made.users[seat], "alerts:on")
        assert not made.told(), "everyone was looking"
        await made.wait()
        return made

    yield club
    assert not discord.api.trespasses


async def test_a_result_mentions_those_who_did_not_see_the_end_and_the_chat_gets_nothing_else(club):
    at = await club(people=3)
    ali, bahar, cyrus = at.users
    await at.press(cyrus, "hand")
    await at.press(ali, "concede")
    await at.restart()
    assert at.told() == [(bahar, at.party.channel)]
    assert (
        public(at.party.channel) == [at.party.public, *at.notices()] == [at.party.public, *at.party.results]
    )


@pytest.mark.long
async def test_a_match_that_is_played_out_is_told_to_whoever_did_not_make_the_last_move(club):
    at = await club()
    await at.press(mover(at.inside, at.party) or at.users[0], "hand")
    while not at.party.over:
        await at.inside.skip(121)
        await at.inside.bot.host.find(at.party.table)
        last = mover(at.inside, at.party)
        await at.press(last, "hand")
        await move(at.inside, at.party)
    assert at.told() == [(user, at.party.channel) for user in at.users if user is not last]


@pytest.mark.parametrize(
    ("home", "afar", "dms"),
    [
        ("server", "server", False),
        ("server", "bot's DM", False),
        ("bot's DM", "bot's DM", False),
        ("server", "group DM", True),
        ("server", None, True),
        ("group DM", None, True),
        ("group DM", None, False),
    ],
)
async def test_a_proposal_an_end_and_a_rematch_each_reach_a_player_once(club, home, afar, dms):
    at = await club(home, guests={1: afar} if afar else {}, dms=[1] * dms)
    ali, bahar = at.users
    told = [(bahar, bahar.dm if dms else at.party.guests.get(bahar, at.party.channel))]
    await at.press(ali, "pause")
    await at.restart()
    assert at.told() == at.told("pause") == told
    await at.press(ali, "concede")
    await at.restart()
    assert at.told() == told * 2
    await at.press(ali, "rematch", at.party.results[0])
    await at.restart()
    assert at.told() == told * 3

    call = at.notices()[-1]
    await at.press(bahar, "rematch" if call.content else "sit:1", call)
    again = await at.inside.bot.host.find(max(at.inside.bot.host.live, key=lambda one: one != at.party.table))
    assert [bool(seat.guest_from) for seat in again.table.seats if seat.person] == [False, bool(afar)]
    assert call.deleted == bool(call.content)
    assert at.told("is full") == at.told()[3:]


async def test_nobody_gets_a_dm_without_having_asked(club):
    at = await club(guests={1: "group DM"})
    ali, bahar = at.users
    await at.press(ali, "pause")
    await at.press(ali, "concede")
    await at.press(ali, "rematch", at.party.results[0])
    assert (at.told(), bahar.dm.messages) == ([], {})


@pytest.mark.parametrize("afar", ["group DM", "server", "bot's DM"])
async def test_a_guest_at_a_live_table_hears_of_a_rematch_however_often_it_is_opened_once(club, afar):
    at = await club(guests={1: afar}, clock="off")
    ali, bahar = at.users
    await at.press(bahar, "concede")
    for _ in range(3):
        await at.press(ali, "rematch", at.party.results[0])
        (live,) = at.inside.bot.host.live.values()
        await live.change(endings.end, Ending.CANCELLED)
        await at.settle()
    assert at.told() == at.told("wants a rematch") == [(bahar, at.party.guests[bahar])]
    assert at.notices()[0].deleted


@pytest.mark.parametrize("later", [False, True])
async def test_a_live_rematch_mentions_the_chat_s_players_only_once_they_have_looked_away(club, later):
    at = await club(clock="off")
    ali, bahar = at.users
    await at.press(ali, "concede")
    await at.inside.skip(AWAY * later)
    await at.press(ali, "rematch", at.party.results[0])
    assert at.told() == [(bahar, at.party.channel)] * later
    assert not any(one.content for one in at.notices())


async def test_a_proposal_that_is_withdrawn_and_repeated_notifies_once_a_day(club):
    at = await club(people=3)
    ali, *others = at.users
    for _ in range(3):
        await at.press(ali, "cancel")
        await at.press(ali, "playon")
        await at.restart()
    (notice,) = at.notices()
    assert (notice.pinged, notice.deleted) == ({*others}, True)
    await at.wait(QUIET)
    await at.press(ali, "cancel")
    assert [one.pinged for one in at.notices()] == [{*others}] * 2


async def test_a_partner_hears_of_a_concession_and_its_proposer_of_the_end(club):
    at = await club(people=4)
    ali, bahar, cyrus, darya = at.users
    await at.press(ali, "concede")
    assert at.told() == [(cyrus, at.party.channel)]
    await at.wait()
    await at.press(cyrus, "concede:agree")
    assert (at.notices()[0].deleted, at.notices()[1].pinged) == (True, {ali, bahar, darya})


async def test_a_lobby_tells_that_it_is_full_and_then_that_it_has_started(club):
    at = await club(people=3, dealt=False)
    ali, bahar, cyrus = at.users
    await at.press(bahar, "sit:1", at.party.public)
    await at.wait()
    for action in ("sit:2", "quit:seat", "sit:2"):
        await at.press(cyrus, action, at.party.public)
    (full,) = at.notices()
    assert (full.pinged, "is full" in full.text) == ({ali, bahar}, True)
    await at.wait()
    await at.press(cyrus, "start", at.party.public)
    uncalled = {ali, bahar} - {mover(at.inside, at.party)}
    assert [one.pinged for one in at.notices("has started")] == [uncalled]


async def test_the_players_hear_of_a_latecomer_who_hears_of_being_let_in(club):
    at = await club(players=4)
    ali, bahar = at.users
    at.users.append(late := at.discord.user("Late"))
    await at.press(late, "sit:2", at.party.public)
    await at.restart()
    (asked,) = at.notices()
    assert asked.pinged == {ali, bahar}
    await at.press(ali, f"admit:{late.id}")
    assert (asked.deleted, at.told("let into")) == (True, [(late, at.party.channel)])


async def test_a_win_that_may_be_taken_is_told_once_by_a_notice_or_by_the_call_to_a_turn(club):
    at = await club(people=4)
    await at.inside.bot.host.find(at.party.table)
    first = at.users.index(mover(at.inside, at.party))
    on_turn, one, partner, other = at.users[first:] + at.users[:first]
    for leaver in (one, other):
        await at.press(leaver, "quit")
    await at.restart()
    assert at.told() == at.told("take the win") == [(partner, at.party.channel)]
    calls = [one.pinged for one in public(at.party.channel) if "take the win" in one.content]
    assert calls in ([{on_turn}, {partner}], [{partner}, {on_turn}])


@pytest.mark.parametrize(
    "how", [pytest.param("expired", marks=pytest.mark.long), "nobody started", "closed", "came back"]
)
async def test_an_end_with_no_result_is_one_message_for_everyone(club, how):
    at = await club(dealt=how != "nobody started")
    if how == "closed":
        moderator = at.discord.user("Mod")
        moderator.moderator = True
        await at.press(moderator, "close", at.party.public)
    for user in at.users if how == "came back" else ():
        await at.press(user, "pause")
    for _ in range((pause.LIFE if how == "came back" else 2 * TABLE_LIFE) // DAILY_LIMIT + 1):
        await at.wait(DAILY_LIMIT)
    await at.restart()
    if how == "nobody started":  # and nobody else came
        assert not public(at.party.channel)
        return
    (notice,) = at.notices(how)
    assert notice.pinged == set(at.users)
    assert [one for one in public(at.party.channel) if one.content] == [notice]


async def test_a_dm_that_refuses_briefly_is_tried_again_after_the_end(club):
    at = await club(guests={1: "group DM"}, dms=[1])
    ali, bahar = at.users
    await at.press(ali, "hand")
    bahar.dm_hiccups = 2
    await at.press(ali, "concede")
    for seconds in DM_RETRIES[:2]:
        assert not at.told()
        await at.inside.skip(seconds)
        await at.settle()
    assert at.told() == [(bahar, bahar.dm)]
    assert not at.inside.bot.delivery.tables


async def test_with_dms_closed_the_chat_is_told_instead(club):
    at = await club(dms=[1])
    ali, bahar = at.users
    bahar.dms_open = False
    await at.press(ali, "concede")
    assert at.told() == [(bahar, at.party.channel)]


@pytest.mark.parametrize("unstored", ["kind = 'told-pause'", "kind LIKE '%-pause%'"])
async def test_a_kill_just_after_a_notice_was_posted_does_not_repeat_it(club, unstored):
    at = await club()
    await at.press(at.users[0], "pause")
    await forget_rows(at, unstored)
    await at.restart()
    assert at.told() == [(at.users[1], at.party.channel)]


@pytest.mark.parametrize("threads", [True, False])
async def test_a_tournament_s_daily_table_tells_its_end_in_its_thread_or_else_its_channel(inside, threads):
    evening = Evening(inside, Scene("server"), 0)
    crowd, (ali, bahar, _), home = evening.crowd, evening.players, evening.home
    home.guild.allows_threads, ali.organiser = threads, True
    await evening.begin()
    await crowd.type(ali, home, "tournament", format="league", players=2, clock="daily")
    for user, action in ((ali, "enter"), (bahar, "enter"), (ali, "start"), (ali, "play"), (bahar, "play")):
        assert await crowd.press(user, action)
    await crowd.wait(200)
    await crowd.type(ali, home, "end")
    assert await crowd.press(ali, "concede")
    posted = [one for channel in crowd.channels for one in public(channel) if "conceded" in one.text]
    assert [(one.channel, one.pinged) for one in posted] == [(home.threads[0] if threads else home, {bahar})]


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_presses_among_notices_leak_nothing_and_are_all_answered(inside, caplog, seed):
    evening = Evening(inside, Scene("server", ("bot's DM", "server"), clock="daily"), seed)
    crowd, opener = evening.crowd, evening.players[0]
    await evening.begin()
    await evening.deal()
    for deed in ("cancel", "concede"):
        await crowd.wait(200)
        await crowd.type(opener, evening.home, "end")
        assert await crowd.press(opener, deed)
    await crowd.press(opener, "rematch")
    for _ in range(STEPS):
        await crowd.step()
        evening.check(caplog)


async def test_what_was_so_before_an_upgrade_is_not_told_but_what_follows_is(club):
    at = await club(guests={1: "group DM"})
    ali, bahar = at.users
    await at.press(ali, "pause")  # no way reaches her
    await at.inside.bot.delivery.preferences.prefer(bahar.id, dm_alerts=True)
    await forget_rows(at, "kind LIKE 'told%'")
    await at.restart()
    assert not at.told()
    await at.press(ali, "cancel")
    assert at.told() == at.told("cancel") == [(bahar, bahar.dm)]


async def forget_rows(at, which):
    await at.wait()
    database = at.inside.bot._services.database
    await database.write(lambda connection: connection.execute(text(f"DELETE FROM messages WHERE {which}")))


async def test_whoever_presses_on_the_public_table_is_looking_though_their_hand_is_in_a_dm(club):
    at = await club(people=4, in_dms=range(4))
    ali, bahar, *others = at.users
    await at.press(bahar, "help:rules", at.party.public)
    await at.press(ali, "pause")
    assert {user for user, _ in at.told()} == {*others}
