"""How a lobby that Play has filled starts, when some of its people have gone."""

import pytest

from bot.table.kinds import LIVE
from bot.table.lobby import pickup
from tests.cogs.lobby.members import all_play, public, server
from tests.cogs.lobby.test_strangers import nothing_is_logged_as_an_error  # noqa: F401
from tests.loopback.players import read


def questions(chat):
    return [one for one in public(chat) if "still there" in one.text]


async def test_those_who_waited_long_are_asked_and_the_silent_lose_their_seats(inside):
    awake, asleep, *others = await server(inside, 5)
    await all_play([awake, asleep])
    await inside.skip(pickup.ASK_IF_RATED + 1)
    await all_play(others[:2])
    asked = {user: one for one in questions(awake.chat) for user in one.pinged}
    assert asked.keys() == {awake.user, asleep.user}
    assert "Are you still there?" in asleep.view.text
    await awake.press("here", asked[awake.user])
    await inside.restart()
    await inside.skip(pickup.TO_ANSWER - 5)
    assert questions(awake.chat) == [asked[asleep.user]]
    assert asleep.seat.in_lobby
    await inside.skip(10)
    assert not questions(awake.chat)
    assert asleep.seat is None
    assert "no longer waiting" in asleep.messages[1].text
    await others[2].play()
    assert awake.seat.start.rated


@pytest.mark.parametrize("answers", [True, False])
async def test_an_opener_who_waited_long_is_asked_before_those_from_play_start(inside, answers):
    opener, *others = await server(inside, 4)
    await opener.slash("new")
    await inside.skip(pickup.ASK_IF_RATED + 1)
    await all_play(others)
    await others[0].press("start", others[0].view)
    [question] = questions(opener.chat)
    assert question.pinged == {opener.user}
    assert opener.seat.in_lobby
    if answers:
        await opener.press("here", question)
        assert opener.seat.start.rated
    else:
        await inside.skip(pickup.TO_ANSWER + 1)
        assert opener.seat is None
        await opener.play()
        assert opener.seat is others[0].seat
        assert opener.seat.in_lobby  # until someone presses Start again


@pytest.mark.parametrize("comers", [1, 3])
async def test_those_from_play_start_without_an_opener_who_has_gone(inside, comers):
    opener, *others = await server(inside, 1 + comers)
    await opener.slash("new")
    await all_play(others)
    await inside.restart()
    await inside.skip(0 if comers == 3 else LIVE.anyone_starts_after + 1)
    assert "Press Start" in others[0].view.text
    await others[0].press("start", others[0].view)
    assert others[0].seat.in_play


async def test_a_seat_that_the_opener_holds_keeps_someone_from_play_only_for_a_while(inside):
    opener, comer, friend = await server(inside, 3)
    await opener.slash("new")
    await comer.play()
    dialog = await opener.press("invite", public(opener.chat)[-1])
    hold = f"hokm:{opener.seat.id}:0:hold:partner"
    await opener.settled(inside.discord.pick(opener.user, dialog, hold, [friend.user]))
    assert opener.seat.awaited
    await comer.press("start")
    assert comer.seat.in_lobby
    await inside.skip(LIVE.anyone_starts_after + 1)
    question = await comer.press("start", comer.view)
    assert "up to them" not in question.text
    await comer.press(next(one for one in read(question).actions if one.startswith("start:")), question)
    assert comer.seat.in_play


async def test_the_match_starts_with_the_last_answer_and_a_later_question_mentions_again(inside):
    patient, silent, *others = await server(inside, 5)
    await all_play([patient, silent])
    for comers in (others[:2], others[2:]):
        await inside.skip(pickup.ASK_IF_RATED + 1)
        await all_play(comers)
        assert any(patient.user in one.pinged for one in questions(patient.chat))
        await patient.press("here", patient.view)
        if silent.seat:
            await inside.skip(pickup.TO_ANSWER + 1)
    for one in others[:2]:
        assert patient.seat.in_lobby
        await one.play()
    assert patient.seat.start.rated
    assert not questions(patient.chat)


async def test_daily_house_rules_give_one_daily_table_and_nobody_is_asked(inside):
    people = await server(inside, 4, rules={"clock": "daily"})
    table = read(await people[0].play()).table
    await inside.skip(3600)
    for one in (*people, people[0]):
        assert read(await one.play()).table == table
    assert people[0].seat.in_play
    assert people[0].seat.tempo.sleeps
