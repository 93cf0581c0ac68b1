"""The daily deal and challenges, as their players see them."""

import json
import re
from functools import partial
from random import Random

import pytest

from bot import ai
from bot.cli import main
from bot.events import duplicate, export
from bot.hosting.services import Services
from bot.routing.routes import Scope
from tests.routing.test_router import verbs

DAY = 24 * 3600
SPOILERS = re.compile(r"[♠♥♦♣]|\d–\d|Won|Lost|Trump|[0-9a-f]{64}")


@pytest.fixture(autouse=True)
def the_same_deals_every_run(monkeypatch):
    monkeypatch.setattr("bot.client.Services", partial(Services, chance=Random(7)))  # not the lobbies' seed


def event_of(club):
    return list(club.bot.events.live.values())[-1].event


async def play_board(player, view, pick=0):
    while view.moves:
        assert await player.press(view, "claim" if "claim" in view.actions else view.moves[pick]) is None


async def give_up(player):
    asked = await player.slash("leave")
    assert "scores bottom" in asked.text
    await player.press(asked, "giveup:sure")


async def test_the_history_says_that_a_finished_board_is_hidden_until_its_deal_closes(club):
    sara = club.join("Sara")
    view = await sara.slash("daily")
    number = view.actions["more"].split(":")[1]
    await club.wait(600)
    assert "finished yet" in (await sara.slash("history", table=number)).text
    await play_board(sara, view)
    hidden = await sara.slash("history", table=number)
    assert "stays hidden until" in hidden.text
    assert not SPOILERS.search(hidden.text)
    assert hidden.labels == ["Export the record", "All matches"]
    assert "not one of your matches" in (await club.join("Ali").slash("history", table=number)).text
    await club.wait(2 * DAY)
    assert "Hand 1, trick 1" in (await sara.slash("history", table=number)).text


async def test_a_day_is_four_private_boards_then_standings_and_a_line_to_share(club):
    sara = club.join("Sara")
    view = await sara.slash("daily")
    more = await sara.press(view, "more")
    assert not {"hint", "cut", "pause", "invite", "cancel", "leave", "rematch"} & {
        *view.actions,
        *more.actions,
    }
    assert "giveup" in more.actions
    await club.wait(600)
    assert "Board 1 of 4" in view.text
    await play_board(sara, view)
    assert "Your score" in view.text
    assert "Normal computer" in view.text
    for number in range(2, 5):
        await sara.press(view, "next")
        assert f"Board {number} of 4" in view.text
        await give_up(sara)
        assert "Your score: **0%**" in view.text
    await sara.press(view, "next")
    assert club.public == club.alerts == []
    assert "Standings so far" in view.text
    assert "next boards come" in view.text
    assert (await sara.slash("daily")).text == view.text

    posted = await sara.press(view, "Share")
    again = await sara.press(view, "Share")
    assert [one.id for one in club.public] == [posted.id]
    assert again.text in posted.text
    assert not SPOILERS.search(posted.text)
    assert "Board 1 of 4" in (await club.join("Ali").press(posted, "Play")).text

    await club.wait(DAY)
    await sara.press(view, "Board 4")
    assert "have closed" in view.text
    await sara.press(view, "Standings")
    assert "Final standings" in view.text


async def test_a_replay_sets_the_computers_choice_beside_each_of_yours(club, monkeypatch):
    # On a few deals, always playing the last card is just what the computer does.
    monkeypatch.setattr(club.bot._services.chance, "randbytes", Random(1).randbytes)
    sara = club.join("Sara")
    await play_board(sara, view := await sara.slash("daily"), pick=-1)
    event = event_of(club)
    live = club.bot.events.live[event.id]
    own, rival = (duplicate.played_out(event, one, 1) for one in (2, duplicate.COMPUTER))
    _, opinions = await club.bot.router.app.duplicate.replay(live, own)
    # Up to the first difference both played the same hand, so there the advice is the computer's own move.
    theirs = (await live.table_of(own)).state.match.hands[0].moves
    split = next(pair for pair in zip(theirs, rival.result.moves, strict=False) if pair[0] != pair[1])
    first = next(one for one in opinions if one.made != one.advised)
    assert (first.made, first.advised) == split

    await sara.press(view, "Replay")
    for _ in range(first.trick):
        await sara.press(view, "Next")
    assert "Normal computer 🤖 would choose" in view.text
    assert "updated" not in view.text
    monkeypatch.setattr(ai, "EDITION", ai.EDITION + 1)
    await sara.press(view, "⏭")
    assert "choices of the updated computer" in view.text
    await sara.press(view, "Back to the result")
    await sara.press(view, "Computer's play")
    await sara.press(view, "Why?")
    assert "worded as a hint" in view.text
    await sara.press(view, "Back to the replay")
    assert "has your seat" in view.text
    assert "Sara" not in view.text


