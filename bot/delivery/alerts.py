"""The message that calls a player to the table: when it is due, and which way it goes."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.delivery.audience import Audience
from bot.delivery.direct import Direct
from bot.delivery.failure import Failed
from bot.delivery.outbox import Outbox
from bot.delivery.shelf import ALERT, Shelf
from bot.delivery.sync.access import Access
from bot.delivery.table_kinds import OfTable
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.messages import Handle
from bot.table import pause
from bot.table.clocks import Due
from bot.table.place import Place
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import is_guest, sees_public_table
from bot.ui.kit.components import Screen
from bot.ui.play import notices, paused

AT_THE_TABLE = 120  # seconds after a press, for which someone who plays alone needs no call
DM_RETRIES = (15, 120, 900, 3600)  # seconds between tries. They are few, as each 403 counts towards a ban


def called(snapshot: Snapshot) -> list[int]:
    """Those whom the table is waiting for."""
    table = snapshot.table
    if table.board:
        return []
    if not (table.in_play and table.on_pause):
        return [snapshot.mover] if snapshot.mover else []
    seats = [table.seats[number] for number in pause.awaited(table)] if pause.anyone_back(table) else []
    return [seat.person.id for seat in seats if seat.person]


@dataclass
class Alert(OfTable):
    """Its topic is what it was posted for, and stays when the message has gone.

    At a live table that is the step. At a slow one it is an even number for the turn or the pause, and
    the next for the turn's reminder.
    """

    user: int

    def render(self, handle: Handle) -> Screen:
        pen, snapshot = self.audience.pen(self.user), self.audience.snapshot
        if snapshot.table.on_pause:
            return paused.alert(pen, snapshot, self.user)
        again = snapshot.table.slow and bool((handle.topic or 0) % 2)
        return notices.alert(pen, snapshot, self.user, again=again, in_dm=handle.in_dm)

    def wanted(self, handle: Handle) -> bool:
        snapshot = self.audience.snapshot
        if self.user not in called(snapshot):
            return False
        if snapshot.table.slow:
            told = handle.topic in (self._topic, self._topic | 1)
            return told if handle.exists else not told and self._is_due
        return handle.topic == snapshot.step if handle.exists else self._is_due

    def home(self, handle: Handle) -> Handle | None:
        way = next(filter(self._is_open, self._ways()), None)
        return way and replace(way, posts=handle.posts, topic=self._topic)

    def spare(self, aim: Handle, access: Access) -> Handle | None:
        """Only their own token makes an ephemeral message that they see."""
        if aim.exists:
            # A change of wording is no reason to call twice.
            return None if self.wanted(aim) else access.spare()
        if access.expects_token:  # the newest leaves the longest in which to delete it
            return None
        view = self.audience.views.get(self.user)
        own = view.handle if view and view.handle.place == aim.place and access.serves(view.handle) else None
        return own if aim.ephemeral else access.spare()

    @property
    def takes_dms(self) -> bool:
        player = self.audience.player(self.user)
        return bool(player.in_dm or player.dm_alerts)

    def _ways(self) -> Iterator[Handle]:
        """Where it may go, the best first."""
        audience, table = self.audience, self.audience.snapshot.table
        player, view, place = (
            audience.player(self.user),
            audience.views.get(self.user),
            audience.place_of(self.user),
        )
        here = Handle(place, ephemeral=not self._may_be_seen_in(place)) if place else None
        dm = Handle(Place.bot_dm(player.dm_channel_id)) if self.takes_dms and player.dm_channel_id else None
        if dm and audience.channels[dm.channel or 0].rests_until:
            dm = None
        plays_there = view and view.handle.in_dm and player.in_dm
        # An ephemeral mention may not notify, and one by token cannot be deleted hours later.
        dm_first = plays_there or (here and here.ephemeral) or (place and place.tokens_only and table.slow)
        # A match that has no thread calls in its event's channel, but only someone who is about to miss a move.
        late = (Due.REMINDER if table.slow else Due.ALERT) in audience.snapshot.passed
        last = Handle(table.place) if table.event and not table.posted and late else None
        return filter(None, (dm, here, last) if dm_first else (here, dm, last))

    def _may_be_seen_in(self, place: Place) -> bool:
        if place.private:
            return True
        table = self.audience.snapshot.table
        if is_guest(table, self.user):  # another stranger may be reading there, and must learn only a name
            return table.open_since is None and self.audience.channels[place.channel].may_post
        return sees_public_table(table, self.user)

    def _is_open(self, way: Handle) -> bool:
        assert way.place is not None
        access = self.audience.channels[way.place.channel]
        return bool(
            (way.channel and not access.rests_until) or access.expects_token or self.spare(way, access)
        )

    @property
    def _topic(self) -> int:
        snapshot, table = self.audience.snapshot, self.audience.snapshot.table
        if not table.slow:
            return snapshot.step
        occasion = table.paused_at if table.on_pause else (snapshot.step, snapshot.due.get(Due.ALERT))
        return zlib.crc32(repr(occasion).encode()) >> 2 << 1 | (Due.REMINDER in snapshot.passed)

    @property
    def _is_due(self) -> bool:
        """It never depends on their cards or their queue, as the others may see it."""
        snapshot, view = self.audience.snapshot, self.audience.views.get(self.user)
        table, passed = snapshot.table, snapshot.passed
        if table.on_pause or Due.REMINDER in passed:
            return True
        if table.slow:
            just_pressed = view and view.handle.token_at > snapshot.due.get(Due.ALERT, 0) - AT_THE_TABLE
            return Due.ALERT in passed and not (table.solo and just_pressed)
        if not (view and view.reachable):
            return True
        return Due.ALERT in passed and not (table.solo and table.place.private)


class Alerts:
    def __init__(
        self, audience: Audience, shelf: Shelf, outbox: Outbox, direct: Direct, on_news: Callable[[], None]
    ) -> None:
        """`on_news` is called when the mover gets out of reach, or back into it."""
        self._audience, self._shelf, self._outbox, self._direct = audience, shelf, outbox, direct
        self.present = {
            user: shelf.restore(ALERT, user, Alert(audience, user)) for user in shelf.owners(ALERT)
        }
        self._on_news = on_news
        self._announced: int | None = None
        self._opening_dm: dict[int, bool] = {}  # false once a try is over
        self._retries: dict[int, Timer] = {}
        self._pauses: dict[int, Iterator[int]] = {}  # what is left of `DM_RETRIES` in this turn

    @property
    def retrying(self) -> bool:
        """The table must not sleep meanwhile."""
        return bool(self._retries)

    def show(self) -> None:
        waited_for = called(self._audience.snapshot)
        for user in self._pauses.keys() - waited_for:
            self._stop_retrying(user)
        for user in waited_for:
            if user not in self.present:
                self.present[user] = self._shelf.make(ALERT, user, Alert(self._audience, user))
            self._prepare_dm(user)
        for user, alert in list(self.present.items()):
            if alert.handle.exists or alert.busy or (alert.wanted and not self._opening_dm.get(user)):
                alert.want()
        self._announce()

    def unreached(self) -> int | None:
        """The mover, if an alert is due and there is no way for it."""
        audience, user = self._audience, self._audience.snapshot.mover
        if user is None or audience.snapshot.table.on_pause or self._opening_dm.get(user):
            return None
        kind, handle = Alert(audience, user), self.present[user].handle if user in self.present else Handle()
        return None if handle.exists or not kind.wanted(handle) or kind.home(handle) else user

    def overdue(self, user: int) -> bool:
        """Whether they are said to be out of reach."""
        return self._announced == user

    def settled(self, user: int) -> None:
        """Their alert has nothing more to send."""
        if user not in self._retries and self._dm_let_down(user):
            pause = next(self._pauses.setdefault(user, iter(DM_RETRIES)), None)
            if pause is not None:
                self._retries[user] = self._outbox.time.call_later(pause, lambda: self._retry(user))
        self._announce()

    def forget(self, user: int) -> None:
        self._stop_retrying(user)
        if alert := self.present.pop(user, None):
            self._shelf.retire(alert)

    def _dm_let_down(self, user: int) -> bool:
        """Whether their alert is held up by a DM that could not be opened, or whose refusal may pass."""
        audience, alert = self._audience, self.present.get(user)
        if not alert or user not in called(audience.snapshot) or alert.handle.exists == alert.wanted:
            return False
        dm = audience.player(user).dm_channel_id
        return Alert(audience, user).takes_dms and (dm is None or audience.channels[dm].lacks_access)

    def _retry(self, user: int) -> None:
        del self._retries[user]
        self._opening_dm.pop(user, None)
        if dm := self._audience.player(user).dm_channel_id:
            self._audience.channels[dm].end_rest()
        self.show()

    def _stop_retrying(self, user: int) -> None:
        self._pauses.pop(user, None)
        self._opening_dm.pop(user, None)
        if timer := self._retries.pop(user, None):
            timer.cancel()

    def _announce(self) -> None:
        if (user := self.unreached()) != self._announced:
            self._announced = user
            self._on_news()

    def _prepare_dm(self, user: int) -> None:
        async def open_dm() -> None:
            with self.present[user].held():
                with suppress(Failed, StorageError):
                    await self._direct.open(user)
                self._opening_dm[user] = False
                self.show()

        unopened = Alert(self._audience, user).takes_dms and not self._audience.player(user).dm_channel_id
        if unopened and user not in self._opening_dm:
            self._opening_dm[user] = True
            self._outbox.tasks.spawn(open_dm())
