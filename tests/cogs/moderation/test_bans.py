"""`/hokm ban`: every way in, what the person is in when it comes, its end, and forgetting."""

import re

import pytest

from bot.events.tournaments import progress
from bot.storage import schema
from bot.storage.people import bans
from bot.table.model import Ending
from tests.cogs.lobby.test_invite import code_in, outsider
from tests.cogs.moderation.steps import (
    DAY,
    ban,
    choose,
    everything,
    figures,
    forget,
    home,
    pick_user,
    question_about,
    rows,
)


def is_told(answer):
    return answer.stored.is_ephemeral and re.search(r"You are banned .* until <t:\d+:f>", answer.text)


async def tournament(club, organiser, *entrants, **options):
    await organiser.slash("tournament", target=1, **options)
    message, (live,) = club.public[-1], club.bot.events.live.values()
    for one in entrants:
        await one.send(message, f"hokm-event:{live.event.id}:enter")
    return message, live


async def test_a_ban_shuts_every_way_to_a_table(club):
    mod, troll, (ali,) = club.moderator(), club.join("Troll"), await club.lobby(1)
    dialog = await ali.press(club.table, "invite")
    assert "Troll is banned" in (await ban(mod, troll)).text
    elsewhere = club.env.create_guild("Elsewhere")
    for command in ("new", "join", "daily", "challenge"):
        assert is_told(await troll.slash(command)), command
    assert is_told(await troll.slash("join", code=code_in(dialog)))
    assert is_told(await troll.press(club.table, "sit:1"))
    refused = await pick_user(ali, dialog, "hold:partner", troll)
    assert "Troll is not available" in refused.text
    assert "ban" not in refused.text

    member, troll.member = troll.member, elsewhere.add_member(troll.user)
    afar = elsewhere.create_text_channel("chat")
    assert is_told(await troll.slash("join", afar, code=code_in(dialog)))
    await troll.slash("new", afar)
    assert [one.table.occupants for one in club.bot.host.live.values()] == [{ali.id}, {troll.id}]
    troll.member, table = member, next(one for one in club.public if "start" in one.actions)
    await ali.press(table, "start")
    assert is_told(await troll.press(await troll.press(table, "join"), "sit:1"))


async def test_a_ban_shuts_the_home_and_drops_a_request_to_be_pinged(club):
    mod, troll, panel = club.moderator(), club.join("Troll"), await home(club)
    await troll.send(panel, "home:ping")
    assert len(await rows(club, schema.ping_requests)) == 1
    await ban(mod, troll)
    for button in ("home:play", "home:ping"):
        assert is_told(await troll.send(panel, button))
    assert await rows(club, schema.ping_requests) == []


async def test_a_ban_takes_its_person_from_lobbies_matches_and_boards(club):
    mod, (ali, troll) = club.moderator(), await club.start(2, players=2, clock="daily")
    await club.lobby([ali, troll])
    await troll.slash("daily")
    match, lobby, board = club.bot.host.live.values()
    await ban(mod, troll)
    assert match.table.in_play
    assert match.table.occupants == lobby.table.occupants == {ali.id}
    assert board.table.ending is Ending.CANCELLED
    assert any(map(is_told, troll.private))
    assert is_told(await troll.send(troll.last, f"hokm:{board.table.id}:0:next"))


async def test_a_rematch_holds_no_seat_for_the_banned_and_leaderboards_hide_them_until_it_ends(club):
    mod, (ali, sara) = club.moderator(), await club.start(2, players=2, target=1)
    result = await club.finish()
    assert "Sara" in (await mod.slash("stats")).text
    profile = (await ali.slash("stats", player=sara.member)).text
    await ban(mod, sara, 2)
    assert "Sara" not in (await mod.slash("stats")).text
    assert (await ali.slash("stats", player=sara.member)).text == profile  # or it would tell Ali of the ban
    assert is_told(await sara.press(result, "rematch"))
    await ali.press(result, "rematch")
    assert club.live.table.awaited == []
    assert not any(sara.id in one.stored.mention_user_ids for one in club.messages if one.id > result.id)
    assert is_told(await sara.press(result, "rematch"))
    await club.restart()
    await club.wait(2 * DAY + 60)
    assert await rows(club, schema.bans) == []
    assert "Sara" in (await mod.slash("stats")).text
    await sara.slash("new")
    assert club.live.table.occupants == {sara.id}


async def test_a_ban_shuts_every_way_into_a_tournament(club):
    mod, (ali, troll) = club.moderator(), map(club.join, ("Ali", "Troll"))
    message, live = await tournament(club, mod, ali, troll)
    await ban(mod, troll)
    assert live.event.entrant_of(troll.id) is None
    assert is_told(await troll.send(message, f"hokm-event:{live.event.id}:enter"))
    entry = await ali.send(message, f"hokm-event:{live.event.id}:enter")
    assert "not available" in (await pick_user(ali, entry, ":ask", troll)).text
    panel = await mod.send(message, f"hokm-event:{live.event.id}:organise")
    await mod.send(
        panel, f"hokm-event:{live.event.id}:player:substitute", component_type=3, values=[str(ali.id)]
    )
    assert "not available" in (await pick_user(mod, panel, f":swap:{ali.id}", troll)).text
    assert troll.id not in live.event.named


