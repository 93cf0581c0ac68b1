"""Gives each match of a tournament or of a server's home its own thread, where the bot may make one."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.delivery.delivery import Delivery
from bot.delivery.requests.failure import Failed
from bot.events.tournaments import progress
from bot.hosting.tables.host import Host
from bot.storage.errors import StorageError
from bot.storage.people import privacy
from bot.table.model import Table
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot
from bot.ui.events.wording import Wording
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import PRESETS, dotted

log = logging.getLogger(__name__)

REST, BRIEF_REST = 10 * 60, 20  # seconds to wait after a refusal, and after a transient failure
PAUSES = (1, 3)  # between the tries at one thread


class Threads:
    """Moves a tournament's table to its own thread when it is made, and a home's table when it starts.

    A tournament's table that gets none is played through private views alone. A home's is posted in the home.
    """

    def __init__(self, host: Host, delivery: Delivery, is_home: Callable[[Place], bool]) -> None:
        self._is_home = is_home
        self._host, self._delivery, self._outbox = host, delivery, delivery.outbox
        self._moving: set[int] = set()
        self._unnamed: set[int] = set()  # open tables whose thread has been asked to drop its names
        self._in_named: dict[
            int, Table
        ] = {}  # open tables, as last seen in threads named after their players
        self._asked: set[int] = set()  # tables that may have a thread, and have not moved to it
        self._retry_at: dict[
            int, float
        ] = {}  # when to try again: by channel, or by table if only its names were refused

    def offer(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        if not self._needs_thread(table):
            self._asked.discard(table.id)
        elif table.id not in self._moving and (self._wants_thread(table) or _awaits_posting(table)):
            self._moving.add(table.id)
            self._outbox.tasks.spawn(self._move(table))
        if table.id not in self._unnamed and self._names_someone_forgotten(table):
            self._unnamed.add(table.id)
            self._outbox.tasks.spawn(self._remove_names(table))
        if table.ending:
            self._unnamed.discard(table.id)
        if (before := self._in_named.pop(table.id, None)) and before.place != table.place:
            self._outbox.tasks.spawn(self._remove_old_names(before))  # `forget` could no longer find it
        if table.posted and not (table.kind.admits_strangers or table.ending):
            self._in_named[table.id] = table

    async def forget(self, user: int) -> None:
        """Takes the user's name off the threads of their ended matches. `offer` sees to those in play."""
        for table in await self._delivery.services.database.read(privacy.ended_in_named_threads, user):
            self._outbox.tasks.spawn(self._remove_old_names(table))

    async def _remove_old_names(self, table: Table) -> None:
        """The gateway knows no archived thread, and Discord renames one only by reopening it."""
        api, channel = self._outbox.api, table.place.channel
        if not api.is_in(table.realm):
            return
        place = partial(self._outbox.budget.place, "old threads", urgent=False)
        with suppress(Failed):  # it is locked or gone
            async with place():
                thread = await api.channel(channel)
            if not thread["name"].endswith(f" {table.id}"):  # it is renamed, or the table was moved here
                return
            await self._remove_names(table)
            if thread.get("thread_metadata", {}).get("archived"):
                async with place():
                    await api.archive_thread(channel)

    def _names_someone_forgotten(self, table: Table) -> bool:
        named = min(table.named) < 0 and not table.kind.admits_strangers  # a home's threads name nobody
        name = self._outbox.api.name_of_own_thread(table.place) if named else None
        return name is not None and name.endswith(f" {table.id}")

    async def _remove_names(self, table: Table) -> None:
        """Takes a forgotten player's name off a thread. The thread stays, since the match goes on there."""
        async with self._outbox.budget.place(("thread", table.place.channel), urgent=False):
            with suppress(Failed):  # it is locked or gone
                await self._outbox.api.rename_thread(table.place.channel, str(table.id))

    def _needs_thread(self, table: Table) -> bool:
        if table.ending or table.place.tokens_only:
            return False
        if table.kind.has_thread:
            return not table.conditions.posted
        at_home = table.in_play and table.kind.admits_strangers and self._is_home(table.place)
        return at_home or _awaits_posting(table)

    def _wants_thread(self, table: Table) -> bool:
        """Whether it needs one, and Discord can be asked now."""
        if not self._needs_thread(table):
            return False
        rested = (
            max(self._retry_at.get(key, 0) for key in (table.place.channel, table.id))
            <= self._outbox.time.now()
        )
        return rested and self._outbox.api.may_thread(table.place)

    async def _move(self, table: Table) -> None:
        try:
            with suppress(StorageError, Refusal):  # the thread is found again at the table's next change
                thread = await self._thread_for(table) or (_awaits_posting(table) and table.place.channel)
                if thread and (live := await self._host.find(table.id)):
                    await live.amend(lambda now: _posted_in(now, thread) if now.place == table.place else now)
        finally:
            self._moving.discard(table.id)

    async def _thread_for(self, table: Table) -> int | None:
        place = table.place
        async with self._outbox.budget.place(("thread", place.channel), urgent=False):
            live = await self._host.find(table.id)
            if not (live and self._wants_thread(live.table)):
                return None
            try:
                return await self._find_or_make(table)
            except Failed as failure:
                log.warning(
                    "Discord made no thread for table %s in %s (%s)", table.id, place.channel, failure
                )
                now = self._outbox.time.now()
                self._retry_at = {key: until for key, until in self._retry_at.items() if until > now}
                resting = table.id if failure.of_content else place.channel
                self._retry_at[resting] = now + (BRIEF_REST if failure.temporary else REST)
                return None

    async def _find_or_make(self, table: Table) -> int:
        for pause in PAUSES:
            try:
                return await self._find(table) or await self._make(table)
            except Failed as failure:
                if not failure.temporary:
                    raise
            await asyncio.sleep(pause)
        return await self._find(table) or await self._make(table)

    async def _find(self, table: Table) -> int | None:
        """Finds a thread made before a crash or a lost answer, by the table's number at the end of its name."""
        api, number = self._outbox.api, str(table.id)
        if (known := api.thread_ending_in(table.place, number)) or table.id not in self._asked:
            return known
        return await api.ask_for_thread_ending_in(table.place, number)

    async def _make(self, table: Table) -> int:
        make, channel, number = self._outbox.api.make_thread, table.place.channel, str(table.id)
        self._asked.add(table.id)
        for name in self._names(table):
            try:
                return await make(channel, dotted(name[:84], number), slow=table.tempo.sleeps)
            except Failed as failure:
                if not failure.of_content:
                    raise
        return await make(channel, number, slow=table.tempo.sleeps)

    def _names(self, table: Table) -> tuple[str, ...]:
        """Names to try for the thread: with the players, then without them in case Discord refuses a name."""
        if not table.kind.has_thread and (own := self._delivery.tables.get(table.id)):
            pen = own.audience.public_pen
            return (dotted(table_name(pen, table), pen.t(PRESETS[table.rules.preset])),)
        messages = self._delivery.events.messages.get(table.event or 0)
        if not (messages and (fixture := progress.at_table(messages.event, table.id))):
            return ()
        w = Wording(messages.pen, messages.event)
        stage, name = w.round(fixture.round), table_name(w.pen, table)
        return dotted(dotted(stage, w.plain_match(fixture))[:66], name), dotted(stage, name)


def _awaits_posting(table: Table) -> bool:
    """Whether it has started, after a lobby that was only a line of the home's panel."""
    return table.in_play and table.kind.runs_itself and not table.conditions.posted


def _posted_in(table: Table, channel: int) -> Table:
    place = table.place
    if channel != place.channel:
        place = replace(place, channel=channel, parent=place.channel)
    return replace(table, place=place, conditions=replace(table.conditions, posted=True))
