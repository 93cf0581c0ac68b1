"""A synced message, with no table and no Discord."""

import asyncio
from dataclasses import dataclass, replace

import pytest

from bot.delivery.requests import api
from bot.delivery.requests.budget import Budget
from bot.delivery.requests.emoji import CardEmoji
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync import access, state
from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.sync.write_queue import Priority
from bot.delivery.tables.picture_choice import PictureChoice
from bot.runtime.time import Time
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle, Memo
from bot.table.place import Place
from bot.ui.kit.components import Screen
from tests.hosting.venue import Alarm

CHANNEL = Place.in_server(1, 2)
POSTED = Handle(CHANNEL, message_id=5)


@dataclass
class Notice(MessageKind):
    text: str = "one"
    place: Place = CHANNEL
    cooldown_retries: int = 0

    def render(self, handle):
        return Screen([{"type": 10, "content": self.text}])

    def destination(self, handle):
        return replace(handle, place=self.place)


class Desk:
    """Stands for Discord, the clock and the database. Each request is noted as its route and its text."""

    def __init__(self):
        self.now, self.alarms, self.sent, self.nonces, self.saved = 1000.0, [], [], [], []
        self.failures, self.locked, self.gate = [], False, asyncio.Event()
        self.gate.set()
        budget = Budget()
        self.outbox = Outbox(self, budget, Time(lambda: self.now, self._later), CardEmoji(self, budget, None))

    def message(self, handle=None, kind=None, channels=None, **options):
        parts = self.outbox, "notice", kind or Notice(), handle or Handle(), channels or Channels(self.outbox)
        return SyncedMessage(*parts, store=self._store, **options)

    async def wait(self, seconds=0):
        self.now += seconds
        await self.outbox.tasks.idle()
        for alarm in [alarm for alarm in self.alarms if alarm.at <= self.now]:
            self.alarms.remove(alarm)
            if alarm.call:
                alarm.call()
        await self.outbox.tasks.idle()

    async def in_flight(self):
        while not self.sent:  # noqa: ASYNC110
            await asyncio.sleep(0)

    def content(self, screen):
        return api.content(screen)

    async def send(self, _channel, screen, nonce):
        self.nonces.append(nonce)
        return await self._request("post", screen)

    async def edit(self, _channel, _message, screen):
        await self._request("edit", screen)

    async def edit_by_token(self, _token, _message, screen):
        return await self._request("token", screen)

    async def follow_up(self, _token, screen, **_):
        return await self._request("follow-up", screen)

    async def delete(self, *_):
        await self._request("delete", None)

    async def answer(self, _interaction, _token, _kind, data, **_):
        self.sent.append(("answer", data["components"][0]["content"]))

    async def _request(self, route, screen):
        self.sent.append((route, screen and screen.parts[0]["content"]))
        await self.gate.wait()
        if self.failures:
            raise self.failures.pop(0)
        return 100 + len(self.sent)

    async def _store(self, handle):
        if self.locked:
            raise StorageError("locked")
        self.saved.append(handle)

    def _later(self, delay, call):
        self.alarms.append(alarm := Alarm(self.now + delay, call))
        return alarm


@pytest.fixture
async def desk():
    return Desk()


async def show(desk, synced, text):
    synced.kind.text = text
    synced.want()
    await desk.wait()


async def test_it_is_posted_once_then_edited_and_what_is_shown_is_not_sent_again(desk):
    synced = desk.message()
    for text in ("one", "one", "two"):
        await show(desk, synced, text)
    assert desk.sent == [("post", "one"), ("edit", "two")]
    assert desk.saved == [Handle(CHANNEL, message_id=101)]


async def test_one_that_somebody_is_waiting_for_passes_the_queue(desk):
    crowd = [desk.outbox.write_queue.queue(Priority.URGENT) for _ in range(1000)]
    desk.message(POSTED).want(afresh=True)
    await desk.in_flight()
    assert not crowd[-1].done()
    await desk.wait()


async def test_of_changes_made_during_a_write_only_the_newest_goes(desk):
    synced = desk.message(POSTED)
    desk.gate.clear()
    synced.want()
    await desk.in_flight()
    for synced.kind.text in ("two", "three"):
        synced.want()
    desk.gate.set()
    await desk.wait()
    assert desk.sent == [("edit", "one"), ("edit", "three")]


async def test_after_two_writes_overlap_the_newest_goes_again(desk):
    synced = desk.message(POSTED)
    desk.gate.clear()
    synced.want()
    await desk.in_flight()
    synced.kind.text = "two"
    await synced.answer(Reply(desk.outbox, CHANNEL, 1, "token", desk.now, pressed=True), 5)
    desk.gate.set()
    await desk.wait()
    assert desk.sent == [("edit", "one"), ("answer", "two"), ("token", "two")]


