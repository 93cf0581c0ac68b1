"""New nicknames, and people who leave a server."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest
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


@pytest.fixture(autouse=True)
def _ample_budget(monkeypatch):
    """It counts real seconds, and a leaderboard does not wait for it."""
    monkeypatch.setattr("bot.delivery.requests.budget.PER_SECOND", 10_000)


def nickname(player, name):
    player.club.env.backend.get_member(player.club.guild.id, player.id).nick = name


def asked(club):
    return sum("/members/" in request.path for request in club.env.http_requests)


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


async def test_someone_who_left_is_hidden_until_they_return(club):
    ali, sara = await duel(club)

    async def board():
        return (await ali.slash("stats")).text

    assert "Sara" in await board()
    assert asked(club) == 0
    club.guild.remove_member(sara.member)
    await club.wait(TRUSTED_FOR + 1)
    for _ in range(2):
        text = await board()
        assert ("Sara" in text, "` 1`" in text, asked(club)) == (False, True, 1)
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

    # A Discord that refuses hides nobody, and is left alone.
    club.env.inject_error("GET", MEMBER, status=403, code=50001, times=None)
    await club.wait(TRUSTED_FOR + 1)
    before = asked(club)
    assert all(["Sara" in await board(), "Sara" in await board()])
    assert "Matches" in (await ali.slash("stats", player=sara.member)).text
    assert asked(club) == before + 1


async def test_a_silent_discord_holds_up_no_answer_and_its_late_word_still_counts(sqlite_url, monkeypatch):
    answers = asyncio.Event()

    async def member(*_):
        await answers.wait()
        raise Failed(404, Code.UNKNOWN_MEMBER)

    monkeypatch.setattr(members, "PATIENCE", 0.01)
    async with open_venue(sqlite_url) as venue:
        await venue.duel(*PEOPLE[:2])
        archive, outbox = (
            Archive(venue.database),
            Outbox(Mock(member=member), Budget(), venue.services.time, None),
        )
        known = Members(venue.host, archive, outbox)
        assert await known.is_in(GUILD, PEOPLE[0].id)
        assert await known.check(GUILD, [PEOPLE[1].id], 0.01)
        answers.set()
        await outbox.tasks.idle()
        assert (await archive.page(Leaderboard(GUILD, Measure.WINS, False), 0, 0)).lines == []


async def test_someone_in_a_hurry_does_not_wait_for_the_budget_but_the_question_is_still_asked(sqlite_url):
    async with open_venue(sqlite_url) as venue:
        member = AsyncMock(side_effect=Failed(404, Code.UNKNOWN_MEMBER, ""))
        outbox = Outbox(Mock(member=member), budget := Budget(share=0), venue.services.time, None)
        known, taken = Members(venue.host, Archive(venue.database), outbox), budget.queue(0, lambda: True)
        assert not await known.check(GUILD, [PEOPLE[0].id], 600, hurried=True)
        budget.release(taken, used=False)
        await outbox.tasks.idle()
        assert known.confirms(GUILD, [], [PEOPLE[0].id])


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
