"""A view's picture and a result's follow their text, and never hold it back."""

import asyncio
from collections import defaultdict
from random import Random

import pytest

from bot.art.poster import draw_poster
from bot.art.seat_table import draw_seat_table
from bot.delivery.painter import Painter
from bot.delivery.tables import late_pictures
from bot.demo.simulation.world import UPDATE, Rejected
from bot.ui.table.posters import match_poster
from bot.ui.table.scene import scene
from tests.delivery.test_places import move, settled
from tests.loopback.players import Party


@pytest.fixture
async def seat(discord, inside):
    """Deals a party in. `party.writes` has each message's writes, as the file that came with each, or None."""
    await inside.start(Random(1), hokm_pictures_per_second=1000)
    await inside.until(lambda: discord.api.commands)

    async def seat(place="bot's DM", *, people=1, **options):
        party = Party(discord, place, people=people, **options)
        party.writes, party.refusal = defaultdict(list), lambda *_: None

        def note(message, call):
            if not (refusal := party.refusal(message, call)):
                party.writes[message].append(next((one.data for one in call.files.values()), None))
            return refusal

        discord.api.refuses = note
        await party.gather()
        await settled(inside, party)
        party.messages = inside.bot.delivery.tables[party.table]
        return party

    return seat


def view_of(party, seat=0):
    return party.views[party.users[seat]]


def picture_on(party, message):
    assert len(message.attachments) == message.has_picture
    return [*filter(None, party.writes[message])][-1] if message.has_picture else None


def expected(party, seat=0):
    audience = party.messages.audience
    return draw_seat_table(scene(audience.pen(party.users[seat].id), audience.snapshot, seat))


async def finish(inside, party):
    await party.play()
    await settled(inside, party)


async def test_a_press_is_answered_with_the_picture_that_is_there_and_the_new_one_follows(seat, inside):
    party = await seat()
    view, pictured = view_of(party), []
    view.channel.watchers.append(lambda one: one is view and pictured.append(one.has_picture))
    for _ in range(4):
        party.writes[view].clear()
        assert await party.press_move().outcome() == UPDATE
        await settled(inside, party)
        assert party.writes[view][0] is None
        assert picture_on(party, view) == expected(party)
        assert view.components[0]["type"] == 12, "above everything, so that no card moves"
    assert all(pictured)


async def test_only_a_hand_with_no_public_table_beside_it_has_a_picture(seat):
    party = await seat("server", people=4, in_dms=[1], guests={2: "group DM"})
    assert [view_of(party, n).has_picture for n in range(4)] == [False, True, True, False]
    assert [picture_on(party, view_of(party, n)) for n in (1, 2)] == [expected(party, n) for n in (1, 2)]


async def test_the_movers_cards_light_up_before_any_upload(seat, inside):
    party = await seat("server", people=4, in_dms=range(4))
    for _ in range(5):
        mover = party.turn.user
        party.writes.clear()
        await move(inside, party)
        if party.turn.user is not mover:
            assert [bool(one) for one in party.writes[party.turn.view]] == [False, True]
            waiting = next(user for user in party.users if user not in (mover, party.turn.user))
            assert [bool(one) for one in party.writes[party.views[waiting]]] == [True], "one edit is enough"


async def test_a_press_made_while_a_picture_is_drawn_is_answered_and_never_undone(seat, inside, monkeypatch):
    party, gate, draw = await seat(), asyncio.Event(), Painter.picture
    view, steps = view_of(party), []

    async def slowly(painter, what):
        await gate.wait()
        return await draw(painter, what)

    await move(inside, party)
    monkeypatch.setattr(Painter, "picture", slowly)
    view.channel.watchers.append(lambda one: one is view and steps.append(party.screen(view).step))
    party.messages.views[party.users[0].id]._state.attachment._scene = None  # so that one is drawn now
    party.messages.show()
    await inside.until(lambda: party.messages.busy)
    assert await party.press_move().outcome() == UPDATE
    gate.set()
    await settled(inside, party)
    assert steps == sorted(steps)
    assert picture_on(party, view) == expected(party)


async def test_under_load_a_view_loses_its_picture_before_the_table_and_until_the_next_hand(seat, inside):
    party = await seat("server", people=2, in_dms=[0], target=7)
    painter, view = inside.bot.delivery.painter, view_of(party)
    painter._allowance.rate = 0.001
    painter._allowance.spend(painter._allowance.full * 0.42, inside._now())
    await move(inside, party)
    assert (view.has_picture, party.public.has_picture) == (False, True)
    assert painter.admits(inside._now(), had_one=True)
    painter._allowance.rate = 1e6
    while party.messages.snapshot.view(None).number == 1:
        assert not view.has_picture
        await move(inside, party)
    assert view.has_picture


