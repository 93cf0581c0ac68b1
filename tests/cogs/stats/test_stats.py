"""Boards, ratings, history, the fair deal, the review, language and forgetting."""

import json
import re
import sqlite3
from pathlib import Path

import discord
import pytest

from bot.cogs.stats.pages.leaderboard import HOKM, figure_lines
from bot.engine import record
from bot.engine.shuffle import commitment
from bot.locales.voice import voice
from bot.table.model import Conditions, Ending, Person, Seat
from bot.table.place import Place
from bot.table.results.figures import Figures
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from bot.ui.kit.pen import Pen
from bot.ui.kit.refusals import UNKNOWN_BUTTON


async def concede(club, *side):
    await side[0].press(await side[0].slash("end"), "concede")
    for partner in side[1:]:
        await partner.press(partner.view, "Agree")
    return club.results[-1]


async def score_a_hand(club):
    while not club.live.state.match.outcomes:
        await club.move()


async def rating_of(player):
    found = re.search(r"Rating \*\*(\d+)", (await player.slash("stats", player=player.member)).text)
    return found and int(found[1])


async def export(player):
    listing = await player.slash("history")
    await player.pick(listing, "open", listing.menu("open")["options"][0]["value"])
    await player.press(listing, "Export the record")
    return json.loads(await player.result.followups[0].attachments[0].read())


@pytest.mark.parametrize(
    ("people", "options", "said", "rated"),
    [
        (4, {}, "· Rated", True),
        (4, {"target": 9}, "· Rated", True),
        (4, {"target": 6}, "Not rated: a short match", False),
        (4, {"hints": True}, "Not rated: hints are on", False),
        (3, {}, "Rated if people fill every seat", False),
    ],
)
async def test_the_lobby_says_whether_the_match_is_rated(club, people, options, said, rated):
    ali, _, reza, *_ = await club.lobby(people, **options)
    assert said in club.table.text
    await ali.press(ali.view, "start")
    assert ("📈" in (await concede(club, ali, reza)).text) == rated


async def test_a_rating_is_provisional_until_five_matches(club):
    players = [club.join("Ali"), club.join("Sara")]
    for played in range(1, 6):
        await club.start(players, players=2)
        await concede(club, players[0])
        board = await players[0].slash("stats")
        assert ("**?" in board.text) == ("🥇" not in board.text) == (played < 5)
    assert "Sara" not in board.text  # no hand was scored
    profile = await players[1].slash("stats", player=players[0].member)
    assert "❌" * 5 in profile.text
    assert profile.stored.attachments


async def test_a_leaver_and_a_conceder_take_the_loss_and_a_substitute_has_no_rating(club):
    ali, sara, reza, _ = await club.start(4)
    await score_a_hand(club)
    await reza.slash("leave")
    late = club.join("Late")
    await late.press(await late.press(club.table, "join"), "sit:2")
    await ali.press(ali.view, "Let them in")
    await concede(club, ali, late)
    assert await rating_of(reza) < 1500 < await rating_of(sara)
    assert (await rating_of(ali) < 1500, await rating_of(late)) == (True, None)


async def test_a_leaver_loses_even_when_their_side_wins(club):
    ali, sara, reza, mina = await club.start(4)
    await score_a_hand(club)
    await reza.slash("leave")
    await concede(club, sara, mina)
    assert await rating_of(reza) < 1500 < await rating_of(ali)
    assert "Abandoned" in (await reza.slash("history")).text


async def test_a_paused_rated_table_expires_in_an_hour_as_a_loss_for_who_left_first(club):
    players = await club.start(2, players=2)
    for player in players:
        await player.slash("leave")
    await club.wait(3599)
    assert club.live.table.paused
    await club.wait(2)
    assert "expired" in club.table.text
    assert [(await rating_of(player) or 1500) < 1500 for player in players] == [True, False]


async def test_only_a_moderator_voids_a_result(club):
    ali, sara = await club.start(2, players=2)
    number, moderator = str(club.live.table.id), club.moderator()
    await score_a_hand(club)
    result = await concede(club, ali)
    assert all(said in result.text for said in ("Ali conceded", "🏆", "📈"))
    assert "Only a moderator" in (await ali.slash("void", table=number)).text
    assert "Mod voided" in (await moderator.slash("void", table=number)).text
    assert await rating_of(sara) is None
    assert ("is void" in result.text, "🏆" in result.text, "📈" in result.text) == (True, False, False)
    await sara.press(result, "rematch")
    assert "Matches so far" not in club.table.text
    assert "Void" in (await sara.slash("history")).text
    assert "void already" in (await moderator.slash("void", table=number)).text


