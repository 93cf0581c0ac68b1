"""Gives and lifts bans, and keeps players' blocks and the moderators' log."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from bot.events import expelling
from bot.events.duplicate import BOARDS
from bot.hosting.events.event_host import EventHost
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.runtime.time import Timer
from bot.storage import Connection
from bot.storage.errors import StorageError
from bot.storage.matches import directory, recent
from bot.storage.people import bans, blocks, mod_log, presence
from bot.storage.people.bans import Ban
from bot.storage.people.blocks import Block
from bot.storage.people.mod_log import Action, Entry
from bot.table import removal
from bot.table.kinds import DAY, MINUTE
from bot.table.marks import mark
from bot.table.model import Person, Table
from bot.table.refusal import Refusal
from bot.table.results import fairness

LATEST = 8  # matches


class Moderation:
    """Stores what moderators and blockers decide. `Admission` enforces it."""

    def __init__(self, services: Services, host: Host, events: EventHost) -> None:
        self._services, self._host, self._events = services, host, events
        self._database, self._now = services.database, services.time.now
        self._timer: Timer | None = None
        self._tidying = asyncio.Lock()
        services.outages.on_resume.append(self._tidy_soon)

    async def ban(self, server: int, interaction: int, moderator: Person, player: Person, days: int) -> float:
        """Replaces any earlier ban, takes the player from the server's tables and events, and returns its end."""
        now = self._now()
        for live in await self._tables_of(server, player.id):
            fairness.need_no_stake(live.table, moderator, player.id)
        for event in self._events.in_realm(server):
            expelling.need_no_gain(event.event, now, moderator, player.id)
        entry, until = Entry(now, Action.BANNED, moderator, player, days), now + days * DAY

        def store(connection: Connection) -> None:
            bans.add(connection, server, player.id, until)
            mod_log.add(connection, server, interaction, entry)

        try:
            await self._database.write(store)
            with suppress(StorageError):  # the ban stands, and tidying does the rest
                await self._expel(server, player.id)
        finally:
            self._tidy_soon()
        return until

    async def lift(self, ban: Ban, interaction: int, moderator: Person, player: Person) -> None:
        def store(connection: Connection) -> None:
            bans.lift(connection, ban)
            mod_log.add(
                connection, ban.server, interaction, Entry(self._now(), Action.LIFTED, moderator, player)
            )

        await self._database.write(store)
        self._tidy_soon()

    async def bans(self, server: int) -> dict[Ban, Person]:
        """The bans in force, each with its person. The name is empty if the log no longer has it."""
        found, names = (
            await self._database.read(bans.listed, server),
            await self._database.read(mod_log.names, server),
        )
        return {
            ban: Person(ban.user, names.get(ban.user, "")) if ban.user else mod_log.FORGOTTEN
            for ban in found
            if ban.until > self._now()
        }

    async def ban_of(self, server: int, user: int) -> Ban | None:
        return next((ban for ban in await self.bans(server) if ban.mark == mark(server, user)), None)

    async def record(self, server: int, interaction: int, entry: Entry) -> None:
        """Logs what has been done. A failure here must not be answered with "nothing changed"."""
        try:
            await self._database.write(mod_log.add, server, interaction, entry)
        except StorageError:
            self._later(MINUTE, lambda: self.record(server, interaction, entry))
        if self._timer is None:
            self._tidy_soon()

    async def log(self, server: int, start: int, count: int) -> tuple[list[Entry], int]:
        return await self._database.read(mod_log.page, server, start, count)

    async def block(self, user: int, other: Person) -> None:
        if not await self._database.write(blocks.add, user, other):
            raise Refusal(N_("You can block {n} people. Unblock one in `/hokm block` first."), n=blocks.MOST)

    async def unblock(self, user: int, key: str) -> None:
        await self._database.write(blocks.remove, user, key)

    async def blocks(self, user: int) -> list[Block]:
        return await self._database.read(blocks.listed, user)

    async def latest_tables(self, user: int) -> list[Table]:
        """The user's open tables and last few matches, anywhere, at which to find someone to block."""
        listed = await self._database.read(directory.naming, user)
        numbers, _ = await self._database.read(presence.matches, None, user, 0, LATEST)
        open_now = [one.table for one in listed if one.table.counts_on(user)]
        return [*open_now, *await self._database.read(recent.tables_of, numbers)]

    async def own_table(self, user: int, number: int) -> list[Table]:
        """That table, if it names the user."""
        return [
            table for table in await self._database.read(recent.tables_of, [number]) if user in table.named
        ]

    async def _tables_of(self, server: int, user: int) -> list[LiveTable]:
        listed = await self._database.read(directory.naming, user)
        found = [await self._host.find(one.table.id) for one in listed if one.table.realm == server]
        return [live for live in found if live]

    async def _expel(self, server: int, user: int) -> None:
        """Tables come first, so that a withdrawal finds each match's stakes settled. Doing it twice is harmless."""
        for live in await self._tables_of(server, user):
            with suppress(Refusal):  # it has vanished
                await live.change(removal.put_out, user)
        for event in self._events.in_realm(server):
            if user in event.event.named:
                with suppress(Refusal):  # it is damaged
                    await event.change(expelling.expel, user)

    async def _hide_at_boards(self, banned: Mapping[int, set[int]]) -> None:
        for live in list(self._events.live.values()):
            event, theirs = live.event, banned.get(live.event.realm, ())
            if event.format in BOARDS and not event.over and expelling.hiding(event, 0, theirs) is not event:
                with suppress(Refusal):  # it is damaged
                    await live.change(expelling.hiding, theirs)

    def _tidy_soon(self) -> None:
        self._services.tasks.spawn(self._tidy())

    async def _tidy(self) -> None:
        """Deletes what has expired, and finishes any ban that a kill or an outage cut short."""
        async with self._tidying:
            try:
                due = await self._next_expiry()
                if due is not None and due <= self._now():
                    await self._database.write(bans.expire, self._now())
                    await self._database.write(mod_log.expire, self._now())
                    due = await self._next_expiry()
                banned = defaultdict[int, set[int]](set)
                for ban in await self._database.read(bans.listed):
                    if ban.user and ban.until > self._now() and self._services.shards.own(ban.server):
                        banned[ban.server].add(ban.user)
                        await self._expel(ban.server, ban.user)
                await self._hide_at_boards(banned)
            except StorageError:
                due = self._now() + MINUTE
            if self._timer:
                self._timer.cancel()
            self._timer = None if due is None else self._later(max(1, due - self._now()), self._tidy)

    async def _next_expiry(self) -> float | None:
        oldest = await self._database.read(mod_log.oldest)
        ends = [ban.until for ban in await self._database.read(bans.listed)]
        return min(ends if oldest is None else [*ends, oldest + mod_log.KEPT_FOR], default=None)

    def _later(self, delay: float, work: Callable[[], Coroutine[Any, Any, None]]) -> Timer:
        def begin() -> None:
            if not self._services.outages.halted:
                self._services.tasks.spawn(work())

        return self._services.time.call_later(delay, begin)
