"""New nicknames, and people who leave a server."""

import asyncio
from unittest.mock import AsyncMock, Mock

import discord
import pytest
from simcord.gateway import FakeWebSocket
from sqlalchemy import Engine, event

from bot.cogs.history import pages
from bot.delivery.requests.budget import Budget
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.outbox import Outbox
from bot.hosting.archive import Archive
from bot.routing import members
from bot.routing.members import TRUSTED_FOR, Members
from bot.storage.stats.leaderboards import Leaderboard, Measure
from tests.hosting.venue import GUILD, PEOPLE, open_venue

MEMBER = "/guilds/*/members/*"


@pytest.fixture
def questions(monkeypatch):
    """The bot's requests for members, through the gateway."""
    asked, request = [], FakeWebSocket.request_chunks

    async def noted(self, *args, **named):
        asked.append(named["user_ids"])
        await request(self, *args, **named)

    monkeypatch.setattr(FakeWebSocket, "request_chunks", noted)
    return asked


def nickname(player, name):
    player.club.env.backend.get_member(player.club.guild.id, player.id).nick = name


async def concede(player):
    await player.press(await player.slash("end"), "concede")


async def duel(club):
    """Sara beats Ali."""
    ali, sara = await club.start(2, players=2)
    while not club.live.state.match.outcomes:
        live = club.live
        match = live.state.match
        await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])
    await club.wait(0)
    await concede(ali)
    return ali, sara


async def test_a_new_nickname_appears_everywhere_and_resets_no_clock(club):
    ali, sara = await duel(club)
    nickname(sara, "Second")
    await sara.slash("rules")
    for command in ("stats", "history"):
        text = (await ali.slash(command)).text
        assert ("Second" in text, "Sara" in text) == (True, False)
    await ali.press(club.results[-1], "rematch")
    assert "🟧 Held for Second" in club.table.labels
    await sara.press(club.results[-1], "rematch")
    await ali.press(club.table, "start")
    await club.wait(5)
    before = club.live.snapshot
    nickname(ali, "Second")
    await ali.slash("rules")
    assert (club.live.snapshot.due, club.live.table.active_at) == (before.due, before.table.active_at)
    tags = [rf"Second \#{player.id % 100:02}" for player in (ali, sara)]
    assert all(tag in club.table.text for tag in tags)
    await club.restart()
    await concede(ali)
    for text in (club.results[-1].text, (await sara.slash("stats")).text):
        assert all(tag in text for tag in tags)
    nickname(sara, "Third")
    assert "Third" in (await ali.slash("stats", player=sara.member)).text
    assert "Third" in (await ali.slash("stats")).text


async def test_a_move_costs_one_statement_even_after_a_restart_and_a_dm_renames_nobody(club):
    players = [club.join("Ali", nick="One"), club.join("Sara", nick="Two")]
    await club.start(players, players=2)
    await club.mover.press(club.mover.view, "dm")
    await club.restart()
    statements = []
    listening = Engine, "before_cursor_execute", lambda *call: statements.append(call[2])
    event.listen(*listening)
    try:
        await club.move(6)
    finally:
        event.remove(*listening)
    assert sum("INTO moves" in one for one in statements) == 6
    assert not [one for one in statements if "people" in one or "players" in one]
    assert [seat.person.name for seat in club.live.table.seats] == ["One", "Two"]


async def test_someone_who_left_is_hidden_until_they_return(club, questions):
    ali, sara = await duel(club)

    async def board():
        return (await ali.slash("stats")).text

    assert "Sara" in await board()
    assert not questions
    club.guild.remove_member(sara.member)
    await club.wait(TRUSTED_FOR + 1)
    for _ in range(2):
        text = await board()
        assert ("Sara" in text, "` 1`" in text, len(questions)) == (False, True, 1)
    emptied = await ali.slash("stats")
    await ali.send(emptied, "stats:on:rating:0:all:all:1")  # a page that their leaving took away
    assert "` 1`" in emptied.text
    assert "not in this server" in (await ali.slash("stats", player=sara.user)).text
    await club.restart()
    assert "Sara" not in await board()

    sara.member = club.guild.add_member(sara.user, nick="Back")
    await club.wait(TRUSTED_FOR + 1)
    assert "Back" in await board()  # though she has pressed nothing

    club.guild.remove_member(sara.member)
    await club.wait(TRUSTED_FOR + 1)
    assert "Back" not in await board()
    sara.member = club.guild.add_member(sara.user)
    await sara.slash("rules")
    assert "Sara" in await board()  # at once, as she has


