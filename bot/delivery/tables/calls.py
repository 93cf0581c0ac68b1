"""The invitations and role pings that call people to a lobby. They are deleted if nobody came."""

from contextlib import suppress

from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle
from bot.table.lobby import seating
from bot.table.model import Table
from bot.table.snapshot import Snapshot

CALL = "call"  # as it is stored, under its message's id in place of a user


class Calls:
    """Stores the invitations among the table's messages, since a lobby can outlast a restart or sleep for days."""

    def __init__(self, outbox: Outbox, database: Database) -> None:
        self._outbox, self._database = outbox, database

    async def keep(self, table: Table, call: Handle) -> None:
        """`table` is as it stands now that the call is posted."""
        if seating.nobody_came(table):
            self._delete(table.id, call)
        elif table.in_lobby:
            with suppress(StorageError):
                await self._database.write_row(messages.row(table.id, CALL, call.message_id or 0, call))

    def offer(self, snapshot: Snapshot) -> None:
        """Must hear of an ending before `Delivery` does, which then drops the table's stored messages."""
        if seating.nobody_came(snapshot.table):
            self._outbox.tasks.spawn(self._delete_all(snapshot.table.id))

    async def _delete_all(self, table: int) -> None:
        with suppress(StorageError):
            # Read through the writer, to see the last call that was stored.
            stored = await self._database.write(messages.load, table)
            for (kind, _), handle in stored.get(table, {}).items():
                if kind == CALL:
                    self._delete(table, handle)

    def _delete(self, table: int, call: Handle) -> None:
        SyncedMessage(self._outbox, f"{table}:{CALL}", Unwanted(), call, Channels(self._outbox)).want()
