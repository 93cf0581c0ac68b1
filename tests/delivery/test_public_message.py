"""A public message of neither a table nor an event, on the store that those two use."""

import hashlib
from dataclasses import dataclass
from functools import partial

from bot.delivery.painter import Painter
from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import Channels
from bot.delivery.sync.public import PublicKind, PublicMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.store import MessageStore
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen
from tests.delivery.test_synced_message import CHANNEL, POSTED, Desk


@dataclass
class Sign(PublicKind):
    place = CHANNEL

    def render(self, handle):
        return Screen([{"type": 10, "content": "welcome"}])


class Rows(dict):
    """Stands for the database."""

    async def write_row(self, row):
        _, values = row
        self[values["kind"], values["user_id"]] = values["message_id"]


def sign(stored=None):
    desk, rows = Desk(), Rows()
    services = DeliveryServices(desk.outbox, rows, None, Painter(0), pace=0)
    store = MessageStore(7, "sign", stored, services, Channels(desk.outbox))
    return desk, rows, store, PublicMessage(store, partial(Sign, store))


async def test_its_nonce_and_its_row_are_named_by_its_owner_its_category_and_its_count_of_posts():
    desk, rows, _, public = sign()
    public.current.want()
    await desk.wait()
    assert desk.nonces == [hashlib.blake2b(b"7:sign:0:0", digest_size=12).hexdigest()]
    assert rows == {("sign", 0): 101}


async def test_an_old_copy_that_a_restart_finds_is_deleted():
    desk, rows, store, _ = sign({("old-sign", 3): Handle(CHANNEL, message_id=4, posts=3)})
    store.delete_retired()
    await desk.wait()
    assert (desk.sent, rows) == ([("delete", None)], {("old-sign", 3): None})


async def test_a_press_on_a_stale_copy_deletes_that_copy_and_keeps_the_current_one():
    desk, _, _, public = sign({("sign", 0): POSTED})
    deleted = []

    async def delete_by_token(token, _message):
        deleted.append(token)

    async def acknowledge(*_, **__):
        return None

    desk.delete_by_token, desk.answer = delete_by_token, acknowledge
    await public.pressed(Reply(desk.outbox, CHANNEL, 1, "stale", desk.now, pressed=True), 4)
    await desk.wait()
    assert (deleted, public.current.handle) == (["stale"], POSTED)
