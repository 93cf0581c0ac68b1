"""All the messages of one table."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial

from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import ChannelPermissions, Channels
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.public import PublicMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.store import MessageStore, Stored
from bot.delivery.tables.alerts import Alerts
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import ALERT, NOTICES, RESULT, TABLE, VIEW
from bot.delivery.tables.direct import send_dm
from bot.delivery.tables.invitations import Invitations
from bot.delivery.tables.last_match import LastMatch, remember_players
from bot.delivery.tables.notices import MentioningResult, MentioningTable, Notices
from bot.delivery.tables.panel import panels_of
from bot.delivery.tables.picture_choice import PICTURE_CHOICE, PictureChoice
from bot.delivery.tables.views import Views
from bot.events.model import Event
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids


class TableMessages:
    """Joins a table's public message, result, views, alerts, notices, invitations and panels, and redraws them together."""

    def __init__(
        self,
        snapshot: Snapshot,
        stored: Stored | None,
        services: DeliveryServices,
        on_settled: Callable[[int], None],
        events: Mapping[int, Event],
    ) -> None:
        """`stored` is None for a new table. `on_settled` is called once an ended table has nothing left to send."""
        self._on_settled = on_settled
        self._ending_shown = False  # after a restart, a press can come before the first `show`
        self.audience = audience = Audience(snapshot, Channels(services.outbox, self._show_views), services)
        self._store = store = MessageStore(
            snapshot.table.id,
            TABLE,
            stored,
            services,
            audience.channels,
            uses_digests=snapshot.table.tempo.sleeps,
            on_save=self._on_save,
            on_idle=self._idle,
        )
        choice = PictureChoice(store.memo(PICTURE_CHOICE), partial(store.keep_memo, PICTURE_CHOICE, 0))
        last_match = LastMatch(audience)
        self._notices = notices = Notices(audience, store, last_match, self._try_again)
        self._public = PublicMessage(
            store, partial(MentioningTable, audience, store, choice, notices.mentions)
        )
        self.result = store.restore(RESULT, 0, MentioningResult(audience, mentions=notices.mentions))
        self._views = Views(audience, store, lambda: self.table)
        self._alerts = Alerts(audience, store, self._show_unreached, self._try_again)
        self.panels, self.invitations = panels_of(audience, store), Invitations(audience, store)
        self._as_restored = self._progress
        audience.events = events
        audience.unreached = self._alerts.unreached
        self.deleted_views = self._views.deleted
        self.views, self.open_view, self.adopt_view = audience.views, self._views.open, self._views.take_up
        self.try_dm = partial(send_dm, services)
        self.retire_copy = self._public.retire_copy
        for user in (*snapshot.table.named, *self.views):
            audience.player(user)
        if snapshot.table.in_lobby and snapshot.table.series.lineup:
            waiting = ExitStack()
            waiting.enter_context(self.table.held())  # until the lobby knows whom to mention
            waiting.callback(self._show_notices)
            last_match.read(then=waiting.close)

    @property
    def snapshot(self) -> Snapshot:
        return self.audience.snapshot

    @property
    def table(self) -> SyncedMessage:
        return self._public.current

    @property
    def busy(self) -> bool:
        return (
            self._alerts.busy
            or self._notices.busy
            or any(message.busy for message in (*self._present(), *self._store.retired))
        )

    @property
    def url(self) -> str:
        return ids.jump_url(self.snapshot.table, self.table.handle.message_id)

    def show(self, snapshot: Snapshot | None = None) -> None:
        if snapshot:
            self.audience.follow(snapshot)
        self._store.delete_retired()
        self._show_notices()  # first, as the lobby or the result may carry its mentions
        if self._is_left_behind:
            self._public.replace()
        self._views.show()
        self.table.want()
        self._alerts.show()
        self.panels.show(changed=self._progress != self._as_restored or bool(self.snapshot.table.ending))
        self.invitations.show()
        if self.snapshot.table.winner is not None:
            self.result.want()
        self._ending_shown = self.snapshot.table.ending is not None

    def observe(self, place: Place, permissions: ChannelPermissions) -> None:
        """Notes the bot's permissions in a channel, from an interaction there."""
        if self.audience.channels[place.channel].observe(permissions):
            self._try_again()

    def add_token(self, answered: Handle) -> None:
        """Keeps an answered interaction's token, to post with where the bot itself cannot."""
        self.audience.channels.add_token(answered)
        if answered.place and self._depends_on_tokens(answered.place):
            self._try_again()

    def needing_token(self, place: Place, message: int | None) -> SyncedMessage | None:
        """The public table, alert, notice or invitation with that id, if only the token of a press on it can edit it."""
        public = (self.table, *self._calls()) if message and place.tokens_only else ()
        return next((one for one in public if one.handle.message_id == message), None)

    @contextmanager
    def answering(self, place: Place, message: int | None) -> Iterator[None]:
        """While an interaction is answered, holds back the writes that need its token."""
        with ExitStack() as waiting:
            unwatched = not self.snapshot.table.tempo.watched
            if unwatched or self._depends_on_tokens(place):
                waiting.enter_context(self.result.held())
            if unwatched or self.snapshot.table.series.lineup:
                waiting.callback(remember_players, self.audience, self._store)
                waiting.enter_context(self._notices.answering())
            if self._depends_on_tokens(place):
                waiting.callback(self._alerts.show)
                waiting.enter_context(self.audience.channels[place.channel].expecting_token())
            if place.tokens_only and place == self.table.handle.place and self.table.handle.exists:
                waiting.enter_context(self.table.held())
            if pressed := self.needing_token(place, message):
                waiting.enter_context(pressed.held())
            yield

    def start_over(self) -> None:
        for message in (*self._present(), *self._store.retired):
            message.start_over()

    def uses(self, message: int | None) -> bool:
        """Whether that is one of the table's present messages, other than a panel."""
        return message is not None and any(one.handle.message_id == message for one in self._lasting())

    async def post_table(self, reply: Reply) -> None:
        """Makes the answer to a command the public table, and deletes any older one. Not every table has one."""
        if self.snapshot.table.posted:
            self._views.table_was_reposted = True
            await self._public.post(reply)

    def dismiss(self, user: int, why: str, **values: str) -> None:
        self._views.dismiss(user, why, **values)

    def forget(self, user: int) -> None:
        parts = self.panels, self.invitations, self._alerts, self._notices, self._views
        for part in (*parts, self._store, self.audience):
            part.forget(user)

    @property
    def _progress(self) -> tuple[int, int]:
        return self.snapshot.step, self.audience.major_changes

    @property
    def _is_left_behind(self) -> bool:
        """Whether the table has gone to a thread, or its tournament to another channel, without its message."""
        table, handle = self.snapshot.table, self.table.handle
        in_parent = handle.place is not None and handle.place.channel == table.place.parent
        return in_parent or (handle.exists and not table.posted)

    def _depends_on_tokens(self, place: Place) -> bool:
        return place.tokens_only or self.audience.channels[place.channel].blocked

    def _try_again(self) -> None:
        with self.table.held():  # so that an ended table does not settle before it is shown
            self.result.hurry()
            self.show()

    def _show_notices(self) -> None:
        remember_players(self.audience, self._store)
        self._notices.show()

    def _show_views(self) -> None:
        self._views.show()

    def _show_unreached(self) -> None:
        self._views.show()
        self.table.want()

    def _on_save(self, category: str) -> None:
        if category == TABLE:
            self._views.follow_table()

    def _idle(self, category: str, user: int) -> None:
        present = {TABLE: {0: self.table}, VIEW: self.views, ALERT: self._alerts.present}
        message = (
            self._notices.present.get((NOTICES[category], user))
            if category in NOTICES
            else present.get(category, {}).get(user) or self.invitations.present.get((category, user))
        )
        table = self.snapshot.table
        if message and not message.busy and table.tempo.sleeps and not table.ending:
            self._store.keep_digest(category, user, message)
        if category == TABLE:
            self._views.follow_table()
        elif category == ALERT:
            self._alerts.settled(user)
        elif category in NOTICES:
            self._notices.follow_up()
        elif category == VIEW and message and (not message.reachable or self._alerts.overdue(user)):
            self._alerts.show()
        if self._ending_shown and not (self._store.closed or self.busy):
            self._store.close(self._present())
            self._on_settled(self.snapshot.table.id)

    def _present(self) -> Iterator[SyncedMessage]:
        yield from (*self._lasting(), *self.panels.present.values())

    def _lasting(self) -> tuple[SyncedMessage, ...]:
        return self.table, self.result, *self.views.values(), *self._calls()

    def _calls(self) -> tuple[SyncedMessage, ...]:
        """The messages that call people: alerts, notices and invitations."""
        parts = self._alerts, self._notices, self.invitations
        return tuple(message for part in parts for message in part.present.values())
