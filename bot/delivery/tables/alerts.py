"""The message that calls a player to their turn, and the routes that it may take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables import routes
from bot.delivery.tables.alert_timing import LiveTiming, SlowTiming, timing_for
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import ALERT
from bot.delivery.tables.table_kinds import TableMessageKind
from bot.storage.matches.messages import Handle
from bot.table.play import automatic
from bot.table.slow import pause
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import Screen
from bot.ui.table import notices
from bot.ui.table.slow import paused


def awaited_players(snapshot: Snapshot) -> list[int]:
    """The users whom the table is waiting for."""
    table = snapshot.table
    if not table.kind.sends_alerts:
        return []
    if not (table.in_play and table.on_pause):
        return [snapshot.mover] if snapshot.mover else []
    seats = [table.seats[number] for number in pause.awaited(table)] if pause.anyone_back(table) else []
    return [seat.person.id for seat in seats if seat.person]


@dataclass
class Alert(TableMessageKind):
    """Mentions one player whom the table is waiting for, and is deleted when the wait is over."""

    user: int

    def render(self, handle: Handle) -> Screen:
        pen, snapshot = self.audience.pen(self.user), self.audience.snapshot
        if snapshot.table.on_pause:
            return paused.alert(pen, snapshot, self.user)
        again = self._timing.is_reminder(handle)
        screen = notices.alert(pen, snapshot, self.user, again=again, in_dm=handle.in_dm)
        return screen._replace(ping=()) if self._plays_itself else screen

    def wanted(self, handle: Handle) -> bool:
        due = self.user in awaited_players(self.audience.snapshot) and self._timing.wants(handle)
        return due and (handle.exists or not self._is_needless)

    def destination(self, handle: Handle) -> Handle | None:
        way = next((way for way in self._ways() if routes.is_open(self.audience, way, self._view)), None)
        return way and replace(way, posts=handle.posts, topic=self._timing.topic)

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        if target.exists:
            # A change of wording is no reason to alert twice.
            return None if self.wanted(target) else access.follow_up_token()
        return routes.token_for(target, access, self._view)

    @property
    def _view(self) -> Handle | None:
        view = self.audience.views.get(self.user)
        return view.handle if view else None

    @property
    def _plays_itself(self) -> bool:
        """Whether the move is automatic. A public alert then pings nobody, but its absence would reveal cards."""
        snapshot, auto_play = self.audience.snapshot, self.audience.player(self.user).auto_play
        if (seat := snapshot.turn) is None or snapshot.mover != self.user:
            return False
        view, queued = snapshot.view(seat), snapshot.queued_by(seat)
        return bool(automatic.move(snapshot.table, view, queued, auto_play=auto_play))

    @property
    def _is_needless(self) -> bool:
        """Whether only the player would see the alert, and they have nothing to do."""
        way = self.destination(Handle()) if self._plays_itself else None
        return bool(way and (way.in_dm or way.ephemeral))

    def _ways(self) -> Iterator[Handle]:
        """Where the alert may go, the best first."""
        audience, table = self.audience, self.audience.snapshot.table
        view, place = self._view, audience.place_of(self.user)
        here, dm = routes.where_they_play(audience, self.user), routes.by_dm(audience, self.user)
        plays_there = view and view.in_dm and audience.player(self.user).in_dm
        # An ephemeral mention may not notify, and one by token cannot be deleted hours later.
        dm_first = (
            plays_there
            or (here and here.ephemeral)
            or (place and place.tokens_only and not table.tempo.watched)
        )
        # A match with no thread uses its event's channel, but only for someone who is about to miss a move.
        threadless = table.kind.has_thread and not table.posted
        last = Handle(table.place) if threadless and self._timing.last_chance else None
        return filter(None, (dm, here, last) if dm_first else (here, dm, last))

    @property
    def _timing(self) -> LiveTiming | SlowTiming:
        """A pause changes a table's tempo, so the choice is not kept."""
        return timing_for(self.audience.snapshot, self.audience.views.get(self.user))


class Alerts:
    """Keeps one alert for each awaited player, and tells the table when none can reach the mover."""

    def __init__(
        self,
        audience: Audience,
        store: MessageStore,
        on_unreached: Callable[[], None],
        on_dm: Callable[[], None],
    ) -> None:
        """`on_unreached` is called when the mover gets out of reach or back into it, `on_dm` after a try at a DM."""
        self._audience, self._store = audience, store
        self.present = {
            user: store.restore(ALERT, user, Alert(audience, user)) for user in store.keys_of(ALERT)
        }
        self._on_unreached = on_unreached
        self._announced: int | None = None
        self._dms = routes.DmRetries(audience, on_dm)

    @property
    def busy(self) -> bool:
        return self._dms.busy

    def show(self) -> None:
        waited_for = awaited_players(self._audience.snapshot)
        self._dms.keep_only({*waited_for})
        for user in waited_for:
            if user not in self.present and (kind := Alert(self._audience, user)).wanted(Handle()):
                self.present[user] = self._store.make(ALERT, user, kind)
            self._dms.open(user)
        for user, alert in list(self.present.items()):
            if alert.handle.exists or alert.busy or (alert.wanted and not self._dms.is_opening(user)):
                alert.want()
        self._announce()

    def unreached(self) -> int | None:
        """The mover, if an alert is due and has no route."""
        audience, user = self._audience, self._audience.snapshot.mover
        if user is None or audience.snapshot.table.on_pause or self._dms.is_opening(user):
            return None
        kind, handle = Alert(audience, user), self.present[user].handle if user in self.present else Handle()
        return None if handle.exists or not kind.wanted(handle) or kind.destination(handle) else user

    def overdue(self, user: int) -> bool:
        """Whether the table now says that this player cannot be reached."""
        return self._announced == user

    def settled(self, user: int) -> None:
        """Called when the player's alert has nothing more to send."""
        alert = self.present.get(user)
        if alert and user in awaited_players(self._audience.snapshot) and alert.handle.exists != alert.wanted:
            self._dms.retry_later(user)
        self._announce()

    def forget(self, user: int) -> None:
        self._dms.stop(user)
        if alert := self.present.pop(user, None):
            self._store.retire(alert)

    def _announce(self) -> None:
        if (user := self.unreached()) != self._announced:
            self._announced = user
            self._on_unreached()