async def test_a_void_corrects_a_last_view_in_a_dm(club):
    ali, _ = await club.start(2, players=2)
    number = str(club.live.table.id)
    await ali.press(ali.view, "dm")
    await concede(club, ali)
    last = next(one for one in ali.private if "rematch" in one.actions and not one.stored.is_ephemeral)
    assert "won the match" in last.text
    await club.wait(400)
    await club.moderator().slash("void", table=number)
    assert ("is void" in last.text, "won the match" in last.text) == (True, False)


async def test_boards_filter_by_company_period_and_game(club):
    ali, sara = await club.start(2, players=2)
    await score_a_hand(club)
    await concede(club, ali)
    await club.wait(13 * 3600)
    (solo,) = await club.start([club.join("Solo")], preset="court-piece")
    await concede(club, solo)
    board = await ali.slash("stats")
    assert ("Sara" in board.text, "Solo" in board.text) == (True, False)
    await ali.pick(board, "period", "12h")
    assert "Nobody is on this board" in board.text
    await ali.pick(board, "board", "wins:1")
    assert ("Sara" in board.text, "Solo" in board.text) == (False, True)
    await ali.pick(board, "game", "hokm")
    assert "Solo" not in board.text
    await ali.press(board, "My profile")
    assert "Matches: **0** won of 1" in board.text
    assert "Matches: **1** won of 1" in (await ali.slash("stats", player=sara.member)).text


async def test_a_past_month_keeps_its_board_and_its_champion(club):
    ali, sara = await club.start(2, players=2)
    await score_a_hand(club)
    await concede(club, ali)
    await club.wait(32 * 86_400)
    board = await ali.slash("stats")
    this, last = (one["value"] for one in board.menu("period")["options"][-2:])
    await ali.pick(board, "period", this)
    assert all(said in board.text for said in ("Wins", "ends <t:", "Nobody is on this board"))
    await ali.pick(board, "board", "pairs:0")
    assert [one["value"] for one in board.menu("period")["options"]] == ["all", this, last]
    await ali.press(board, "Champions")
    assert "🥇 Sara · 1 win" in board.text
    await sara.press(await sara.slash("forget"), "Forget me")
    await ali.pick(board, "month", f"0:{last}")
    assert "🥇 **1** · A former player" in board.text