async def test_a_token_serves_until_it_is_old_or_refused(desk):
    aged, refused = (desk.message(replace(POSTED, token="t", token_at=desk.now)) for _ in range(2))
    desk.failures.append(Failed(401, Code.BAD_TOKEN))
    await show(desk, refused, "one")
    await show(desk, aged, "two")
    await desk.wait(access.TOKEN_LIFE)
    await show(desk, aged, "three")
    assert desk.sent == [("token", "one"), ("edit", "one"), ("token", "two"), ("edit", "three")]


@pytest.mark.parametrize("handle", [Handle.private_in(CHANNEL), Handle(Place.shared_dm(3))])
async def test_the_bot_s_routes_are_never_tried_where_only_tokens_work(desk, handle):
    synced = desk.message(replace(handle, message_id=5))
    await show(desk, synced, "one")
    await show(desk, desk.message(kind=Notice(place=Place.shared_dm(3))), "one")
    assert (desk.sent, synced.reachable) == ([], False)


async def test_a_passing_failure_is_tried_again_ever_later_and_at_once_after_an_outage(desk):
    synced = desk.message(POSTED)
    desk.failures += [Failed(503)] * 3
    await show(desk, synced, "one")
    tries = []
    for seconds in (0.4, 0.1, 0.9, 0.1):
        await desk.wait(seconds + 1e-6)
        tries.append(len(desk.sent))
    synced.start_over()
    await desk.wait()
    assert (tries, len(desk.sent), synced.busy) == ([1, 2, 2, 3], 4, False)


async def test_a_post_whose_answer_was_lost_keeps_its_nonce_and_a_deleted_one_gets_another(desk):
    synced = desk.message()
    desk.failures.append(Failed(0))
    await show(desk, synced, "one")
    await desk.wait(1)
    desk.failures.append(Failed(404, Code.UNKNOWN_MESSAGE))
    await show(desk, synced, "two")
    assert [route for route, _ in desk.sent] == ["post", "post", "edit", "edit", "post"]
    assert desk.nonces[0] == desk.nonces[1] != desk.nonces[2]


@pytest.mark.parametrize(("cooldown_retries", "tries"), [(0, 1), (2, 3)])
async def test_a_channel_that_refuses_is_left_alone_and_some_kinds_outwait_that(
    desk, cooldown_retries, tries
):
    desk.failures += [Failed(403, Code.MISSING_ACCESS)] * 9
    await show(desk, desk.message(kind=Notice(cooldown_retries=cooldown_retries)), "one")
    await desk.wait(access.COOLDOWN - 1)
    assert len(desk.sent) == 1
    for _ in range(5):
        await desk.wait(access.COOLDOWN)
    assert len(desk.sent) == tries


async def test_a_retired_message_is_deleted_and_no_longer_stored(desk):
    idle = []
    synced = desk.message(POSTED, on_idle=lambda: idle.append(True))
    synced.retire(Unwanted())
    synced.want()
    await desk.wait()
    assert (desk.sent, desk.saved, idle) == ([("delete", None)], [], [True])


async def test_a_handle_that_could_not_be_stored_is_stored_later(desk):
    synced, desk.locked = desk.message(), True
    await show(desk, synced, "one")
    desk.locked = False
    await desk.wait(state.SAVE_RETRY)
    assert desk.saved == [synced.handle]


@pytest.mark.parametrize(("age", "posts"), [(0, 4), (1, 1)])
async def test_a_token_keeps_back_the_last_of_its_five_follow_ups_and_counts_for_less_after_a_restart(
    desk, age, posts
):
    chat, channels = Place.shared_dm(3), Channels(desk.outbox)
    channels.add_token(Handle(chat, token="t", token_at=desk.now - age))
    for _ in range(6):
        await show(desk, desk.message(kind=Notice(place=chat), channels=channels), "one")
    reply = Reply(desk.outbox, chat, 1, "t", desk.now - age, pressed=True, given=Answer.MESSAGE)
    await reply.send(Notice("last").render(None))
    with pytest.raises(Failed, match="40094"):
        await reply.send(Notice("too many").render(None))
    assert desk.sent == [("follow-up", "one")] * posts + [("follow-up", "last")]


async def test_a_token_that_discord_says_is_spent_gives_way_to_another(desk):
    chat, channels = Place.shared_dm(3), Channels(desk.outbox)
    for token in "ab":
        channels.add_token(Handle(chat, token=token, token_at=desk.now))
    desk.failures.append(Failed(400, Code.TOO_MANY_FOLLOW_UPS))
    await show(desk, synced := desk.message(kind=Notice(place=chat), channels=channels), "one")
    assert (len(desk.sent), synced.handle.token) == (2, "a")


def test_a_picture_choice_holds_for_its_hand_across_a_sleep_and_is_chosen_anew_for_the_next():
    stored = [Memo()]

    def woken(hand, has_room):
        return PictureChoice(stored[-1], stored.append).pictured(hand, lambda _: has_room)

    assert [woken(1, False), woken(1, True), woken(2, True), woken(2, False)] == [False, False, True, True]
