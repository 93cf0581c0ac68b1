"""Hears of every commit and change of settings, and keeps each server's home up to date."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.delivery.delivery import Delivery
from bot.delivery.home.calls import Calls
from bot.delivery.home.panel import Panel
from bot.delivery.home.subject import HomeDisplay, HomeSubject
from bot.delivery.sync.access import Channels
from bot.delivery.sync.store import MessageStore
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event
from bot.hosting.tables.directory import Directory
from bot.hosting.tables.host import Host
from bot.runtime.backoff import patiently
from bot.storage import homes
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.ownership import Shards
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.table.snapshot import Snapshot


class Home(NamedTuple):
    """All that one server's home has in memory."""

    subject: HomeSubject
    panel: Panel
    calls: Calls


class Homes:
    """The entry to this package. It holds a `Home` for each server of this process that has, or has had, one."""

    def __init__(
        self, delivery: Delivery, host: Host, directory: Directory, shards: Shards, display: HomeDisplay
    ) -> None:
        self._delivery, self._host, self._directory = delivery, host, directory
        self._shards, self._display = shards, display
        self._database, self._outbox = delivery.services.database, delivery.outbox
        self._homes: dict[int, Home] = {}
        self._connected = False  # until then the gateway has not told of the channels
        delivery.preferences.on_realm_changed.append(self._settings_changed)
        delivery.on_forget.append(self._forget)

    def is_home(self, place: Place) -> bool:
        home = self._homes.get(place.realm)
        return home is not None and home.subject.place == place

    def keeping_games_from(self, place: Place) -> int | None:
        """The home, if games may not be opened in that place. A home that is gone or locked keeps none."""
        home = self._homes.get(place.realm)
        if not (home and home.subject.settings.value.home_only and home.subject.usable):
            return None
        channel = home.subject.place.channel
        return None if self._outbox.api.is_within(place, channel) else channel

    def repost(self, server: int) -> None:
        if home := self._homes.get(server):
            home.panel.repost()

    async def seat_for(self, server: int, person: Person) -> Table | None:
        """A lobby that lacks one player now, and to which this person could be called."""
        home = self._homes.get(server)
        for table in home.calls.lacking() if home and not self._host.seated_at(server, person.id) else ():
            if await self._host.admission.callable_to(table, [person.id]):
                return table
        return None

    async def ask_for_ping(self, server: int, user: int) -> float:
        """Returns when the request expires."""
        now = self._outbox.time.now()
        await self._database.write(homes.ask_for_ping, server, user, now)
        self._sweep_later()
        self.redraw(server)
        return now + homes.PING_LIFE

    async def withdraw_ping(self, server: int, user: int) -> None:
        await self._database.write(homes.take_requests, server, [user])

    def show_table(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        if (home := self._homes.get(table.realm)) and table.kind.allows_spectators:
            before = home.subject.tables.pop(table.id, None)
            if not table.ending:
                home.subject.tables[table.id] = table
            if before is None or _listing(before) != _listing(table):
                self.redraw(table.realm)

    def show_event(self, event: Event) -> None:
        if event.format in TOURNAMENTS:
            self.redraw(event.realm)

    def redraw(self, server: int) -> None:
        if self._connected and (home := self._homes.get(server)):
            home.panel.show()
            home.calls.show()

    async def restore(self) -> None:
        """Loads the homes. Nothing is sent until `resume`."""
        for server, settings in (await self._database.read(homes.settings)).items():
            if self._shards.own(server):
                held = self._delivery.preferences.realm(server)
                held.value = settings
                await self._load(server)
        await self._sweep()
        self._sweep_later()

    def resume(self) -> None:
        """After the start, and after each outage, in which the database may have lost or gained tables."""
        first, self._connected = not self._connected, True
        for server, home in self._homes.items():
            if first:
                self.redraw(server)
            else:
                self._outbox.tasks.spawn(self._read_tables(home.subject))

    def start_over(self) -> None:
        for home in self._homes.values():
            home.panel.message.start_over()

    def close(self) -> None:
        for home in self._homes.values():
            home.panel.close()
            home.calls.close()

    def _settings_changed(self, server: int) -> None:
        settings = self._delivery.preferences.realm(server)

        async def open_home() -> None:
            await patiently(lambda: self._load(server), (StorageError,), "Cannot load a home: {}.".format)
            if settings.value.home:
                self.redraw(server)

        if server in self._homes:
            self.redraw(server)
        elif settings.value.home:
            self._outbox.tasks.spawn(open_home())

    async def _load(self, server: int) -> None:
        """The caller holds the server's settings in the cache."""
        stored = (await self._database.read(messages.load, server)).get(server, {})
        tables = [one.table for one in await self._directory.in_realm(server)]
        if server in self._homes:
            return
        delivery = self._delivery
        subject = HomeSubject(server, delivery.preferences.realm(server), delivery, self._display)
        subject.tables = _by_id(tables)
        store = MessageStore(
            server,
            homes.PANEL,
            stored or None,
            delivery.services,
            Channels(self._outbox),
            uses_digests=True,
            on_idle=self._keeping_digest(server),
        )
        self._homes[server] = Home(subject, Panel(subject, store), Calls(subject, store, self._host))

    def _keeping_digest(self, server: int) -> Callable[[str, int], None]:
        return lambda category, _: (
            self._homes[server].panel.keep_digest() if category == homes.PANEL else None
        )

    def _forget(self, user: int) -> None:
        for home in self._homes.values():
            home.calls.forget(user)
            if any(user in table.named for table in home.subject.tables.values()):
                self._outbox.tasks.spawn(self._read_tables(home.subject))

    async def _read_tables(self, subject: HomeSubject) -> None:
        subject.tables = _by_id(one.table for one in await self._directory.in_realm(subject.server))
        self.redraw(subject.server)

    def _sweep_later(self) -> None:
        self._outbox.time.call_later(homes.PING_LIFE + 1, lambda: self._outbox.tasks.spawn(self._sweep()))

    async def _sweep(self) -> None:
        with suppress(StorageError):  # an expired request calls nobody, and the next sweep deletes it
            if self._homes and not self._outbox.closed:
                await self._database.write(homes.drop_expired, self._outbox.time.now())


def _by_id(tables: Iterable[Table]) -> dict[int, Table]:
    return {table.id: table for table in tables if table.kind.allows_spectators and not table.ending}


def _listing(table: Table) -> tuple[object, ...]:
    """All that the panel and the calls read of a table. No move changes it."""
    people = [(seat.occupant, seat.held_for) for seat in table.seats]
    return (
        table.in_lobby,
        table.ending,
        table.place,
        table.posted,
        table.title,
        table.setup,
        table.tempo,
        people,
    )