async def test_recent_results_keep_to_the_readers_channels_and_replay_to_their_own(club):
    cards, staff = (
        club.channel,
        club.guild.create_text_channel(
            "staff", overwrites={club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        ),
    )
    ali, _ = await club.start(2, players=2)
    await concede(club, ali)
    admins = [club.moderator(name, administrator=True) for name in ("Boss", "Chief")]
    seats, place = (
        tuple(Seat(Person(one.id, one.name)) for one in admins),
        Place.in_server(club.guild.id, staff.id),
    )
    setup, unposted = Setup().changed({"players": 2}), Conditions(posted=False)
    spec = TableSpec(place.realm, place, seats[0].person, setup, "ab" * 32, seats, unposted, started=True)
    await (await club.bot.host.create(7, spec)).vote(seats[0].person, Ending.CONCEDED)
    reader = club.join("Reader")

    async def listed(person, channel):
        await person.press(board := await person.slash("stats", channel), "Recent results")
        return board

    assert "Chief" in (await listed(admins[0], cards)).text
    elsewhere = await listed(reader, club.guild.create_text_channel("other"))
    assert ("Sara" in elsewhere.text, "Chief" in elsewhere.text) == (True, False)
    assert not any(part["type"] == 3 for part in elsewhere.parts)
    here = await listed(reader, cards)
    (offered,) = here.menu("replay")["options"]
    assert offered["description"] in (await reader.pick(here, "replay", offered["value"])).raw
    assert "Recent results" in here.text


async def test_one_servers_figures_never_show_in_another(club):
    ali, _ = await club.start(2, players=2)
    number = club.live.table.id
    await concede(club, ali)
    elsewhere = club.env.create_guild("Elsewhere", owner=ali.user)
    ali.member, club.channel = elsewhere.add_member(ali.user), elsewhere.create_text_channel("cards")
    assert "Nobody is on this board" in (await ali.slash("stats")).text
    assert "no matches" in (await ali.slash("history")).text
    assert "not one of your matches" in (await ali.send(ali.last, f"past:export:{number}")).text
    assert "No result here" in (await ali.slash("void", table=str(number))).text


@pytest.mark.long
async def test_the_result_has_a_scoresheet_and_announces_a_record_streak(club):
    await club.start(4, target=5)
    live = club.live
    result = await club.finish()
    assert len(re.findall(r"^` ?\d+` ", result.text, re.MULTILINE)) == len(live.state.match.outcomes)
    streak = int(re.search(r"Longest hakem streak: \w+, (\d+)", result.text)[1])
    assert streak >= 2
    assert "A new server record" in result.text


async def test_history_steps_through_finished_hands_and_reaches_nothing_in_play(club):
    ali, *_ = await club.start(4)
    listing, number = await ali.slash("history"), club.live.table.id
    await ali.pick(listing, "open", str(number))
    assert "No hand of this match is finished" in listing.text
    while len(club.live.state.match.hands) == 1:
        await club.move()
    await club.move(6)
    await ali.send(listing, f"past:trick:{number}:1:0:on")
    assert "Hand 1, trick 1" in listing.text
    assert len(set(re.findall(r"`(\w+[♠♥♦♣])`", listing.text))) == 52
    await ali.press(listing, "Next")
    assert len(set(re.findall(r"`(\w+[♠♥♦♣])`", listing.text))) == 48
    exported = await export(ali)
    assert len(exported["hands"]) == 1
    assert "secret" not in exported["shuffle"]
    assert (
        "not one of your matches"
        in (await club.join("Stranger").send(club.table, f"past:export:{number}")).text
    )


async def test_why_opens_from_a_replay_and_leads_back_to_its_trick(club):
    (ali,) = await club.start(1, target=1)
    number = club.live.table.id
    await club.finish()
    await ali.send(page := await ali.slash("history"), f"past:trick:{number}:0:2:on")
    await ali.press(page, "Why?")
    assert "Trick 3:" in page.text
    assert "Ali" not in page.text
    await ali.press(page, "Back to the replay")
    assert "Hand 1, trick 3" in page.text


async def test_whoever_sees_a_new_result_may_replay_that_match_and_no_other(club):
    ali, sara = await club.start(2, players=2, target=3)
    stranger, number = club.join("Stranger"), club.live.table.id
    while len(club.live.state.match.hands) == 1:
        await club.move()

    async def is_refused(message, *names):
        forged = (f"past:trick:{number}:0:0:on", f"past:open:{number}", f"hokm:{number}:0:replay")
        answers = [await stranger.send(message, one) for one in names or forged]
        unknown = UNKNOWN_BUTTON.partition("`")[0]
        return all(one and ("not one of your" in one.text or unknown in one.text) for one in answers)

    assert await is_refused(club.table)
    result = await concede(club, ali)
    await club.restart()
    shown = await stranger.press(result, "Replay")
    assert shown.stored.is_ephemeral
    assert "before the first trick" in shown.text
    await stranger.press(shown, "Next")
    assert "Hand 1, trick 1" in shown.text
    await stranger.pick(shown, "hand", "0")
    assert "before the first trick" in shown.text
    assert "Export the record" not in shown.labels
    assert "Export the record" in (await sara.press(result, "Replay")).labels
    assert await is_refused(shown, f"past:export:{number}")
    assert await is_refused(await stranger.slash("history", club.guild.create_text_channel("other")))
    elsewhere = club.env.create_guild("Elsewhere")
    stranger.member = elsewhere.add_member(stranger.user)
    assert await is_refused(await stranger.slash("history", elsewhere.create_text_channel("cards")))


async def test_the_deal_is_sealed_cut_and_checkable_afterwards(club):
    ali, sara = await club.lobby(2, target=2)
    stranger, secret = club.join("Stranger"), club.live.state.secret
    check = f"hokm:{club.live.table.id}:0:deal"
    (sealed,) = re.findall(r"`([0-9a-f]{64})`", (await stranger.send(club.table, check)).text)
    assert "no seat" in (await stranger.send(club.table, check.replace("deal", "cut"))).text
    await sara.press(await sara.press(club.table, "rules"), "cut")
    await sara.member.submit_modal(sara.result, {"answer": " *انار*  sweet "})
    assert r"Sara cut the deck: \*انار\* sweet" in club.table.text
    assert "انار" in (await stranger.send(club.table, check)).text
    await ali.press(ali.view, "start")
    await stranger.press(await stranger.press(club.table, "Rules"), "deal")
    assert sealed in stranger.last.text
    await club.finish()
    assert not any(secret in str(message.stored.components) for message in club.messages)
    await club.restart()
    answer = await stranger.press(await stranger.press(club.results[0], "details"), "deal")
    assert answer.stored.is_ephemeral
    assert all(part in answer.text for part in (sealed, secret, "انار"))
    elsewhere = await stranger.slash("history", club.guild.create_text_channel("other"))
    assert secret not in (await stranger.send(elsewhere, check)).text
    exported = await export(ali)
    assert exported["shuffle"] == {"commitment": sealed, "cuts": ["*انار* sweet"], "secret": secret}
    assert commitment(secret) == sealed
    assert record.verify(exported, record.replay(exported))


async def test_private_messages_follow_the_player_and_public_ones_the_server_else_the_opener(club):
    ali, sara = await club.lobby(2)
    await sara.press(await sara.press(sara.view, "🌐 فارسی"), "فارسی")
    assert "منتظر" in sara.view.text
    assert "Ali's table" in club.table.text
    assert "۳" in (await sara.press(club.table, "start")).text
    await ali.press(await ali.press(club.table, "🌐 فارسی"), "فارسی")
    assert "Ali's table" not in club.table.text
    manager = club.moderator(manage_guild=True)
    await manager.press(page := await manager.slash("settings"), "Server")
    await manager.pick(page, "language", "en")
    await club.restart()
    assert "Ali's table" in club.table.text
    assert "منتظر" in sara.view.text
    await sara.slash("language", language="en")
    assert "Waiting for Ali" in sara.view.text


async def test_forget_leaves_no_trace_and_other_peoples_records_whole(club):
    gone, sara = await club.start([club.join("Forgettable"), club.join("Sara")], players=2)
    await gone.press(gone.view, "dm")
    assert "1 match goes on with a computer" in (await gone.slash("forget")).text
    await score_a_hand(club)
    await concede(club, gone)
    before = (await sara.slash("stats", player=sara.member)).text
    await gone.press(await gone.slash("forget"), "Never mind")
    assert await rating_of(gone)
    await gone.press(await gone.slash("forget"), "Forget me")
    path = club.bot.database.path
    stored = path.read_bytes() + Path(f"{path}-wal").read_bytes()
    assert not any(trace in stored for trace in (b"Forgettable", str(gone.id).encode(), gone.id.to_bytes(8)))
    assert sqlite3.connect(path).execute("SELECT count(*) FROM results").fetchone() == (2,)
    assert (await sara.slash("stats", player=sara.member)).text == before
    assert "Forgettable" not in (await sara.slash("stats")).text
    assert "A former player" in (await sara.slash("history")).text
    await sara.press(club.results[0], "rematch")
    assert "Forgettable" not in str(club.table.labels)


async def test_a_replaced_player_who_is_forgotten_cannot_come_back_to_another_seat(club):
    ali, gone = await club.start([club.join("Ali"), club.join("Forgettable")])
    await gone.slash("leave")
    late = club.join("Late")
    await late.press(await late.press(club.table, "join"), "sit:1")
    await ali.press(ali.view, "Let them in")
    other_seat = club.table.actions["join"].replace("join", "sit:2")
    await gone.press(await gone.slash("forget"), "Forget me")
    assert "join" not in club.table.actions
    assert "No seat is open to you" in (await gone.send(club.table, other_seat)).text
    await concede(club, late)
    assert "Forgettable" not in (await ali.slash("history")).text


async def test_downtime_does_not_count_against_a_paused_rated_table(club):
    for player in await club.start(2, players=2):
        await player.slash("leave")
    await club.wait(3500)
    await club.restart()
    await club.wait(3500)
    assert club.live.table.paused


async def test_a_be_ranga_player_is_never_called_a_trump_caller(club):
    (ali,) = await club.start(1, preset="be-ranga", target=1)
    await club.finish()
    shown = [await ali.slash("stats"), await ali.slash("stats", player=ali.member)]
    said = str([one.stored.components for one in shown]).lower()
    assert "starter" in said
    assert "trump caller" not in said


@pytest.mark.parametrize("hands", [0, 1])
def test_a_profile_has_the_hakems_lines_only_for_someone_who_was_hakem(hands):
    lines = figure_lines(Pen(voice("en")), HOKM, 1, Figures(hakem_hands=hands))
    assert any("hakem" in line for line in lines) == bool(hands)
