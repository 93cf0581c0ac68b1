"""The bot's DMs with its players: opening one, and why that or a message failed."""

import secrets
from functools import partial

from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.fallbacks import Fallbacks
from bot.delivery.sync.outbox import Outbox
from bot.hosting.preference_cache import PreferenceCache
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


class DirectMessages:
    def __init__(self, outbox: Outbox, preferences: PreferenceCache) -> None:
        self._outbox, self.preferences = outbox, preferences

    async def open(self, user: int) -> Place:
        if (channel := self.preferences.player(user).value.dm_channel_id) is None:
            async with self._outbox.budget.place("open a DM", urgent=True):
                channel = await self._outbox.api.open_dm(user)
            await self.preferences.prefer(user, dm_channel_id=channel)
        return Place.bot_dm(channel)

    async def send(self, user: int, screen: Screen) -> NoDm | None:
        """A message that nothing keeps up to date. None if it arrived."""
        try:
            channel = (await self.open(user)).channel
            send = partial(self._outbox.api.send, channel, nonce=secrets.token_hex(12))
            async with self._outbox.budget.place((channel, False, True), urgent=True):
                await Fallbacks(self._outbox.refusals).offer(screen, channel, send)
        except (Failed, StorageError) as failure:
            return why_no_dm(failure)
        return None


def why_no_dm(failure: Failed | StorageError) -> NoDm:
    if isinstance(failure, StorageError):
        return NoDm.NOT_SAVED
    return _BY_CODE.get(failure.code, NoDm.NO_ANSWER if failure.passing else NoDm.REFUSED)
