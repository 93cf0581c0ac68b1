"""Removal from a lobby or a match, and what it does to ratings."""

import pytest

from bot.table.model import Ending
from tests.cogs.lobby.test_invite import code_in, outsider
from tests.cogs.moderation.steps import ban, choose, figures, forget, home, pick_user, question_about, remove

OUT = "You were removed from this table"


async def test_the_openers_removal_sticks_until_they_invite_the_player_back(club):
    ali, sara = await club.lobby(2)
    await ali.pick(await ali.press(club.table, "rules"), "remove", str(sara.id))
    assert OUT in (await sara.press(club.table, "sit:1")).text
    await forget(sara)
    await club.restart()
    assert OUT in (await sara.press(club.table, "sit:2")).text
    await pick_user(ali, await ali.press(club.table, "invite"), "hold:partner", sara)
    await sara.press(club.table, "sit:2")
    assert club.live.table.seat_of(sara.id) == 2


async def test_a_moderators_removal_holds_against_the_code_an_invitation_and_join_in(club):
    (ali, sara), mod, table = await club.lobby(2), club.moderator(), club.table
    guest, afar = outsider(club, "Guest")
    dialog = await ali.press(table, "invite")
    await guest.slash("join", afar, code=code_in(dialog))
    question = await question_about(mod, guest)
    assert str(guest.id) not in repr(question.stored.components)
    await mod.press(question, "Remove")
    assert any("A moderator removed you" in one.text for one in guest.private)
    assert OUT in (await guest.slash("join", afar, code=code_in(dialog))).text

    await remove(mod, sara)
    assert "Sara is not available" in (await pick_user(ali, dialog, "hold:partner", sara)).text
    await ali.press(table, "start")
    assert OUT in (await sara.press(await sara.press(table, "join"), "sit:1")).text
    live = club.live
    await ali.press(await ali.slash("end"), "concede")
    assert live.table.ending
    assert live.table.kept_out == ()


async def test_removing_the_opener_passes_the_lobby_on_or_closes_it(club):
    (ali, sara), mod = await club.lobby(2), club.moderator()
    live = club.live
    await remove(mod, ali)
    assert (live.table.opener.id, live.table.occupants) == (sara.id, {sara.id})
    await remove(mod, sara)
    assert live.table.ending is Ending.CANCELLED


async def test_only_this_servers_moderators_remove_and_only_what_they_were_shown(club):
    (ali, sara), mod = await club.lobby(2), club.moderator()
    question = await question_about(mod, sara)
    eject = next(one for action, one in question.actions.items() if action.startswith("eject"))
    assert "Only a moderator" in (await ali.send(club.table, eject)).text
    assert "Only a moderator" in (await ali.slash("mod")).text
    await ali.press(club.table, "start")
    assert "has changed" in (await mod.send(club.table, eject)).text
    assert club.live.table.seat_of(sara.id) == 1


async def test_a_removed_player_sees_no_cards_cannot_return_and_nobody_is_rated(club):
    (ali, sara, *_), mod = await club.start(4, target=7), club.moderator()
    live = club.live
    await club.move(6)
    hand, back = sara.view, sara.view.actions["more"].replace("more", "back")
    assert live.table.start.rated
    assert "count for nobody" in (await question_about(mod, sara)).text
    await remove(mod, sara)
    assert (hand.text, hand.labels) == ("A moderator removed you from this table.", [])
    await club.restart()
    live = club.live
    for answer in (
        await sara.press(club.table, "hand"),
        await sara.slash("hand"),
        await sara.send(hand, back),
    ):
        assert answer is None or not any(set("♠♥♦♣") & set(label) for label in answer.labels)
    assert live.table.seat_of(sara.id) is None
    assert not live.table.seats[1].present
    await club.move(8)
    await ali.press(await ali.slash("end"), "concede")
    await club.people[2].press(await club.people[2].slash("end"), "concede")
    assert live.table.winner == 1
    assert "A moderator took a seat away" in club.results[-1].text
    assert await figures(club) == {}


