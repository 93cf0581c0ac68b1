"""What tables and events share: one object in memory for each number, and one lock for each object."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from bot.hosting.services import Services
from bot.storage.matches.states import Unreadable
from bot.table.place import Place
from bot.table.refusal import Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 2  # after the database has failed


class Live(ABC):
    """A table or an event in memory. Every change takes its lock, and is committed before it is shown."""

    def __init__(self) -> None:
        self.vanished = False  # the database came back without it
        self.in_doubt = False  # the database may hold another state, so the next change reloads first
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._may_be_stale:
                await self._reload()
            yield

    async def read_back(self) -> None:
        """Reloads now if need be, rather than at the next change."""
        async with self.locked():
            pass

    @contextmanager
    def _committing(self) -> Iterator[None]:
        """Wraps a write. One that seems to fail may still have been committed."""
        try:
            yield
        except BaseException:
            self.in_doubt = True
            raise

    @property
    @abstractmethod
    def _may_be_stale(self) -> bool: ...

    @abstractmethod
    async def _reload(self) -> None:
        """Takes the database's state and ends the doubt, or raises a `Refusal`."""


L = TypeVar("L", bound=Live)
News = TypeVar("News")


class Registry(Generic[L, News]):
    """The tables or the events that this process has in memory, and the listeners to their commits."""

    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self.live: dict[int, L] = {}
        self._ended: WeakValueDictionary[int, L] = WeakValueDictionary()  # while anything else holds them
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._listeners: list[Callable[[News], None]] = []

    def subscribe(self, listener: Callable[[News], None]) -> None:
        """The listener is called after each commit, and when a clock passes or restarts. It must not block.

        It misses what was committed just before a crash. One that needs every result must `find` it at start-up.
        """
        self._listeners.append(listener)

    def doubt(self) -> None:
        """The database was out of reach, and anything may have changed in it."""
        for live in self.live.values():
            live.in_doubt = True

    async def read_back(self) -> None:
        for live in list(self.live.values()):
            with suppress(Refusal, Unreadable):
                await live.read_back()

    def _owned(self, place: Place) -> bool:
        return self._services.shards.own(place.server)

    def _known(self, number: int) -> L | None:
        return self.live.get(number) or self._ended.get(number)

    def _lock_of(self, number: int) -> asyncio.Lock:
        """Held while that number is created, loaded or put to sleep."""
        return self._loading.setdefault(number, asyncio.Lock())

    def _tell_listeners(self, number: int, news: News) -> None:
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:  # the change is committed, and the other listeners must hear of it
                log.exception("A listener failed at table or event %s", number)
