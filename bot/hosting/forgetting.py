"""Forgets a person. Each process first does so in its own events and tables; then one erases the stored rows."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from bot.hosting.erasing import erase_pasts
from bot.hosting.registry import RETRY_SECONDS
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.people import forget_requests, privacy
from bot.table import forgetting
from bot.table.refusal import Refusal

log = logging.getLogger(__name__)

RECHECK_SECONDS = 60  # after which a request that is still stored is taken up again


class Processes(Protocol):
    """The steps that every process must take, as each has tables and memory of its own."""

    async def roll_call(self) -> None:
        """Refuses if one is away."""

    async def unload(self, user: int, dms: list[int]) -> None: ...

    async def clear_memory(self, user: int, dms: list[int]) -> None: ...


class Forgetting:
    """The steps of `/hokm forget` that concern tables and the database."""

    def __init__(self, services: Services, host: Host) -> None:
        self._services, self._host, self._database = services, host, services.database
        self._erasing = asyncio.Lock()
        self._timer: Timer | None = None
        self.costs_shown: dict[int, Counter[forgetting.Cost]] = {}  # by user, what their last question named
        self.processes: Processes
        services.outages.on_resume += [self._resume, self._recheck]

    async def own_dms(self, user: int) -> list[int]:
        """The realm of their DM with the bot, if it is known."""
        return await self._database.read(privacy.own_dms, user)

    async def store_request(self, user: int, dms: Collection[int]) -> None:
        """From now on they will be forgotten, even after a kill or a failure, and can join nothing until then."""
        self._recheck_later()  # first, as a write that seems to fail may have been committed
        await self._database.write(forget_requests.add, user, dms)

    async def is_requested(self, user: int) -> bool:
        return user in await self._database.read(forget_requests.waiting)

    async def carry_out(self, user: int, dms: list[int]) -> None:
        """Meets a stored request."""
        await self.processes.unload(user, dms)
        await self.erase(user, dms)
        await self.processes.clear_memory(user, dms)
        await self._database.write(forget_requests.remove, user)
        await self._database.read(privacy.flush)

    async def leave_tables(self, user: int, dms: Collection[int]) -> None:
        """Removes the user from the tables that this process owns, awake or asleep."""
        for number, is_open in (await self._database.read(privacy.with_their_title, user)).items():
            if is_open and (live := await self._host.find(number)):
                with suppress(Refusal):  # the table has vanished
                    await live.amend(lambda table: replace(table, title=""))
        for number in await self._database.read(privacy.live_tables, user, dms):
            if live := await self._host.find(number):
                with suppress(Refusal):  # `erase` finds any table that still names them
                    await live.change(forgetting.forget, user, privacy.new_alias(), dms)

    async def erase(self, user: int, dms: Collection[int]) -> None:
        """Returns once nothing shows the user any more. Their past is then erased in the background."""
        await erase_pasts(self._database, [user])  # or an earlier erasure would end in one transaction
        titled = await self._database.read(privacy.with_their_title, user)
        if not await self._database.write(privacy.forget, user, dms, titled):
            raise StorageError("an open table or event still names them")
        self._resume()

    def _recheck_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._services.time.call_later(RECHECK_SECONDS, self._recheck)

    def _recheck(self) -> None:
        if self._services.outages.playable:  # otherwise the end of the outage calls this again
            self._services.tasks.spawn(self._meet_requests())

    async def _meet_requests(self) -> None:
        with self._tried_again():
            for user, dms in (await self._database.read(forget_requests.waiting)).items():
                with self._tried_again():
                    if await self.is_requested(user):  # a press may have finished it
                        await self.carry_out(user, dms)

    @contextmanager
    def _tried_again(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, StorageError | Refusal):  # such as when another process is not back yet
                log.exception("Someone could not be forgotten yet")
            self._recheck_later()

    def _resume(self) -> None:
        self._services.tasks.spawn(self._erase_all())

    async def _erase_all(self) -> None:
        try:
            async with self._erasing:
                await erase_pasts(self._database, until=lambda: self._services.outages.halted)
        except StorageError:
            self._services.time.call_later(RETRY_SECONDS, self._resume)