@pytest.fixture
async def scored(club):
    """A rated match of four, with one hand scored."""
    players = await club.start(4)
    while not club.live.state.match.outcomes:
        await club.move()
    return players


async def concede(*players):
    for player in players:
        await player.press(await player.slash("end"), "concede")


async def test_whoever_had_left_keeps_their_loss_when_their_seat_is_taken(club, scored):
    (ali, sara, reza, _), mod = scored, club.moderator()
    await sara.slash("leave")
    assert "had already gone" in (await question_about(mod, sara)).text
    await remove(mod, sara)
    await concede(ali, reza)
    assert await figures(club) == {"Ali": (0, -1), "Reza": (0, -1), "Sara": (0, -1), "Mina": (1, 1)}


async def test_removing_someone_else_frees_nobody_from_a_loss_that_they_earned(club, scored):
    (ali, sara, reza, _), mod = scored, club.moderator()
    await sara.slash("leave")
    await ban(mod, ali)
    await concede(reza)
    assert await figures(club) == {"Sara": (0, -1)}


async def test_removing_a_substitute_leaves_the_match_rated(club, scored):
    (ali, sara, reza, _), mod, late = scored, club.moderator(), club.join("Late")
    await sara.slash("leave")
    await late.press(await late.press(club.table, "join"), "sit:1")
    await ali.press(ali.view, f"admit:{late.id}")
    await remove(mod, late)
    await concede(ali, reza)
    assert await figures(club) == {"Ali": (0, -1), "Reza": (0, -1), "Sara": (0, -1), "Mina": (1, 1)}


async def test_a_moderator_cannot_remove_or_ban_their_way_out_of_a_rated_match(club):
    mod, sara = await club.start([club.moderator(), club.join("Sara")], players=2)
    panel = await mod.slash("end")
    await mod.press(panel, "people")
    assert "another moderator" in (await choose(mod, panel, "whom", "Sara")).text
    assert "another moderator" in (await ban(mod, sara)).text
    assert "yourself" in (await ban(mod, mod)).text
    assert club.live.table.start.rated
    assert club.live.table.occupants == {mod.id, sara.id}


async def test_a_moderator_reaches_a_lobby_that_has_no_message(club):
    mod, (ali, troll) = club.moderator(), map(club.join, ("Ali", "Troll"))
    panel = await home(club)
    for one in (ali, troll):
        await one.send(panel, "home:play")
    live = club.live
    await remove(mod, troll)
    await troll.send(panel, "home:play")
    await club.wait(30)
    assert (live.table.posted, live.table.occupants) == (False, {ali.id})
    await ali.slash("leave")
    assert (live.table.ending, live.table.kept_out) == (Ending.CANCELLED, ())


@pytest.mark.parametrize(("players", "clock"), [(2, "daily"), (3, "normal"), (4, "daily")])
async def test_the_others_play_to_the_end_after_a_removal(club, players, clock):
    mod = club.moderator()
    await club.start(players, players=players, clock=clock, target=1)
    live = club.live
    await club.move(2)
    await remove(mod, club.mover)
    await club.finish()
    assert live.table.ending is Ending.PLAYED
    assert await figures(club) == {}


async def test_a_removed_player_is_shown_as_removed_and_needs_an_invitation_to_the_rematch(club):
    mod, (ali, sara) = club.moderator(), await club.start(2, players=2)
    await remove(mod, sara)
    assert "Sara · removed" in club.table.text
    assert "has left" not in club.table.text + ali.view.text
    await concede(ali)
    await ali.press(result := club.results[-1], "rematch")
    for refused in (await sara.press(result, "rematch"), await sara.press(club.table, "sit:1")):
        assert OUT in refused.text
    await pick_user(ali, await ali.press(club.table, "invite"), "hold:opponent", sara)
    await sara.press(club.table, "sit:1")
    assert sara.id in club.live.table.occupants
