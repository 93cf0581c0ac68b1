"""What players meet while the processor has no time to spare."""

from contextlib import contextmanager

import pytest

from bot import client
from bot.delivery.sync import write_queue
from bot.delivery.sync.write_queue import Priority, WriteQueue
from bot.table.clocks import STALL, Due
from bot.ui.kit import ids
from tests.cogs.lobby.test_strangers import Someone
from tests.loopback.players import Party

TOO_MANY = "Too many matches are being played right now to open another table. Try again in a few minutes."


@contextmanager
def strained(inside, lowest=Priority.URGENT):
    """Nothing of a lower priority gets through."""
    gate = inside.bot.delivery.outbox.write_queue
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WriteQueue, "_has_time_for", lambda _, priority: priority <= lowest)
        patch.setattr(write_queue, "TRICKLE", 1e9)
        try:
            yield
        finally:
            patch.undo()
            gate._plan()


async def under_way(inside, pictures=0, **options):
    await inside.start(hokm_pictures_per_second=pictures)
    party = Party(inside.discord, "server", **options)
    await party.gather()
    await party.play(2)
    await inside.idle()
    return party


async def left_behind(party):
    """Two moves on, a player who has not been shown the last."""
    await party.play(party.step + 2)
    await party.until(lambda: party.turn)
    return next(user for user, view in party.views.items() if party.screen(view).step < party.step)


async def offered(party, user, action):
    await party.until(lambda: action in party.screen(party.views[user]).actions)


async def press(party, user, action):
    """On their hand, which need not have that button."""
    event = party.discord.press(user, party.views[user], f"hokm:{party.table}:{party.step}:{action}")
    assert await event.outcome()


def ring(inside, seconds):
    """Skips time without waiting for what is held back."""
    inside._skipped += seconds
    for alarm in [alarm for alarm in inside._alarms if alarm.at <= inside._now()]:
        alarm.ring()


async def test_every_hand_follows_while_the_public_table_waits(inside):
    party = await under_way(inside)
    with strained(inside, Priority.HAND):
        await party.play(party.step + 2)
        await party.until(lambda: party.behind == [party.public])


async def test_a_table_gives_up_its_picture_under_lasting_strain_until_the_next_hand(inside, monkeypatch):
    party = await under_way(inside, pictures=1000, target=7)
    assert party.public.has_picture
    with monkeypatch.context() as patch:
        patch.setattr(WriteQueue, "strained", True)
        await party.play(party.step + 1)
        await party.until(lambda: not party.behind)
    hand = inside.bot.host.live[party.table].snapshot.view(None).number
    while inside.bot.host.live[party.table].snapshot.view(None).number == hand:
        assert not party.public.has_picture
        await party.move()
    await party.until(lambda: party.public.has_picture)


async def test_a_press_on_a_hand_that_is_held_back_brings_it_up_to_date(inside):
    party = await under_way(inside)
    with strained(inside):
        user = await left_behind(party)
        for event in [party.press(user, party.views[user], "more") for _ in range(2)]:
            assert await event.outcome()
        await party.until(lambda: party.screen(party.views[user]).step == party.step)
        assert party.public in party.behind


async def test_a_card_that_is_pressed_twice_is_played_once(inside):
    party = await under_way(inside)
    with strained(inside):
        step, user = party.step, party.turn.user
        for event in [party.press_move(), party.press_move()]:
            assert await event.outcome()
        await party.until(lambda: party.turn and party.screen(party.views[user]).step == step + 1)
    assert inside.bot.host.live[party.table].snapshot.step == step + 1


async def test_a_proposal_and_the_end_reach_those_who_wait_and_cards_still_do_not(inside):
    party = await under_way(inside)
    views, (proposer, *others) = [*party.views.values()], party.users
    with strained(inside):
        await left_behind(party)
        await press(party, proposer, "cancel")
        for user in others:
            await offered(party, user, "cancel:agree")
        await left_behind(party)
        for user in others:
            await press(party, user, "cancel:agree")
        await inside.until(lambda: all("cancelled this match" in view.text for view in views))


async def test_a_player_is_told_that_a_computer_chose_for_them(inside):
    party = await under_way(inside, clock="fast")
    view = party.turn.view
    with strained(inside):
        ring(inside, inside.bot.host.live[party.table].snapshot.due[Due.TIMEOUT] - inside._now())
        await inside.until(lambda: "Time ran out" in view.text)


