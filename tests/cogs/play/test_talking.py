"""Saying a phrase, as the people at a table meet it."""

import json

import pytest

from bot.table import talk
from tests.cogs.lobby.test_strangers import Someone
from tests.loopback.players import read


async def say(player, phrase):
    view = player.view
    assert await player.press(view, "talk") is None
    assert await player.press(view, f"say:{phrase}") is None


def whole(message):
    return json.dumps(message.stored.components)


def drawn(message):
    """Each component, without the number that Discord gives it by its position."""
    return [{key: part[key] for key in part.keys() - {"id", "components"}} for part in message.parts]


async def concede(player):
    await player.press(await player.slash("end"), "concede")


async def test_two_taps_reach_each_reader_in_their_language_and_change_nothing_else(club):
    ali, sara = await club.start(2)
    await sara.slash("language", language="fa")
    await club.wait(5)
    before = (
        [one.id for one in club.messages],
        club.step,
        dict(club.live.agenda.due),
        club.live.table.active_at,
    )
    hands = [drawn(one.view) for one in (ali, sara)]
    buttons = [part for part in hands[0] if part["type"] == 2]
    await ali.press(ali.view, "talk")
    below = [part for part in drawn(ali.view) if part["type"] == 2][-len(buttons) :]
    assert [new["label"] for new, old in zip(below, buttons, strict=True) if new != old] == ["💬"]
    await ali.press(ali.view, "Well played 👏")
    assert "**Ali**: Well played" in ali.view.text
    assert "**Ali**: Well played" in club.table.text
    assert "**Ali**: دمت گرم" in sara.view.text
    assert [
        [part for part in drawn(one.view) if "💬 " not in part.get("content", "")] for one in (ali, sara)
    ] == hands
    after = [one.id for one in club.messages], club.step, club.live.agenda.due, club.live.table.active_at
    assert after == before
    assert "<@" not in club.table.raw + sara.view.raw


async def test_the_phrases_stay_open_through_others_moves_and_close_at_ones_own_next_press(club):
    await club.start(2, players=2)
    mover = club.mover
    [other] = set(club.people) - {mover}
    for one in (mover, other):
        await one.press(one.view, "talk")
    assert "say:sorry" not in other.view.actions  # nobody has a partner
    await club.move()
    assert "say:well" not in mover.view.actions
    assert "say:well" in other.view.actions
    await other.press(other.view, "talk:close")
    assert "say:well" not in other.view.actions


async def test_at_a_rated_table_a_phrase_waits_for_the_hands_end_through_a_restart(club):
    ali, sara, *_ = await club.start(4)
    assert club.live.table.start.rated
    await club.move(2)
    others = [whole(one) for one in (sara.view, club.table)]
    await ali.press(ali.view, "talk")
    assert "waits until the hand ends" in ali.view.text
    await ali.press(ali.view, "say:sorry")
    assert "“Sorry, partner” is sent when this hand ends" in ali.view.text
    assert [whole(one) for one in (sara.view, club.table)] == others
    await club.restart()
    while not club.live.snapshot.view(None).outcomes:
        assert "Sorry" not in sara.view.text + club.table.text
        await club.move()
    assert all("**Ali**: Sorry, partner" in one.text for one in (ali.view, sara.view, club.table))
    assert "is sent" not in ali.view.text


async def test_a_muted_reader_sees_nothing_and_the_sender_sees_no_difference(club):
    ali, sara = await club.start(2)
    await say(ali, "luck")
    senders = [whole(one) for one in (ali.view, club.table)]
    more = await sara.press(sara.view, "more")
    await sara.press(more, "option:muted:on")
    await sara.press(more, "more:close")
    assert "Good luck" not in sara.view.text
    assert "talk" not in sara.view.actions
    assert [whole(one) for one in (ali.view, club.table)] == senders
    await say(ali, "thanks")
    assert "Thanks" in ali.view.text
    assert "Thanks" not in sara.view.text


async def test_the_limit_is_told_inside_the_view_and_passes(club):
    ali, _ = await club.start(2, clock="off")
    for phrase in ("luck", "well", "thanks"):
        await say(ali, phrase)
    assert await ali.press(ali.view, "talk") is None
    assert "enough phrases" in ali.view.text
    assert "say:game" not in ali.view.actions
    await club.wait(talk.REST)
    await say(ali, "game")
    assert "Good game" in club.table.text
    assert "enough phrases" not in ali.view.text


async def test_spectators_lone_players_and_unknown_phrases_are_refused(club):
    ali, _ = await club.start(2)
    start, watcher = f"hokm:{club.live.table.id}:0:", club.join("Watcher")
    for action in ("talk", "say:well"):
        assert "no seat" in (await watcher.send(club.table, start + action)).text
    for action in ("say:hearts", "say"):
        assert "no longer works" in (await ali.send(ali.view, start + action)).text
    assert "💬" not in club.table.text
    await ali.send(ali.view, start + "say", component_type=3, values=["thanks"])
    assert "Thanks" in club.table.text
    await club.start([watcher])
    assert "talk" not in watcher.view.actions