async def test_a_board_played_across_an_upgrade_says_so_beside_its_scores(club, monkeypatch):
    sara, ali = club.join("Sara"), club.join("Ali")
    hers, his = await sara.slash("daily"), await ali.slash("daily")
    await give_up(sara)
    assert "updated" not in hers.text
    monkeypatch.setattr(ai, "EDITION", ai.EDITION + 1)
    await club.restart()
    await play_board(ali, his)
    assert "Your score" in his.text
    assert "computers were updated" in his.text


async def test_nothing_of_a_board_reaches_those_who_have_not_finished_it_until_it_closes(
    club, tmp_path, capsys
):
    sara, ali, mod = club.join("Sara"), club.join("Ali"), club.moderator(administrator=True)
    public = await sara.slash("challenge")
    await play_board(sara, view := await sara.press(public, "Play"))
    await ali.press(public, "Play")
    event = event_of(club)
    table = duplicate.fixture_of(event, 2, 1).table
    forged = [
        *(f"hokm:{table}:0:{verb}" for verb in verbs(Scope.TABLE)),
        *(f"past:{verb}:{table}" for verb in ("open", "export")),
        *(
            f"hokm-event:{event.id}:{verb}"
            for verb in verbs(Scope.TOURNAMENT) | verbs(Scope.DUPLICATE)
            if verb != "play"
        ),
        *(f"hokm-event:{event.id}:{verb}:1:0" for verb in ("replay", "rival", "why", "rival_why")),
        *(f"hokm-event:{event.id}:{verb}" for verb in ("board:1", "standings:0")),
    ]
    for outsider, tried in ((mod, forged), (ali, forged[-4:])):
        page = await outsider.slash("history")
        for custom_id in tried:
            answer = await outsider.send(page, custom_id) or page
            assert not SPOILERS.search(answer.text), custom_id
            assert not re.search(r"\d%", answer.text), custom_id
            assert not answer.stored.attachments
    assert "Playing: Sara, Ali" in public.text
    assert not SPOILERS.search(public.text)
    assert "%" not in public.text
    document = export.document(event)
    assert not any(row["wins"] for row in document["standings"])
    assert not any(one["points"] for one in document["rounds"][0])
    assert "secret is shown once" in (await sara.send(view, f"hokm:{table}:0:deal")).text

    await club.wait(3 * DAY + 1)
    assert "🥇" in public.text
    await mod.press(page := await mod.press(public, "See the boards"), "Board 1")
    assert "Unfinished · Ali" in page.text
    await sara.press(page := await sara.slash("history"), "Daily deals and challenges")
    await sara.press(page, "1")
    await sara.press(page, "Board 1")
    assert "The secret" in (await sara.press(page, "deal")).text
    exported = (await sara.press(page, "Export the record")).stored.attachments[0]
    (file := tmp_path / "board.json").write_bytes(club.env.backend.cdn.get(exported["url"]))
    assert len(json.loads(file.read_text())["hands"]) == 1
    assert main(["replay", str(file)]) == 0
    assert "Verified" in capsys.readouterr().out


async def test_a_board_is_no_match_and_gives_way_to_one(club):
    sara = club.join("Sara")
    await sara.slash("daily")
    assert "Board 1 of 4" in (await sara.slash("hand")).text
    assert "no matches" in (await sara.slash("history")).text
    assert "No table is open" in (await sara.slash("tables")).text
    await club.restart()
    await sara.slash("new")
    assert club.live.table.setup.level is ai.Level.EASY  # as for any newcomer
    await sara.press(club.table, "start")
    assert "Hand 1" in (await sara.slash("hand")).text
    assert "concede" in (await sara.slash("end")).actions
    assert "You left" in (await sara.slash("leave")).text
    assert "Board 1 of 4" in (await sara.slash("daily")).text


async def test_a_person_has_one_challenge_open_and_a_chat_three(club):
    people = [club.join(name) for name in ("Sara", "Ali", "Reza", "Mina")]
    await people[1].slash("language", language="fa")
    await people[0].slash("challenge")
    assert "one challenge open" in (await people[0].slash("challenge")).text
    answers = [await person.slash("challenge") for person in people[1:]]
    assert ["چالش" in one.text for one in club.public] == [False, True, False]  # in its opener's language
    await people[3].press(answers[-1], "Play · 2")
    assert "Board 1 of 8" in answers[-1].text
