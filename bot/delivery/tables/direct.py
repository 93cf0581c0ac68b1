"""The bot's DMs with its players: opening one, sending to it, and why either failed."""

import secrets
from functools import partial

from bot.delivery.requests.failure import Code, Failed
from bot.delivery.services import DeliveryServices
from bot.delivery.sync.fallbacks import Fallbacks
from bot.storage.errors import StorageError
from bot.table.place import Place
from bot.ui.kit.components import Screen
from bot.ui.table.notices import NoDm

_BY_CODE: dict[int, NoDm] = {
    Code.DMS_CLOSED: NoDm.CLOSED,
    Code.NO_SHARED_SERVER: NoDm.NO_SHARED_SERVER,
    Code.DMS_TOO_FAST: NoDm.TOO_FAST,
    Code.MISSING_ACCESS: NoDm.NO_ANSWER,  # in a DM it is reported to come and go
}


async def open_dm(services: DeliveryServices, user: int) -> Place:
    if (channel := services.preferences.player(user).value.dm_channel_id) is None:
        async with services.outbox.budget.place("open a DM", urgent=True):
            channel = await services.outbox.api.open_dm(user)
        await services.preferences.prefer(user, dm_channel_id=channel)
    return Place.bot_dm(channel)


async def send_dm(services: DeliveryServices, user: int, screen: Screen) -> NoDm | None:
    """Sends a message that nothing keeps up to date. Returns why it did not arrive, or None."""
    try:
        outbox, channel = services.outbox, (await open_dm(services, user)).channel
        send = partial(outbox.api.send, channel, nonce=secrets.token_hex(12))
        async with outbox.budget.place((channel, False, True), urgent=True):
            await Fallbacks(outbox.refusals).offer(screen, channel, send)
    except (Failed, StorageError) as failure:
        return why_no_dm(failure)
    return None


def why_no_dm(failure: Failed | StorageError) -> NoDm:
    if isinstance(failure, StorageError):
        return NoDm.NOT_SAVED
    return _BY_CODE.get(failure.code, NoDm.NO_ANSWER if failure.temporary else NoDm.REFUSED)