async def test_a_lobby_talks_and_a_phrase_follows_its_sender_to_another_seat(club):
    ali, sara = await club.lobby(2)
    await say(sara, "there")
    await sara.press(club.table, "sit:2")
    assert all("**Sara**: Are you there?" in one.text for one in (ali.view, club.table))


async def test_at_a_daily_table_a_phrase_outlasts_sleep(club):
    ali, sara = await club.start(2, clock="daily")
    await say(ali, "luck")
    await club.wait(10 * 3600)
    assert not club.bot.host.live
    assert "**Ali**: Good luck" in (await sara.slash("hand")).text


async def test_someone_forgotten_takes_their_phrase_with_them(club):
    ali, sara, _ = await club.start(3)
    await say(sara, "luck")
    await sara.send(await sara.slash("forget"), "forget:leave")
    assert "Good luck" not in ali.view.text + club.table.text
    assert club.live.table.seats[1].said is None


async def test_good_game_reaches_the_last_views_and_the_result_for_a_few_minutes(club):
    ali, sara = await club.start(2)
    await concede(ali)
    before = [one.id for one in club.messages]
    buttons = ali.view.labels
    await ali.press(ali.view, "talk")
    assert ali.view.labels[4:] == buttons  # so that a second tap cannot land on Rematch
    await ali.press(ali.view, "say:game")
    assert drawn(ali.view)[-1].get("label") == buttons[-1]
    await say(sara, "thanks")
    for message in (ali.view, sara.view, club.results[-1]):
        assert message.text.count("**Ali**: Good game") == message.text.count("**Sara**: Thanks") == 1
    assert [one.id for one in club.messages] == before
    stale = ali.view.actions["talk"]
    await club.wait(talk.FAREWELL + 1)
    assert "talk" not in ali.view.actions
    assert "Good game" in sara.view.text
    assert not club.bot.delivery.farewells.tables
    assert "no longer hear you" in (await ali.send(ali.view, stale)).text


async def test_a_farewell_never_overwrites_a_last_view_that_has_become_another_page(club):
    ali, sara = await club.start(2)
    await concede(ali)
    view = sara.view
    await sara.send(view, "language:fa")
    page = whole(view)
    assert "review" not in view.actions
    await say(ali, "game")
    await club.wait(talk.FAREWELL + 1)
    assert whole(view) == page


async def test_forgetting_ends_a_farewell(club):
    ali, sara = await club.start(2)
    await concede(ali)
    assert club.bot.delivery.farewells.tables
    await sara.press(await sara.slash("forget"), "Forget me")
    assert not club.bot.delivery.farewells.tables


@pytest.mark.parametrize("action", ["talk", "talk:close", "say:game"])
@pytest.mark.parametrize("cause", ["restart", "forget"])
async def test_a_press_after_a_farewell_was_cut_short_says_so_and_takes_the_button_away(club, cause, action):
    ali, sara = await club.start(2)
    await concede(ali)
    view, labels = ali.view, ali.view.labels
    await (club.restart() if cause == "restart" else sara.press(await sara.slash("forget"), "Forget me"))
    told = await ali.send(view, view.actions["talk"].removesuffix("talk") + action)
    assert "no longer hear you" in told.text
    assert view.labels == [label for label in labels if label != "💬"]
    assert cause == "restart" or "Sara" not in view.text


@pytest.mark.parametrize("action", ["talk", "talk:close", "say:thanks"])
async def test_someone_forgotten_who_presses_is_told_that_they_have_no_seat(club, action):
    _, sara = await club.start(2)
    view = sara.view
    await sara.send(await sara.slash("forget"), "forget:leave")
    assert "no seat" in (await sara.send(view, f"hokm:{club.live.table.id}:0:{action}")).text


async def test_strangers_talk_between_a_dm_and_a_group_from_the_wait_to_after_the_end(inside):
    await inside.start()
    ali, sara = Someone(inside, "Ali", "group DM"), Someone(inside, "Sara", "bot's DM")

    async def is_heard(phrase, speaker, reader, words):
        before = [len(one.messages) for one in (ali, sara)]
        await speaker.press("talk")
        await speaker.press(f"say:{phrase}")
        assert words in reader.view.text
        assert [len(one.messages) for one in (ali, sara)] == before

    for one in (ali, sara):
        await one.slash("join")
    await is_heard("luck", ali, sara, "Good luck")
    await inside.skip(60)
    await sara.press("start")
    await is_heard("thanks", sara, ali, "Thanks")
    for one in (ali, sara):
        if "review" not in read(one.view).actions:
            await one.press("concede", await one.slash("end"))
    await is_heard("game", ali, sara, "Good game")
    assert not inside.discord.api.trespasses
