"""Keeps a match's last messages for a few minutes after its end, so that "Good game" still reaches them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.tables.table_messages import TableMessages
from bot.runtime.time import Time
from bot.storage.matches.messages import Handle
from bot.table import talk
from bot.table.snapshot import Snapshot


class Farewells:
    """The messages of tables that have settled, in memory alone. A restart ends every farewell."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self.tables: dict[int, TableMessages] = {}

    def keep(self, messages: TableMessages) -> None:
        table = messages.snapshot.table
        left = talk.disperses_at(table) - self._time.now()
        if left > 0 and any(talk.has_company(table, seat) for seat in range(len(table.seats))):
            self.tables[table.id] = messages
            self._time.call_later(left, lambda: self._end(table.id))

    @contextmanager
    def pressing(self, user: int, message: int | None, token: str) -> Iterator[None]:
        """Wraps a press. A view that does not take its token may show something else now, and is edited no more."""
        for messages in self.tables.values() if message else ():
            if (view := messages.views.get(user)) and view.handle.message_id == message:
                break
        else:
            yield
            return
        with view.held():
            try:
                yield
            finally:
                if view.handle.token != token and messages.views.get(user) is view:
                    del messages.views[user]
                    view.adopt(Handle())  # so that an edit which was waiting goes nowhere

    def forget(self, user: int) -> None:
        self.tables = {n: one for n, one in self.tables.items() if user not in one.snapshot.table.named}

    def _end(self, table: int) -> None:
        if messages := self.tables.pop(table, None):
            messages.audience.follow(replace(messages.snapshot, dispersed=True))
            for view in messages.views.values():  # to take away their 💬
                view.want()


def show_farewell(messages: TableMessages, snapshot: Snapshot) -> None:
    """Edits the views and the result of a table that has ended, and posts nothing."""
    messages.audience.follow(snapshot)
    for message in (*messages.views.values(), messages.result):
        if message.handle.exists:
            message.want()
