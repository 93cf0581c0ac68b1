"""Private panels and invitations follow their table, or close."""

import re

import pytest

from bot.delivery.sync.panels import PANEL_LIFE
from bot.hosting.tables.sleepers import SLEEP_AFTER
from tests.cogs.club import open_club
from tests.cogs.lobby.test_invite import choose, pick

TOKENS_DEAD = 15 * 60
OPENERS = {
    "invite": lambda club, who: who.press(club.table, "invite"),
    "rules": lambda club, who: who.press(club.table, "rules"),
    "language": lambda club, who: who.press(club.table, "language"),
    "more": lambda club, who: who.press(who.view, "more"),
    "leave": lambda club, who: who.press(who.view, "leave"),
    "book": lambda club, who: who.slash("rules"),
    "end": lambda club, who: who.slash("end"),
    "lesson": lambda club, who: who.slash("learn"),
}
every_panel = pytest.mark.parametrize("opened", OPENERS.values(), ids=OPENERS)


def shown(player):
    return [one.id for one in player.private]


def way_back(panel):
    return next(one for one in ("done", "stay", "more:close") if one in panel.actions)


@every_panel
async def test_a_panel_turns_into_the_view_and_never_hides_the_first_hand(club, opened):
    ali, sara = await club.lobby(2, players=2)
    panel = await opened(club, ali)
    button = panel.actions[way_back(panel)]
    for _ in range(2):  # a double tap
        await ali.send(panel, button)
        assert shown(ali) == [ali.view.id] == [panel.id]
    await opened(club, ali)
    await sara.press(club.table, "start")
    assert shown(ali) == [panel.id]
    assert club.mover


async def test_a_player_has_one_panel_and_it_goes_unused_or_with_the_table(club):
    (ali,) = await club.lobby(1)
    for opened in OPENERS.values():
        panel = await opened(club, ali)
        assert shown(ali) == [ali.view.id, panel.id]
    await club.wait(PANEL_LIFE + 1)
    assert shown(ali) == [ali.view.id]
    await ali.press(ali.view, "start")
    view = ali.view
    await ali.press(view, "more")
    await club.moderator().press(await club.people[-1].slash("end"), "close")
    assert shown(ali) == [view.id]


async def test_invite_follows_the_seats_and_closes_for_someone_who_lost_theirs(club):
    (ali,), sara = await club.lobby(1, clock="daily"), club.join("Sara")
    invite = await ali.press(club.table, "invite")
    await club.wait(3 * SLEEP_AFTER)
    await sara.press(club.table, "sit:1")
    assert "Sara, free seat" in invite.text
    hers = await sara.press(club.table, "invite")
    await ali.pick(await ali.press(club.table, "rules"), "remove", str(sara.id))
    assert hers.id not in shown(sara)


async def test_a_move_does_not_edit_more(club):
    (ali,) = await club.start(1)
    more = await ali.press(ali.view, "more")
    before = more.actions
    await club.move(2)
    assert more.actions == before


async def test_a_question_closes_once_its_answer_would_mean_something_else(club):
    ali, sara = await club.start(2, players=2)
    question = await ali.press(ali.view, "leave")
    assert "counts as your loss" in question.text
    await sara.slash("leave")
    assert question.id not in shown(ali)


async def test_after_a_restart_a_panel_closes_at_the_next_change_unless_a_press_revives_it(club):
    ali, sara = await club.lobby(2)
    his, hers = await ali.press(club.table, "rules"), await sara.press(club.table, "invite")
    await club.restart()
    assert (his.id, hers.id) == (ali.last.id, sara.last.id)
    await ali.pick(his, "players", "3")
    assert hers.id not in shown(sara)
    await ali.press(club.table, "quick")
    assert "first to 3" in his.text


