"""Ping me."""

from bot.delivery.home.calls import CALL_EVERY, MOST_CALLED
from bot.storage import homes
from bot.table.model import Person


async def askers(house, *names):
    people = [house.club.join(name) for name in names]
    for person in people:
        assert "I will ping you" in (await house.press(person, "ping")).text
    return people


async def three_wait(house):
    waiting = await house.play("Ali", "Sara", "Reza")
    await house.club.wait(1)
    return waiting


def called(house):
    return {one.name for one in house.club.people for call in house.calls if f"<@{one.id}>" in call.raw}


async def test_the_call_offers_the_seat_and_goes_when_it_is_taken(club, house):
    (mina,) = await askers(house, "Mina")
    await club.restart()
    await three_wait(house)
    (call,) = house.calls
    assert call.stored.mention_user_ids == [mina.id]
    await mina.press(call, "Sit down")
    assert club.live.table.in_play
    assert mina.view
    assert not house.calls


async def test_a_member_is_called_once_however_often_the_seat_comes_free(club, house):
    await askers(house, "Mina")
    *_, reza = await three_wait(house)
    assert called(house) == {"Mina"}
    await reza.slash("leave")
    assert not house.calls
    await house.press(reza, "play")
    await club.restart()
    await club.wait(3 * CALL_EVERY)
    assert not house.calls


async def test_a_call_outlasts_a_restart_and_is_still_deleted(club, house):
    await askers(house, "Mina")
    await three_wait(house)
    await club.restart()
    await club.wait(CALL_EVERY)
    assert called(house) == {"Mina"}
    await house.play("Omid")
    assert not house.calls


async def test_a_request_that_is_withdrawn_or_has_expired_calls_nobody(club, house):
    await askers(house, "Omid")
    await club.wait(homes.PING_LIFE + 2)
    assert await club.bot.database.read(homes.asking, club.guild.id, 0) == []
    (mina,) = await askers(house, "Mina")
    await mina.press(mina.last, "Do not ping me")
    await three_wait(house)
    assert not house.calls


async def test_nobody_is_called_who_is_seated_banned_or_blocked(club, house):
    seated, banned, blocked, _ = await askers(house, "Seated", "Banned", "Blocked", "Mina")
    await seated.slash("new", players=3)
    await seated.press(club.table, "start")
    moderation, ali = club.bot.router.app.moderation, club.join("Ali")
    await moderation.ban(club.guild.id, 1, Person(house.admin.id, ""), Person(banned.id, ""), 1)
    await moderation.block(ali.id, Person(blocked.id, "Blocked"))
    assert "I will ping you" not in (await house.press(banned, "ping")).text
    await house.press(ali, "play")
    await house.play("Sara", "Reza")
    await club.wait(1)
    assert called(house) == {"Mina"}


async def test_many_are_called_a_few_at_a_time_in_one_standing_message(club, house):
    names = [f"P{n}" for n in range(MOST_CALLED + 2)]
    await askers(house, *names)
    await three_wait(house)
    assert called(house) == set(names[:MOST_CALLED])
    await club.wait(CALL_EVERY)
    assert (called(house), len(house.calls)) == (set(names[MOST_CALLED:]), 1)


async def test_asking_while_a_seat_is_free_offers_it_privately(club, house):
    await three_wait(house)
    offer = await house.press(mina := club.join("Mina"), "ping")
    await club.wait(CALL_EVERY)
    assert not house.calls
    await mina.press(offer, "Sit down")
    assert club.live.table.in_play


async def test_asking_again_and_again_runs_into_the_allowance(club, house):
    troll = club.join("Troll")
    answers = [(await house.press(troll, "ping")).text for _ in range(12)]
    assert "pinged a lot" in answers[-1]
