"""Hears of every commit, and keeps the messages of each table and event up to date."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from bot.delivery.announcements import Announcements
from bot.delivery.events.event_delivery import EventDelivery
from bot.delivery.painter import Painter
from bot.delivery.pickers import pickers
from bot.delivery.requests.api import Api
from bot.delivery.requests.budget import Budget
from bot.delivery.requests.emoji import CardEmoji
from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import TOKEN_LIFE, Channels
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.state import Store
from bot.delivery.sync.store import Stored
from bot.delivery.sync.write_queue import WriteQueue
from bot.delivery.tables.audience import Audience, guests_of
from bot.delivery.tables.categories import RESULT, VIEW
from bot.delivery.tables.farewells import Farewells, show_farewell
from bot.delivery.tables.last_views import LastViews
from bot.delivery.tables.table_kinds import MatchResult
from bot.delivery.tables.table_messages import TableMessages
from bot.events.model import Event, Format
from bot.hosting.preference_cache import PreferenceCache
from bot.runtime.time import Time
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.events.display import EventDisplay


class Delivery:
    """The entry to this package. It holds a `TableMessages` for each table that is awake."""

    def __init__(
        self,
        api: Api,
        database: Database,
        time: Time,
        *,
        pace: float,
        share: float,
        pictures_per_second: float,
        event_displays: Mapping[Format, EventDisplay],
    ) -> None:
        self._database, budget = database, Budget(share)
        self.painter = Painter(pictures_per_second)
        write_queue = WriteQueue(gives_way=lambda: database.behind)
        self.outbox = Outbox(api, budget, time, CardEmoji(api, budget, self.painter), write_queue=write_queue)
        self.preferences = PreferenceCache(database, shared=share < 1)
        self.announcements = Announcements(self.outbox)
        self.pickers = pickers(self.outbox)
        self.farewells = Farewells(time)
        self.tables: dict[int, TableMessages] = {}
        self.services = DeliveryServices(self.outbox, database, self.preferences, self.painter, pace)
        self.events = EventDelivery(self.services, event_displays)
        self.last_views = LastViews(self.services)
        self._result_tokens: dict[int, Handle] = {}  # results that only their token can amend, while it lives
        self.on_first_hand: Callable[[int], None] = lambda _: None  # told when a mover first gets their hand
        self.on_forget: list[Callable[[int], None]] = []

    def show(self, snapshot: Snapshot) -> None:
        for tenure in snapshot.table.tenures if snapshot.table.kind.in_history else ():
            self.preferences.has_played(tenure.person.id)
        if snapshot.table.id not in self.tables:
            self.tables[snapshot.table.id] = self._messages_of(snapshot, None)
        self.tables[snapshot.table.id].show(snapshot)

    def show_event(self, event: Event) -> None:
        """Also redraws the event's tables, which mention the event only before and after their play."""
        self.events.show(event)
        self.redraw(lambda one: one.snapshot.table.event == event.id and not one.snapshot.table.in_play)

    async def amend_result(self, snapshot: Snapshot) -> None:
        """Redraws the result and the last views, if Discord still allows that. It posts nothing, and never raises."""
        table = snapshot.table
        if table.id in self.tables:
            self.show(snapshot)
            return
        if lingering := self.farewells.tables.get(table.id):
            show_farewell(lingering, snapshot)
            return
        with suppress(StorageError):
            # Read through the writer, to see a table that has only just settled.
            stored = await self._database.write(messages.result_of, table.id)
            if (posted := self._result_tokens.get(table.id, stored)) and posted.exists:
                (await self._result(snapshot, posted, Channels(self.outbox))).want()
            await self.last_views.amend(snapshot)

    async def post_owed_result(self, snapshot: Snapshot, answered: Handle) -> None:
        """Posts a result with a new token, in a chat that had no live one when the match ended. It never raises."""
        table, channels = snapshot.table, Channels(self.outbox)
        in_its_chat = answered.place and answered.place.channel == table.place.channel
        could_be_owed = table.winner is not None and table.posted and table.place.tokens_only
        if not (could_be_owed and in_its_chat) or table.id in self._result_tokens:
            return
        self._keep_token(table.id, Handle())  # so that a second press posts no second one
        channels.add_token(answered)
        with suppress(StorageError):
            if not await self._database.write(messages.result_of, table.id):
                (await self._result(snapshot, Handle(), channels, partial(self._settle, table.id))).want()

    def redraw(self, which: Callable[[TableMessages], bool]) -> None:
        for table in list(self.tables.values()):
            if which(table):
                table.show()

    async def redraw_realm(self, realm: int) -> None:
        """Redraws its tables one by one. It may have a thousand, and presses get their turn in between."""
        for number in list(self.tables):
            if (table := self.tables.get(number)) and table.snapshot.table.realm == realm:
                table.show()
                await asyncio.sleep(0)

    def start_over(self) -> None:
        """After an outage: retries what failed at once, and has the next `show` send every message."""
        for table in list(self.tables.values()):
            table.start_over()
        self.events.start_over()

    async def restore(self, snapshots: Iterable[Snapshot]) -> None:
        """Loads the stored messages of these tables. Nothing is sent until the next `show`."""
        handles = await self._database.read(messages.load)
        for snapshot in snapshots:
            if snapshot.table.id not in self.tables:
                self.tables[snapshot.table.id] = self._messages_of(
                    snapshot, handles.get(snapshot.table.id, {})
                )
        await self.preferences.load(
            {user for table in self.tables.values() for user in table.audience.people},
            {realm for table in self.tables.values() for realm in table.audience.realms},
        )

    def hand_is_queued(self, table: int) -> bool:
        return table in self.tables and self.tables[table].audience.hand_is_queued

    def is_idle(self, table: int) -> bool:
        """A table with an open panel stays awake, so that the panel can follow it and be closed in time."""
        messages = self.tables.get(table)
        return not (messages and (messages.busy or messages.panels.any_open))

    def unload(self, table: int) -> None:
        self.tables.pop(table, None)

    async def fetch(self, table: Table) -> Callable[[Snapshot], None]:
        """Reads the stored messages of a table that wakes, and returns a function that takes them into use."""
        # Read through the writer, to see the last handles that were stored.
        handles = (await self._database.write(messages.load, table.id)).get(table.id, {})
        people = {*table.named, *(user for category, user in handles if category == VIEW)}
        realms = {table.realm, *guests_of(table).values()}
        held = [*map(self.preferences.realm, realms), *map(self.preferences.player, people)]
        await self.preferences.load(people, realms)

        def take_up(snapshot: Snapshot) -> None:
            if table.id not in self.tables:
                self.tables[table.id] = self._messages_of(snapshot, handles)
            held.clear()  # the cache keeps only what something holds, and now the table does

        return take_up

    def forget(self, user: int) -> None:
        self.preferences.forget(user)
        self.pickers.forget(user)
        self.farewells.forget(user)
        self.last_views.forget(user)
        for table in self.tables.values():  # including those that the user only watched
            table.forget(user)
        for listener in self.on_forget:
            listener(user)

    def close(self) -> None:
        self.outbox.close()
        self.painter.close()

    def _messages_of(self, snapshot: Snapshot, stored: Stored | None) -> TableMessages:
        made = TableMessages(snapshot, stored, self.services, self._on_settled, self.events.newest)
        made.audience.on_first_hand = partial(self.on_first_hand, snapshot.table.id)
        return made

    async def _result(
        self, snapshot: Snapshot, handle: Handle, channels: Channels, store: Store | None = None
    ) -> SyncedMessage:
        """Makes the result message of a table whose other messages have left memory."""
        audience = Audience(snapshot, channels, self.services)
        audience.player(snapshot.table.opener.id)
        await self.preferences.load(audience.people, audience.realms)
        name, kind = f"{snapshot.table.id}:{RESULT}", MatchResult(audience, cooldown_retries=0)
        return SyncedMessage(self.outbox, name, kind, handle, channels, store=store)

    def _on_settled(self, table: int) -> None:
        settled = self.tables.pop(table)
        self.farewells.keep(settled)
        self.last_views.keep(settled.audience)
        self.outbox.tasks.spawn(self._settle(table, settled.result.handle))

    async def _settle(self, table: int, result: Handle) -> None:
        if result.token:
            self._keep_token(table, result)
        with suppress(StorageError):  # the next start-up redraws the table once more, and drops them then
            await self._database.write(messages.settle, table, result)

    def _keep_token(self, table: int, result: Handle) -> None:
        def expire() -> None:
            self._result_tokens.pop(table, None)

        self._result_tokens[table] = result
        self.outbox.time.call_later(TOKEN_LIFE, expire)
