"""Tells a chat what someone has changed, in one message however many changes they make in a row."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.fallbacks import Fallbacks
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.reply import Reply, message_ref
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen

IN_A_ROW = 600  # seconds, well within the life of the token that amends the message


@dataclass
class _Run:
    """One person's consecutive changes in one chat."""

    author: int
    posted: Handle | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Announcements:
    """Posts a chat's announcements, and amends the last one while the same person goes on."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._runs: dict[int, _Run] = {}

    def amends(self, realm: int, author: int) -> bool:
        """Whether the author's next change would go into a message that is already there."""
        return realm in self._runs and self._runs[realm].author == author

    async def announce(self, realm: int, author: int, reply: Reply, screen: Screen) -> None:
        """Amends the chat's last announcement if it is recent and the author's own. Else it posts one."""
        if not self.amends(realm, author):
            self._runs[realm] = _Run(author)
            self._outbox.time.call_later(IN_A_ROW, lambda: self._close(realm, run))
        run = self._runs[realm]
        async with run.lock:
            if not await self._amended(realm, run.posted, screen):
                run.posted = await reply.send(screen, private=False)

    async def _amended(self, realm: int, posted: Handle | None, screen: Screen) -> bool:
        if posted and (token := posted.token):
            with suppress(Failed):  # someone deleted it
                await Fallbacks(self._outbox.refusals).offer(
                    screen,
                    realm,
                    lambda form: self._outbox.api.edit_by_token(token, message_ref(posted), form),
                )
                return True
        return False

    def _close(self, realm: int, run: _Run) -> None:
        if self._runs.get(realm) is run:
            del self._runs[realm]