async def test_a_panel_that_could_not_be_edited_is_revived_or_removed_by_a_press(club):
    ali, sara = await club.lobby(2)
    invite, more = await ali.press(club.table, "invite"), await sara.press(sara.view, "more")
    await club.restart(down_for=TOKENS_DEAD)
    await ali.press(club.table, "start")
    assert invite.id in shown(ali)
    assert "already started" in (await ali.press(invite, "title")).text
    assert invite.id not in shown(ali)
    await sara.press(more, "option:card_words:on")
    assert "pause" in more.actions
    await club.wait(PANEL_LIFE + 1)
    assert more.id not in shown(sara)


async def test_the_picker_closes_at_the_pick_at_a_press_elsewhere_and_unused(club):
    ali = club.join("Ali")
    for _ in range(2):
        await club.start([ali], clock="daily")
    picker = await ali.slash("hand")
    await ali.pick(picker, "hand", picker.menu("hand")["options"][0]["value"])
    assert picker.id not in shown(ali)
    assert ali.last.moves
    picker = await ali.slash("hand")
    await club.move()
    assert picker.id not in shown(ali)
    picker = await ali.slash("hand")
    await club.wait(PANEL_LIFE + 1)
    assert picker.id not in shown(ali)


async def test_a_picker_that_became_the_hand_is_not_deleted(club):
    ali = club.join("Ali")
    for _ in range(2):
        await club.start([ali], clock="daily")
    picker = await ali.slash("end")
    await ali.pick(picker, "end", picker.menu("end")["options"][0]["value"])
    await ali.press(picker, "stay")
    await club.wait(PANEL_LIFE + 1)
    assert picker.id in shown(ali)
    assert picker.moves


async def test_an_invitation_offers_a_seat_only_while_one_is_held(club):
    (ali,), (sara, reza, mina) = await club.lobby(1, clock="daily"), map(club.join, ("Sara", "Reza", "Mina"))
    invite = await ali.press(club.table, "invite")
    hers, theirs = await pick(ali, invite, "partner", sara), await pick(ali, invite, "opponent", reza, mina)
    await ali.press(invite, f"release:{sara.id}")
    assert (hers.text.splitlines()[0], hers.actions) == ("This invitation is over.", {})
    await club.restart(down_for=TOKENS_DEAD)
    await reza.press(theirs, "accept")
    assert re.findall(r"<@(\d+)>", theirs.raw) == [str(mina.id)]
    await ali.press(await ali.press(club.table, "start"), "start:anyway")
    assert "has begun" in theirs.text
    assert [(one["label"], one["style"]) for one in theirs.buttons] == [("Join in", 2)]
    assert "Whose place" in (await mina.press(theirs, "Join in")).text
    await club.moderator().press(await club.people[-1].slash("end"), "close")
    assert (theirs.text.splitlines()[0], theirs.actions) == ("This invitation is over.", {})


async def test_a_ping_offers_a_seat_only_while_one_is_free(club):
    await choose(club, role_id=club.guild.create_role("Players", mentionable=True).id)
    (ali,), sara = await club.lobby(1, players=2), club.join("Sara")
    ping = await ali.press(club.table, "ping")
    await sara.press(ping, "accept")
    assert not ping.actions
    await sara.slash("leave")
    assert "Ali is looking for players" in ping.text
    assert {"accept", "language"} == ping.actions.keys()


async def test_an_invitation_can_be_read_and_accepted_in_another_language(club):
    (ali,), sara = await club.lobby(1), club.join("Sara")
    invitation = await pick(ali, await ali.press(club.table, "invite"), "partner", sara)
    hers = await sara.press(invitation, "language")
    await sara.press(hers, "language:fa")
    assert "دعوت" in hers.text
    assert "has invited you" in invitation.text
    await sara.press(hers, "accept")
    assert shown(sara) == [sara.view.id]
    assert "بیشتر" in sara.view.labels


async def test_a_leavers_hand_never_says_your_turn(sqlite_url):
    async with open_club(sqlite_url, hokm_pace=10) as club:
        await club.start(2, players=2)
        leaver, step = club.mover, club.step
        await leaver.slash("leave")
        assert club.step == step  # the computer is still thinking
        assert "You left" in leaver.view.text
        assert "Your turn" not in leaver.view.text
