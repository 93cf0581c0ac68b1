"""`/hokm block`."""

import random

import pytest

from bot.events.format_rules import Seeding
from bot.events.model import Entrant, Event, Format
from bot.events.tournaments import entries
from bot.storage import schema
from bot.storage.people import blocks
from bot.table.model import Person
from bot.table.place import Place
from tests.cogs.lobby.test_invite import outsider
from tests.cogs.moderation.steps import choose, everything, forget, home, options, pick_user, rows


def company(club):
    return sorted(len(one.table.occupants) for one in club.bot.host.live.values())


@pytest.mark.parametrize("among_strangers", [True, False])
@pytest.mark.parametrize("blocker_first", [True, False])
async def test_a_block_keeps_two_people_from_being_matched(club, blocker_first, among_strangers):
    ali, troll, sara = map(club.join, ("Ali", "Troll", "Sara"))
    await ali.slash("block", player=troll.member)
    panel = await home(club)
    for one in (ali, troll, sara) if blocker_first else (troll, ali, sara):
        await (one.slash("join", anywhere=True) if among_strangers else one.send(panel, "home:play"))
    await club.wait(30)
    assert company(club) == [1, 2]
    assert not any("block" in one.text.lower() for one in troll.private)


async def test_a_block_stops_invitations_and_a_rematchs_call_until_it_is_undone(club):
    ali, troll = await club.start(2, players=2, target=1)
    result = await club.finish()
    listed = await ali.press(await ali.press(result, "details"), "Block a player")
    await choose(ali, listed, "add", troll.name)
    assert "- Sara" in listed.text
    await troll.press(result, "rematch")
    assert club.live.table.awaited == []
    dialog = await troll.press(club.table, "invite")
    assert "Ali is not available" in (await pick_user(troll, dialog, "hold:opponent", ali)).text
    await choose(ali, listed, "undo", troll.name)
    assert "You have blocked nobody" in listed.text
    await pick_user(troll, dialog, "hold:opponent", ali)
    assert [one.id for one in club.live.table.awaited] == [ali.id]


async def test_a_stranger_is_blocked_without_their_id_and_stays_blocked_once_forgotten(club):
    ali, (troll, afar) = club.join("Ali"), outsider(club, "Troll")
    await ali.slash("join", anywhere=True)
    await troll.slash("join", afar, anywhere=True)
    listed = await ali.slash("block")
    assert list(options(listed, "add")) == ["Troll"]
    assert str(troll.id) not in repr(listed.stored.components)
    await choose(ali, listed, "add", "Troll")
    question = await troll.slash("forget", afar)
    await troll.send(question, "forget:leave")
    stored = await everything(club)
    assert str(troll.id) not in stored
    assert "Troll" not in stored
    await troll.slash("join", afar, anywhere=True)
    assert company(club) == [1, 1]
    assert "- A former player" in (await ali.slash("block")).text
    await forget(ali)
    assert await rows(club, schema.blocks) == []


async def test_a_block_refuses_oneself_a_table_of_others_and_a_full_list(club, monkeypatch):
    (ali, sara), nosy = await club.lobby(2), club.join("Nosy")
    assert "yourself" in (await ali.slash("block", player=ali.member)).text
    assert "Ali" not in repr((await nosy.send(club.table, f"block:at:{club.live.table.id}")).parts)
    monkeypatch.setattr(blocks, "MOST", 1)
    await ali.slash("block", player=sara.member)
    assert "Unblock one" in (await ali.slash("block", player=nosy.member)).text


def test_a_tournaments_draw_makes_no_partners_of_people_with_a_block():
    people = [Person(n, str(n)) for n in range(1, 7)]
    entrants = tuple(Entrant(one.id, (one,)) for one in people)
    event = Event(1, Format.KNOCKOUT, Place.in_server(1, 1), people[0], {}, 0, entrants=entrants)
    apart = {pair for other in (2, 3, 4, 5) for pair in ((1, other), (other, 1))}
    for seed in range(30):
        drawn = entries.draw(event, 0, Seeding({}, random.Random(seed).shuffle, apart))
        assert {one.id for one in drawn.entrant_of(1).players} == {1, 6}