@pytest.mark.parametrize(
    "refusal",
    [
        lambda _, call: call.files and Rejected(403, 400001, "Uploads are limited"),
        lambda _, call: call.files and Rejected(403, 50013, "Missing Permissions"),
        pytest.param(
            lambda _, call: call.files and Rejected(503, 0, "Lost on the way"), marks=pytest.mark.long
        ),
        lambda _, call: "attachments" not in call.body and Rejected(400, 50035, "Attachment not found"),
    ],
    ids=["limited", "not allowed", "lost", "a kept file is not found"],
)
async def test_a_view_whose_picture_fails_plays_on_in_text_and_shows_no_stale_one(
    seat, inside, refusal, caplog
):
    party = await seat()
    party.refusal = refusal
    for _ in range(2):
        await party.move()
        await party.until(lambda: party.turn and not view_of(party).has_picture)
    assert not view_of(party).attachments
    caplog.clear()


async def test_a_picture_that_cannot_be_drawn_costs_no_text(seat, inside, monkeypatch, caplog):
    party = await seat()
    monkeypatch.setattr(late_pictures, "draw_seat_table", lambda _: 1 / 0)
    await move(inside, party)
    assert party.turn
    assert not view_of(party).has_picture
    assert "could not be drawn" in caplog.text
    caplog.clear()


async def test_a_view_has_its_picture_again_after_a_restart(seat, inside):
    party = await seat()
    await inside.stop()
    await inside.start(hokm_pictures_per_second=1000)
    await party.move()
    await settled(inside, party)
    party.messages = inside.bot.delivery.tables[party.table]
    assert picture_on(party, view_of(party)) == expected(party)


@pytest.mark.parametrize("place", ["server", "group DM"])
async def test_the_result_is_said_once_in_a_chat_and_its_poster_follows(seat, inside, place):
    party = await seat(place, people=2)
    await finish(inside, party)
    (result,) = [one for one in party.channel.messages.values() if "won the match" in one.text]
    audience = party.messages.audience
    assert party.writes[result] == [None, draw_poster(match_poster(audience.public_pen, audience.snapshot))]
    for view in party.views.values():
        assert {"rematch", "review", "replay"} <= party.screen(view).actions.keys()
        assert "won the hand" in view.text


async def test_a_result_stands_as_text_where_its_poster_is_refused(seat, inside, caplog):
    party = await seat("server", people=2)
    party.channel.guild.uploads_limited = True
    await finish(inside, party)
    (result,) = [one for one in party.channel.messages.values() if "won the match" in one.text]
    assert not result.has_picture
    caplog.clear()


@pytest.mark.parametrize("minutes", [1, 6], ids=["while they talk", "later"])
async def test_a_void_takes_back_the_poster_and_every_word_of_a_win(seat, inside, discord, minutes):
    party = await seat("server", people=2, in_dms=[1])
    await finish(inside, party)
    everywhere = [party.channel, party.users[1].dm]

    def boasting():
        shown = (one for channel in everywhere for one in channel.messages.values())
        return [one for one in shown if "won the" in one.text or one.has_picture]

    assert len(boasting()) == 3
    await inside.skip(minutes * 60)
    assert not inside.bot.delivery.tables
    moderator = discord.user("Mod")
    moderator.moderator = True
    await discord.command(moderator, party.channel, "void", table=str(party.table)).outcome()
    await settled(inside, party)
    assert not boasting()
    await inside.skip(5 * 60)
    assert not boasting()


async def test_an_edit_that_names_a_file_which_an_answer_has_just_dropped_costs_no_later_picture(
    seat, inside
):
    party, refused = await seat(), []
    view, synced = view_of(party), party.messages.views[party.users[0].id]

    def overtaken(message, call):
        if message is view and not (call.files or refused):
            refused.append(call)
            synced.forget_picture()  # as a tap on a screen that had no picture yet does
            return Rejected(400, 50035, "Invalid Form Body")
        return None

    party.refusal = overtaken
    party.messages.audience.note(party.users[0].id, lambda _: "A note")
    synced.want()
    await settled(inside, party)
    assert refused
    assert picture_on(party, view) == expected(party)
