"""Gives a player a fresh private view, or a channel a fresh table, in answer to them."""

import secrets
from contextlib import suppress

from bot.delivery.api import Failed
from bot.delivery.kinds import HandPost, TablePost
from bot.delivery.reply import Reply
from bot.delivery.table_messages import TableMessages
from bot.storage.database import StorageError
from bot.storage.messages import Handle
from bot.ui.play import private


async def open_view(
    stage: TableMessages,
    reply: Reply,
    user: int,
    *,
    dm_channel: int | None = None,
    pressed: int | None = None,
) -> None:
    """Posts the view where the player likes it, and retires the old one.

    `dm_channel` is set if the interaction came from their DMs, and `pressed` if from their present view.
    """
    old, new = stage.hands.get(user), HandPost(stage, user)
    with new.held():
        if not dm_channel and stage.player(user).in_dm and await _send_to_dm(stage, new):
            _replace(stage, new)
            if old and pressed:
                await old.answer(reply, pressed)
            else:
                await reply.send(private.retired(stage.pen(user), stage.snapshot, new.handle.channel_id))
            return
        if old and pressed:
            old.note(_dms_closed(stage, user))
            await old.answer(reply, pressed)
            return
        stage.hands.setdefault(user, new)  # from now on no alert goes out for want of a view
        new.handle = Handle(in_dm=bool(dm_channel))
        await new.send_as(reply, Handle(dm_channel, in_dm=bool(dm_channel)), private=not dm_channel)
        _replace(stage, new)


async def post_table(stage: TableMessages, reply: Reply) -> None:
    """Makes the answer to a command the table's public message, and deletes any older one."""
    old = stage.table
    stage.table = new = TablePost(stage, handle=Handle(serial=old.handle.serial + 1))
    with new.held():
        stage.retire(old)
        new.want()
        if await reply.can_be_public():  # if not, the channel gets an ordinary message
            await new.send_as(reply, Handle(stage.snapshot.table.channel), private=False)
            new.want(afresh=stage.snapshot.table.in_play)  # for the picture


def _replace(stage: TableMessages, new: HandPost) -> None:
    stage.replace_view(new)
    new.want()


async def _send_to_dm(stage: TableMessages, view: HandPost) -> bool:
    delivery, user = stage.delivery, view.user
    try:
        if (channel := stage.player(user).dm_channel_id) is None:
            async with delivery.budget.place("open a DM", urgent=True):
                channel = await delivery.api.open_dm(user)
            await delivery.preferences.prefer(user, dm_channel_id=channel)
        await view.send_to_dm(channel, secrets.token_hex(12))
    except (Failed, StorageError) as failure:
        view.note(_dms_closed(stage, user))
        if isinstance(failure, Failed) and failure.status in (403, 404):
            with suppress(StorageError):
                await delivery.preferences.prefer(user, in_dm=False, dm_channel_id=None)
        return False
    return True


def _dms_closed(stage: TableMessages, user: int) -> str:
    return "✉️ " + stage.pen(user).t(
        "I could not DM you, so your hand stays here. Allow DMs from this server, then press **Play in DMs**."
    )
