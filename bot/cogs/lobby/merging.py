"""Moves the people of one half-empty lobby to another, each with their view."""

from contextlib import ExitStack, suppress

from bot.delivery.delivery import Delivery
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle
from bot.table.lobby import merging
from bot.table.model import Table
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot

AFTER = 6  # seconds from a change, by when whoever made it has their view


class Merger:
    """Looks for two lobbies to merge, among this process's, shortly after any of them changes."""

    def __init__(self, host: Host, delivery: Delivery) -> None:
        self._host, self._delivery, self._outbox = host, delivery, delivery.outbox
        self._planned = False

    def offer(self, snapshot: Snapshot) -> None:
        if merging.waits_for_anyone(snapshot.table):
            self._plan()

    def _plan(self) -> None:
        if not self._planned:
            self._planned = True
            self._outbox.time.call_later(AFTER, self._ring)

    def _ring(self) -> None:
        self._planned = False
        if not self._outbox.closed:
            self._outbox.tasks.spawn(self._merge_all())

    async def _merge_all(self) -> None:
        running = (live.table for live in self._host.live.values() if not live.agenda.stopped)
        for source, target in merging.pairs(running):
            with suppress(Refusal, StorageError):  # the next change to a lobby tries again
                if self._as_it_was(source) and self._as_it_was(target) and await self._admits(source, target):
                    await self._merge(source, target)

    def _as_it_was(self, table: Table) -> LiveTable | None:
        live = self._host.live.get(table.id)
        return live if live and live.table is table else None

    async def _admits(self, source: Table, target: Table) -> bool:
        settings = self._delivery.preferences.realm(target.realm)
        await self._delivery.preferences.load([], [target.realm])
        if target.lobby.open_since and settings.value.no_guests:
            return False
        for user in source.occupants:
            seated = self._host.seated_at(target.realm, user)
            if (seated and seated.table.id != source.id) or not await self._host.admission.open_to(
                user, [target]
            ):
                return False
        return True

    async def _merge(self, source: Table, target: Table) -> None:
        """The source closes first, so a kill or a fault in between costs a place in a lobby and no more."""
        if not ((leaving := self._as_it_was(source)) and (taking := self._as_it_was(target))):
            return
        first, second = (leaving, taking) if source.id < target.id else (taking, leaving)
        async with first.locked(), second.locked():
            if not (self._as_it_was(source) and self._as_it_was(target)):
                return
            present, messages = self._delivery.tables[source.id].views, self._delivery.tables[target.id]
            views = {user: view for user, view in present.items() if user in source.occupants}
            if any(view.busy for view in views.values()):  # a late edit would overwrite the new table's
                self._plan()
                return
            with ExitStack() as unchanged:
                for view in views.values():
                    unchanged.enter_context(view.held())
                await leaving.commit_table(merging.closed(source, self._outbox.time.now()))
                await taking.commit_table(merging.joined(source, target))
                for user, view in views.items():
                    if place := view.handle.place:
                        moved = messages.adopt_view(user, place, view.handle.message_id)
                        moved.adopt(view.handle)
                        moved.want()
                        view.adopt(Handle())
