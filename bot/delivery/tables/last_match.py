"""Where the players of a finished match were, so that its rematch can find them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.delivery.sync.store import MessageStore
from bot.delivery.tables import routes
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.told import QUIET
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import LAST_VIEW, Handle
from bot.table.model import Table
from bot.table.whereabouts import sees_public_table


def remember_players(audience: Audience, store: MessageStore) -> None:
    """Stores where an ended match's players were. Those in a live table's own chat saw the end, and need no row."""
    table = audience.snapshot.table
    if table.winner is None or table.solo or table.lobby.open_since or not table.kind.run_by_players:
        return
    for user in (seat.occupant.id for seat in table.seats if seat.occupant):
        view, way = audience.views.get(user), routes.where_they_play(audience, user)
        afar = not sees_public_table(table, user)
        if not (view and way and (afar or not table.tempo.watched)):
            continue
        token = view.handle.token if afar and not way.channel else None
        last = replace(
            way, token=token, token_at=view.handle.token_at if token else audience.pressed_at(user)
        )
        if last != store.stored(LAST_VIEW, user):
            store.keep(LAST_VIEW, user, last)


class LastMatch:
    """What a rematch's lobby knows of the match before it."""

    def __init__(self, audience: Audience) -> None:
        self._audience, self._services = audience, audience.services
        self._table: Table | None = None  # None also if another rematch has just told its players
        self.views: dict[int, Handle] = {}
        self.reading = False

    @property
    def number(self) -> int | None:
        return self._table.id if self._table else None

    def read(self, then: Callable[[], None]) -> None:
        async def read() -> None:
            audience, table = self._audience, self._audience.snapshot.table
            with suppress(StorageError):
                # This goes through the writer, so it sees the rows of a match that has only just ended.
                found = await self._services.database.write(messages.claim_rematch, table, QUIET)
                await self._services.preferences.load(audience.people, [])
                if found:
                    self._table, self.views = found
                for view in self.views.values():
                    if not view.ephemeral:
                        audience.channels.add_token(view)
            self.reading = False
            then()

        self.reading = True
        self._services.outbox.tasks.spawn(read())

    def way_to(self, user: int) -> Handle | None:
        """Where to tell a player of the rematch, other than by DM."""
        if self._table and sees_public_table(self._table, user):
            return Handle(self._audience.snapshot.table.place)
        return (view := self.views.get(user)) and Handle(view.place, view.ephemeral)

    def has_heard(self, user: int, looking_since: float) -> bool:
        """Only someone whose hand was in the table's own chat sees the new lobby by looking."""
        if self._table is None:
            return True
        if self._audience.player(user).in_dm or not sees_public_table(self._table, user):
            return False
        last_there = self.views[user].token_at if user in self.views else self._table.end.at or 0
        return max(last_there, self._audience.pressed_at(user)) > looking_since