async def test_a_ban_withdraws_an_entrant_unless_the_moderator_is_to_play_them(club):
    mod, other, troll = club.moderator(), club.moderator("Other"), club.join("Troll")
    message, live = await tournament(club, mod, mod, troll, players=2)
    await mod.send(message, f"hokm-event:{live.event.id}:start")
    assert "your own opponent" in (await ban(mod, troll)).text
    await ban(other, troll)
    assert live.event.entrant_of(troll.id).withdrawn
    assert live.event.over


async def test_a_ban_outlasts_forgetting_as_a_mark_and_can_still_be_lifted(club):
    mod, troll = club.moderator(), club.join("Troll")
    await ban(mod, troll)
    assert "Troll, until" in (await mod.slash("ban")).text
    await forget(troll)
    assert is_told(await troll.slash("new"))
    assert "A former player, until" in (await mod.slash("ban")).text
    assert "may play here again" in (await ban(mod, troll, 0)).text
    stored = await everything(club)
    assert str(troll.id) not in stored
    assert "Troll" not in stored
    assert "is not banned" in (await ban(mod, troll, 0)).text
    await troll.slash("new")
    assert club.live.table.occupants == {troll.id}


async def test_a_guest_is_banned_from_the_table_and_freed_from_the_list(club):
    (ali,), mod, (guest, afar) = await club.lobby(1), club.moderator(), outsider(club, "Guest")
    code = code_in(await ali.press(club.table, "invite"))
    await guest.slash("join", afar, code=code)
    await mod.press(await question_about(mod, guest), "Ban for 7 days")
    assert is_told(await guest.slash("join", afar, code=code))
    listed = await mod.slash("ban")
    assert str(guest.id) not in repr(listed.stored.components)
    await choose(mod, listed, "lift", "Guest")
    assert "Nobody is banned" in listed.text


async def test_only_moderators_ban_and_none_lifts_their_own(club):
    mod, other, ali = club.moderator(), club.moderator("Other"), club.join("Ali")
    for answer in (await ban(ali, mod), await ali.slash("ban")):
        assert "Only a moderator" in answer.text
    await ban(mod, other)
    assert "your own ban" in (await ban(other, other, 0)).text


async def test_a_ban_that_a_kill_cut_short_is_finished_at_the_next_start(club):
    _, troll = await club.lobby(2)
    await club.bot.database.write(bans.add, club.guild.id, troll.id, club.live.table.opened_at + DAY)
    await club.restart()
    assert troll.id not in club.live.table.occupants


async def test_a_card_is_played_without_reading_the_database(club, monkeypatch):
    await ban(club.moderator(), club.join("Troll"))
    await club.start(4)
    await club.move(2)
    reads, read = [], club.bot.database.read
    monkeypatch.setattr(club.bot.database, "read", lambda *asked: reads.append(asked) or read(*asked))
    await club.move(6)
    assert reads == []


@pytest.mark.parametrize("left_first", [False, True])
async def test_a_ban_in_a_tournament_match_moves_only_a_leavers_rating(club, left_first):
    mod, (ali, troll) = club.moderator(), map(club.join, ("Ali", "Troll"))
    await mod.slash("tournament", players=2)
    message, (live,) = club.public[-1], club.bot.events.live.values()
    for who, verb in ((ali, "enter"), (troll, "enter"), (mod, "start"), (ali, "play"), (troll, "play")):
        await who.send(message, f"hokm-event:{live.event.id}:{verb}")
    table = club.live
    await club.move(3)
    if left_first:
        await troll.slash("leave")
    await ban(mod, troll)
    if left_first:
        await ali.press(ali.view, "takewin")
    assert table.table.ending
    assert [one.players[0].id for one in progress.champions(live.event)] == [ali.id]
    assert await figures(club) == ({"Troll": (0, -1)} if left_first else {})


@pytest.mark.parametrize("end", ["lifted", "expired"])
async def test_a_challenges_post_names_nobody_while_they_are_banned(club, end):
    mod, troll = club.moderator(), club.join("Troll")
    await troll.slash("challenge")
    post = club.public[-1]
    await troll.press(post, "Play")
    await ban(mod, troll, 1)
    assert "Troll" not in post.text
    await club.restart()
    await (ban(mod, troll, 0) if end == "lifted" else club.wait(DAY + 60))
    assert post.text.count("Troll") == 2


async def test_no_page_of_a_daily_deal_names_someone_banned_since_it_closed(club):
    mod, (ali, troll) = club.moderator(), map(club.join, ("Ali", "Troll"))
    await troll.slash("daily")
    (yesterday,) = club.bot.events.live
    await troll.send(troll.last, f"hokm:{club.live.table.id}:0:giveup:sure")
    await club.wait(DAY)
    asked_from = await ali.slash("help")

    async def pages():
        texts = []
        for verb in ("standings:0", "board:1"):
            await ali.send(asked_from, f"hokm-event:{yesterday}:{verb}")
            texts.append("Troll" in asked_from.text)
        return texts

    assert await pages() == [True, True]
    await ban(mod, troll)
    assert await pages() == [False, False]
