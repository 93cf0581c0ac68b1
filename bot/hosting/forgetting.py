"""Forgets a person. Each process first does so in its own events and tables; then one erases the stored rows."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.events.forgetting import costs
from bot.hosting.tables.host import Host
from bot.locales.voice import N_
from bot.storage.database import Database
from bot.storage.matches import events
from bot.storage.people import privacy
from bot.table import forgetting
from bot.table.forgetting import Cost
from bot.table.refusal import Refusal


class Forgetting:
    """The steps of `/hokm forget` that concern tables and the database."""

    def __init__(self, host: Host, database: Database) -> None:
        self._host, self._database = host, database

    async def own_dms(self, user: int) -> list[int]:
        """The realm of their DM with the bot, if it is known."""
        return await self._database.read(privacy.own_dms, user)

    async def costs_in_events(self, user: int) -> list[Cost]:
        theirs = await self._database.read(events.unsettled_naming, user)
        return [cost for event in theirs.values() for cost in costs(event, user)]

    async def leave_tables(self, user: int, dms: Collection[int]) -> None:
        """Removes the user from the tables that this process owns, awake or asleep."""
        for number in await self._database.read(privacy.rematches_with_their_title, user):
            if live := await self._host.find(number):
                with suppress(Refusal):  # the table has vanished
                    await live.amend(lambda table: replace(table, title=""))
        for number in await self._database.read(privacy.live_tables, user, dms):
            if live := await self._host.find(number):
                with suppress(Refusal):  # `erase` finds any table that still names them
                    await live.change(forgetting.forget, user, privacy.new_alias(), dms)

    async def erase(self, user: int, dms: Collection[int]) -> None:
        if not await self._database.write(privacy.forget, user, dms):
            raise Refusal(
                N_(
                    "You are still part of an open table, so you are not forgotten yet. Try `/hokm forget` again."
                )
            )
        await self._database.read(privacy.flush)
