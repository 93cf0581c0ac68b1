"""Ping me: calls the members who asked for it to a table that lacks one player."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.delivery.home.subject import HomeSubject
from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.store import MessageStore
from bot.hosting.tables.host import Host
from bot.runtime.time import Timer
from bot.storage import homes
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle
from bot.table.lobby.last_seat import lacks_one
from bot.table.model import Table
from bot.ui.kit.components import Screen

CALL = "call"  # the category of its stored row
SETTLE = 5  # seconds for which the seat must stay free, so that a rush of players calls nobody
CALL_EVERY = 60  # seconds between two calls in one server
MOST_CALLED = 5  # at once, for one seat


@dataclass
class Call(MessageKind):
    """A message that is posted once, and deleted when its seat is no longer free."""

    subject: HomeSubject
    table: Table
    users: Sequence[int]
    posts: int
    due: bool = True

    def render(self, handle: Handle) -> Screen:
        return self.subject.display.call(self.subject.pen, self.table, self.users)

    def wanted(self, handle: Handle) -> bool:
        return self.due

    def destination(self, handle: Handle) -> Handle | None:
        return replace(handle, place=self.subject.place) if handle.posts == self.posts else None


class Calls:
    """A home has at most one call standing. A request is used up before its ping, so none is made twice."""

    def __init__(self, subject: HomeSubject, store: MessageStore, host: Host) -> None:
        self._subject, self._store, self._host = subject, store, host
        self._database, self._outbox = store.services.database, store.services.outbox
        self._message: SyncedMessage = store.restore(CALL, 0, Unwanted())
        self._timer: Timer | None = None
        self._next_at = 0.0

    def lacking(self) -> list[Table]:
        """The lobbies that lack one player, the longest open first."""
        return sorted(filter(lacks_one, self._subject.shown_tables()), key=lambda table: table.opened_at)

    def show(self) -> None:
        lacking, call = self.lacking() if self._subject.usable else [], self._message.kind
        if isinstance(call, Call):
            if call.due and not any(table.id == call.table.id for table in lacking):
                self._withdraw(call)
        elif (standing := self._message.handle).exists and standing.topic not in [one.id for one in lacking]:
            self._message.want()  # it is from before a restart
        if lacking and not self._timer:
            self._plan(SETTLE * self._store.services.pace)

    def forget(self, user: int) -> None:
        if isinstance(call := self._message.kind, Call) and user in call.users:
            self._withdraw(call)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _withdraw(self, call: Call) -> None:
        call.due, call.users = False, ()
        self._message.want()

    def _plan(self, wait: float) -> None:
        time = self._outbox.time
        if not self._outbox.closed:
            wait = max(wait, self._next_at - time.now())
            self._timer = time.call_later(wait, lambda: self._outbox.tasks.spawn(self._call()))

    async def _call(self) -> None:
        """Goes on each minute while a seat is free and someone's request stands."""
        again = True
        with suppress(StorageError):
            asking = await self._database.read(homes.asking, self._subject.server, self._outbox.time.now())
            again = bool(asking)
            for table in self.lacking() if asking and self._subject.usable else ():
                if await self._call_to(table, asking):
                    break
        self._timer = None
        if again and self.lacking():
            self._plan(CALL_EVERY)

    async def _call_to(self, table: Table, asking: list[int]) -> bool:
        server = self._subject.server
        free = [user for user in asking if not self._host.seated_at(server, user)]
        chosen = (await self._host.admission.callable_to(table, free))[:MOST_CALLED]
        if not (chosen and self._still_lacks_one(table)):
            return False
        had_asked = await self._database.write(homes.take_requests, server, chosen)
        if users := [user for user in chosen if user in had_asked]:
            self._post(table, users)
        return bool(users)

    def _still_lacks_one(self, table: Table) -> bool:
        return table.id in self._subject.tables and lacks_one(self._subject.tables[table.id])

    def _post(self, table: Table, users: list[int]) -> None:
        posts = self._message.handle.posts + 1
        self._store.retire(self._message)
        call = Call(self._subject, table, users, posts, due=self._still_lacks_one(table))
        self._message = self._store.make(CALL, 0, call, Handle(posts=posts, topic=table.id))
        self._message.want()
        self._next_at = self._outbox.time.now() + CALL_EVERY