async def test_those_who_wait_for_an_idle_player_are_offered_cover(inside):
    party = await under_way(inside)
    with strained(inside):
        user = await left_behind(party)
        ring(inside, STALL + 1)
        await offered(party, user, "cover")


async def test_a_card_can_be_queued_at_a_daily_table(inside):
    party = await under_way(inside, clock="daily")
    with strained(inside):
        await party.play(party.step + 1)
        await party.until(lambda: party.turn)
        live = inside.bot.host.live[party.table]
        user = next(user for user in party.users if user is not party.turn.user)
        queue = next(one for one in party.screen(party.views[user]).actions if one.startswith("queue:"))
        assert await party.press(user, party.views[user], queue).outcome()
        assert live.snapshot.queued_by(live.table.seat_of(user.id)) == queue.removeprefix("queue:")


async def test_a_restart_sends_what_was_held_back(inside, monkeypatch, caplog):
    monkeypatch.setattr(client, "DRAIN_SECONDS", 0.05)
    party = await under_way(inside)
    with strained(inside):
        await left_behind(party)
        await inside.stop()
    assert party.behind
    await inside.start()
    await party.until(lambda: not party.behind)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("way", ["new", "join", "daily", "challenge", "lesson"])
async def test_overload_refuses_in_one_private_line_and_makes_nothing(inside, monkeypatch, way):
    await inside.start()
    sara = Someone(inside, "Sara")
    await inside.until(lambda: inside.bot.guilds)
    lesson = await sara.slash("learn")

    def ask():
        return sara.settled(
            inside.discord.press(sara.user, lesson, ids.of_page("learn:start"))
            if way == "lesson"
            else sara.type(way)
        )

    with monkeypatch.context() as patch:
        patch.setattr(WriteQueue, "overloaded", True)
        refusal = await ask()
    assert TOO_MANY in refusal.text
    assert sara.messages == [lesson, refusal]
    assert refusal.viewer is sara.user
    assert not inside.bot.host.live
    assert not inside.bot.events.live
    await ask()
    assert inside.bot.host.live or inside.bot.events.live


async def test_a_rematch_that_overload_refused_can_be_had_later(inside, monkeypatch):
    party = await under_way(inside, people=1, level="easy")
    [user] = party.users
    await press(party, user, "concede")
    await party.until(lambda: party.over)
    with monkeypatch.context() as patch:
        patch.setattr(WriteQueue, "overloaded", True)
        await (refused := party.press(user, party.results[0], "rematch")).outcome()
        await inside.idle()
    assert TOO_MANY in refused.replies[0].text
    assert not inside.bot.host.live
    await party.press(user, party.results[0], "rematch").outcome()
    await inside.until(lambda: inside.bot.host.live)


@pytest.mark.parametrize("held_up", [8, 50])
async def test_a_turns_time_starts_once_its_hand_goes_out(inside, monkeypatch, held_up):
    party = await under_way(inside, clock="fast")
    await party.play(6)  # past everyone's first turn, which is longer
    await inside.idle()
    live, gate = inside.bot.host.live[party.table], inside.bot.delivery.outbox.write_queue
    with monkeypatch.context() as starved:
        starved.setattr(gate, "_plan", lambda **_: None)
        assert await party.press_move().outcome()
        for _ in range(held_up):
            ring(inside, 1)
            await inside.bot._services.tasks.idle()
    gate._plan()
    await party.until(lambda: party.turn)
    deadline = live.snapshot.due[Due.TIMEOUT]
    assert (live.snapshot.step, deadline) == (7, pytest.approx(inside._now() + 20, abs=2))
    assert f"<t:{round(deadline)}:" in party.turn.view.text


async def test_asking_for_a_hand_again_buys_no_time(inside):
    party = await under_way(inside, clock="fast")
    live = inside.bot.host.live[party.table]
    due = live.snapshot.due
    await inside.skip(5)
    await party.ask_for_hand(party.turn.user)
    assert live.snapshot.due == due


async def test_a_table_whose_players_are_on_time_keeps_no_alerts_in_memory(inside):
    party = await under_way(inside)
    await party.play(party.step + 8)
    assert not inside.bot.delivery.tables[party.table]._alerts.present