@pytest.mark.parametrize("answer", [TimeoutError(), ConnectionResetError(), []], ids=repr)
async def test_a_discord_that_fails_hides_nobody_and_is_left_alone(club, monkeypatch, answer):
    """discord.py answers with no members if the session is lost meanwhile."""
    ali, sara = await duel(club)
    monkeypatch.setattr(discord.Guild, "query_members", query := AsyncMock(side_effect=[answer]))
    club.env.inject_error("GET", MEMBER, status=403, code=50001, times=None)
    await club.wait(TRUSTED_FOR + 1)
    for _ in range(2):
        assert "Sara" in (await ali.slash("stats")).text
    assert "Matches" in (await ali.slash("stats", player=sara.member)).text
    assert query.call_count == 1


async def test_a_question_that_the_gateway_loses_is_soon_asked_again(club, monkeypatch):
    ali, sara = await duel(club)
    club.guild.remove_member(sara.member)
    await club.wait(TRUSTED_FOR + 1)
    with monkeypatch.context() as patch:
        patch.setattr(FakeWebSocket, "request_chunks", AsyncMock())
        patch.setattr("bot.delivery.requests.api.GATEWAY_TIMEOUT", 0)
        assert "Sara" in (await ali.slash("stats")).text
    await club.wait(members.REST + 1)
    assert "Sara" not in (await ali.slash("stats")).text


async def test_a_silent_discord_holds_up_no_answer_and_its_late_word_still_counts(sqlite_url, monkeypatch):
    answers = asyncio.Event()

    async def member(*_):
        await answers.wait()
        raise Failed(404, Code.UNKNOWN_MEMBER)

    async def nobody(*_):
        await answers.wait()
        return []

    monkeypatch.setattr(members, "PATIENCE", 0.01)
    async with open_venue(sqlite_url) as venue:
        await venue.duel(*PEOPLE[:2])
        api = Mock(member=member, members=AsyncMock(side_effect=nobody))
        archive, outbox = Archive(venue.database), Outbox(api, Budget(), venue.services.time, None)
        known = Members(venue.host, archive, outbox)
        assert await known.is_in(GUILD, PEOPLE[0].id)
        for _ in range(2):
            assert await known.check(GUILD, [PEOPLE[1].id], 0.01)
        answers.set()
        await outbox.tasks.idle()
        assert (await archive.page(Leaderboard(GUILD, Measure.WINS, False), 0, 0)).lines == []
        assert api.members.call_count == 1


async def test_a_page_is_one_question_and_a_flood_of_pages_stays_within_the_gateways_limits(sqlite_url):
    async with open_venue(sqlite_url) as venue:
        api = Mock(members=AsyncMock(return_value=[]))
        known = Members(venue.host, Archive(venue.database), Outbox(api, Budget(), venue.services.time, None))
        assert await known.check(GUILD, range(1000, 1150), 600)
        assert api.members.call_args.args == (GUILD, list(range(1000, 1099)))
        waited = [await known.check(GUILD, [user], 600) for user in range(2000, 2120)]
        assert api.members.call_count == 1 + sum(waited) == members.BURST


async def test_all_matches_returns_to_the_page_that_has_the_match(club, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 1)
    ali = club.join("Ali")
    for _ in range(2):
        await club.start([ali])
        await concede(ali)
    listing = await ali.slash("history")
    await ali.press(listing, "Older")
    before = listing.text
    await ali.pick(listing, "open", listing.menu("open")["options"][0]["value"])
    await ali.press(listing, "All matches")
    assert listing.text == before


async def test_language_claims_no_change_that_it_did_not_make(club):
    ali = club.join("Ali")
    picker = await ali.slash("language")
    assert "are in English" in picker.text
    await ali.press(picker, "فارسی")
    await ali.press(picker, "English")
    assert "are now in English" in picker.text
