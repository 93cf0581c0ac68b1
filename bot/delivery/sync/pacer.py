"""When a message is written in the background."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.write_queue import Priority, Turn, grant
from bot.runtime.backoff import Backoff
from bot.runtime.time import Timer

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 0.5, 60


class Pacer(ABC):
    """Calls `_write` for as long as it is `dirty`: never twice at once, too soon, or while it is held."""

    def __init__(self, outbox: Outbox, name: str, on_idle: Callable[[], None]) -> None:
        self._outbox, self._name, self._on_idle = outbox, name, on_idle
        self.dirty = False  # the content may have changed since it was last rendered
        self.holds = 0
        self.not_before = 0.0
        self._backoff: Backoff | None = None  # while writes fail
        self._turn: Turn | None = None  # until its write is over
        self._timer: Timer | None = None

    @abstractmethod
    async def _write(self) -> None: ...

    @abstractmethod
    def _priority(self) -> Priority: ...

    @property
    def busy(self) -> bool:
        return self._turn is not None or self.holds > 0 or self._timer is not None

    def want(self) -> None:
        self.dirty = True
        self._kick()

    def jump_queue(self) -> None:
        if self._turn:
            grant(self._turn)

    def hurry(self) -> None:
        """Ends any gap or backoff."""
        self._backoff = None
        if self._timer:
            self._timer.cancel()
        self._wake()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds back background writes while someone else is about to write the message."""
        self.holds += 1
        try:
            yield
        finally:
            self.holds -= 1
            self._kick()

    def _kick(self) -> None:
        if self._turn and not self._turn.done():
            self._outbox.write_queue.hurry(self._turn, self._priority())
        if self.busy or self._outbox.closed:
            return
        if not self.dirty:
            self._on_idle()
        elif (wait := self.not_before - self._outbox.time.now()) > 0:
            self._timer = self._outbox.time.call_later(wait, self._wake)
        else:
            self._turn = self._outbox.write_queue.queue(self._priority())
            self._outbox.tasks.spawn(self._run(self._turn))

    def _wake(self) -> None:
        self._timer, self.not_before = None, 0
        self._kick()

    async def _run(self, turn: Turn) -> None:
        try:
            await turn
            if self.dirty and not self.holds:
                await self._write()
                self._backoff = None
        except Failed as failure:
            self._backoff = self._backoff or Backoff(FIRST_RETRY, LAST_RETRY)
            self.dirty, self.not_before = True, self._outbox.time.now() + self._backoff.delay()
            log.debug("The message %s will be sent again (%s)", self._name, failure)
        except Exception:
            self.dirty = False
            log.exception("The message %s could not be drawn", self._name)
        finally:
            self._turn = None
            self._kick()
