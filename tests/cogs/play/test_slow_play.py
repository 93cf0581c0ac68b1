"""Pausing, and queueing a card, by the buttons."""

import re

import pytest

from tests.cogs.club import open_club


def queueable(player):
    return [action for action in player.view.actions if action.startswith("queue:")]


async def daily_pair(club):
    """Two people with a computer each, and the first of them to lead."""
    players = await club.start(2, clock="daily")
    while not (club.mover and any(map(queueable, players))):
        await club.move()
    return club.mover, next(one for one in players if one is not club.mover)


async def test_a_pause_takes_everyones_yes_and_ends_when_all_have_said_that_they_are_back(club):
    ali, sara = await club.start(2, players=2)
    await ali.press(ali.view, "pause")
    await sara.press(sara.view, "playon")
    assert "said no" in ali.view.text
    await ali.press(await ali.slash("end"), "pause")
    await sara.press(sara.view, "pause:agree")
    assert club.mover is None
    await sara.press(club.table, "hand")
    await ali.press(ali.view, "back")
    await ali.press(ali.view, "hand")
    assert "Not back yet: Sara" in club.table.text
    (alert,) = club.alerts
    assert f"<@{sara.id}>, your paused match is waiting" in alert.text
    await sara.press(alert, "back")
    assert not any("paused" in one.text for one in club.alerts)
    assert not club.live.table.tempo.sleeps
    await club.move()


async def test_a_queued_card_can_be_changed_and_taken_back(club):
    _, waiter = await daily_pair(club)
    seat = club.live.table.seat_of(waiter.id)
    first, second, *_ = queueable(waiter)
    for action, chosen in ((first, first[6:]), (second, second[6:]), (second, None)):
        assert await waiter.press(waiter.view, action) is None
        assert club.live.snapshot.queued_by(seat) == chosen
        assert ("Queued" in waiter.view.text) == bool(chosen)


async def test_a_queue_button_that_is_pressed_late_plays_its_card_but_never_one_move_later(club):
    _, waiter = await daily_pair(club)
    old = {action[6:]: waiter.view.actions[action] for action in queueable(waiter)}
    while club.mover is not waiter:
        await club.move()
    card, seat = waiter.view.moves[0], club.live.table.seat_of(waiter.id)
    assert await waiter.send(waiter.view, old[card]) is None
    hand, step = club.live.snapshot.view(seat).hand, club.step
    assert card not in hand
    assert "earlier turn" in (await waiter.send(waiter.view, old[hand[0]])).text
    assert (club.step, club.live.snapshot.queued_by(seat)) == (step, None)


@pytest.mark.long
async def test_others_see_the_same_whether_a_move_is_pressed_queued_or_automatic(tmp_path):
    async def seen_by_others(how):
        async with open_club(f"sqlite:///{tmp_path}/{how}.db") as club:
            players = await club.start(4, clock="daily")
            while True:
                match = club.live.state.match
                move = match.legal[0]
                after = match.play(move)
                if len(after.legal) == 1 and after.turn != match.turn and after.hands[-1].tricks:
                    break
                await club.mover.press(club.mover.view, move)
            (card,), subject = after.legal, players[after.turn]
            if how == "queued":
                await subject.press(subject.view, f"queue:{card}")
            if how == "automatic":
                await subject.press(subject.view, "option:auto_play:on")
            before = shown(club, subject)
            await club.mover.press(club.mover.view, move)
            if how == "pressed":
                await subject.press(subject.view, card)
            await club.wait(1)
            assert club.step == match.step + 2
            return before, shown(club, subject)

    def shown(club, subject):
        others = (one.view for one in club.people if one is not subject)
        texts = (repr((one.stored.content, one.stored.components)) for one in (*club.public, *others))
        return [re.sub(r"\d{9,}", "N", text) for text in texts]

    assert (
        await seen_by_others("pressed") == await seen_by_others("queued") == await seen_by_others("automatic")
    )


async def test_a_yes_to_dms_is_tried_at_once_and_stays_off_if_that_fails(club):
    ali, sara = await club.lobby(2, clock="daily")
    yes = f"hokm:{club.live.table.id}:0:alerts:on"
    await ali.send(ali.view, yes)
    assert "I will tell you here" in ali.last.text
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    assert "I could not DM you" in (await sara.send(sara.view, yes)).text
    assert [club.bot.delivery.preferences.player(one.id).value.dm_alerts for one in (ali, sara)] == [
        True,
        False,
    ]
