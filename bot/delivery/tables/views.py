"""Each player's private view of a table."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.access import TOKEN_AGING
from bot.delivery.sync.kind import Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import VIEW
from bot.delivery.tables.direct import open_dm, why_no_dm
from bot.delivery.tables.view_kinds import Dismissed, OldView, View
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.table import notices
from bot.ui.table.notices import NoDm

WAIT_FOR_TABLE = 4  # seconds that a new view waits for the public table to be posted above it


class Views:
    """Keeps one present view for each player, in the chat or in their DMs, below the public table."""

    def __init__(self, audience: Audience, store: MessageStore, table: Callable[[], SyncedMessage]) -> None:
        self._audience, self._store, self._outbox = audience, store, audience.services.outbox
        self._table, self._present = table, audience.views
        self._opening: list[int] = []  # the users for whom a new view is being made
        self._waiting_for_table: list[asyncio.Event] = []
        self.deleted: dict[
            int, int | None
        ] = {}  # each user's last deleted view, on which a tap may be under way
        self.table_was_reposted = False  # by a command, and the views have yet to follow
        for user in store.keys_of(VIEW):
            self._present[user] = store.restore(VIEW, user, self._kind(user))

    def show(self) -> None:
        mover = self._audience.snapshot.mover
        for user in sorted(self._present, key=lambda user: user != mover):
            self._present[user].want()

    async def open(
        self, reply: Reply, user: int, place: Place, *, pressed: int | None = None, to_dm: bool = False
    ) -> None:
        """Answers an interaction in `place` with a new view, there or in the DMs of a player who prefers that.

        `pressed` is the id of the player's present view, if they pressed that to have it moved.
        """
        audience, old = self._audience, self._present.get(user)
        audience.note(user, None)
        in_dm = await self._open_in_dm(user) if to_dm or self._goes_to_dm(user, place) else None
        if old and pressed:
            await old.answer(reply, pressed)
        elif in_dm:
            await reply.send(notices.retired(audience.pen(user), audience.snapshot, in_dm))
        else:
            new = self._new(user, place)
            with new.held(), self._opening_for(user):
                self._present.setdefault(user, new)  # from now on no alert goes out for want of a view
                await self._wait_for_table(place)
                await new.send_as(reply)
                self._replace(user, new)

    def take_up(
        self, user: int, place: Place, pressed: int | None, *, delete_old: bool = False
    ) -> SyncedMessage:
        """Makes a pressed message the present view. The caller answers the press on it."""
        if delete_old and user in self._present:
            old = self._present[user].handle.message_id
            self.forget(user)
            self.deleted[user] = old
        retired = self._store.reinstate(VIEW, user, self._kind(user), pressed) if pressed else None
        self._replace(user, view := retired or self._new(user, place), show=False)
        return view

    def follow_table(self) -> None:
        """Sends the views that waited for the public table, and reposts those that a command posted it below.

        Views do not follow a table that the bot reposts by itself: a new private message after a move would
        read as that move's refusal.
        """
        while self._waiting_for_table and not self._table_on_its_way:
            self._waiting_for_table.pop().set()
        if self.table_was_reposted and self._table().handle.message_id:
            self.table_was_reposted = False
            for user in self._present:
                self._outbox.tasks.spawn(self._repost_below_table(user))

    def dismiss(self, user: int, why: str, **values: str) -> None:
        """Leaves that sentence in place of the user's view, which then follows the table no more."""
        if view := self._present.pop(user, None):
            pen = self._audience.pen(user)
            self._store.retire(view, Dismissed(self._audience, user, why=pen.say(pen.t(why, **values))))

    def forget(self, user: int) -> None:
        self.deleted.pop(user, None)
        if view := self._present.pop(user, None):
            self._store.retire(view)

    def _goes_to_dm(self, user: int, place: Place) -> bool:
        """Where only tokens work, the table lives on the presses made there, so a hand leaves only when asked to."""
        view = self._present.get(user)
        stays = place.private or (place.tokens_only and not (view and view.handle.in_dm))
        return self._audience.player(user).in_dm and not stays

    async def _open_in_dm(self, user: int) -> int | None:
        """Posts a view in the user's DM and returns its channel, or leaves the user a note of why not."""
        try:
            view = self._new(user, await open_dm(self._audience.services, user))
            await view.post_now(secrets.token_hex(12))
        except (Failed, StorageError) as failure:
            why = why_no_dm(failure)
            self._audience.note(user, lambda pen: notices.no_dm(pen, why))
            if why in (NoDm.CLOSED, NoDm.NO_SHARED_SERVER, NoDm.REFUSED):  # the others are temporary
                with suppress(StorageError):
                    await self._audience.services.preferences.prefer(user, in_dm=False)
            return None
        self._replace(user, view)
        return view.handle.channel

    @contextmanager
    def _opening_for(self, user: int) -> Iterator[None]:
        self._opening.append(user)
        try:
            yield
        finally:
            self._opening.remove(user)

    @property
    def _table_on_its_way(self) -> bool:
        return self._table().busy and not self._table().handle.exists

    async def _wait_for_table(self, place: Place) -> None:
        if self._table_on_its_way and place.channel == self._audience.snapshot.table.place.channel:
            self._waiting_for_table.append(passed := asyncio.Event())
            timer = self._outbox.time.call_later(WAIT_FOR_TABLE, passed.set)
            await passed.wait()
            timer.cancel()

    def _is_buried(self, user: int) -> bool:
        """Whether the user's view stands above the table, and has a token with which to make another."""
        table = self._audience.snapshot.table
        if user in self._opening or user not in self._present or table.ending:
            return False
        view, public = self._present[user].handle, self._table().handle
        above = view.place == public.place == table.place and 0 < (view.message_id or 0) < (
            public.message_id or 0
        )
        return above and self._audience.access.can_follow_up(view, TOKEN_AGING)

    async def _repost_below_table(self, user: int) -> None:
        if not self._is_buried(user):
            return
        old, place = self._present[user].handle, self._audience.snapshot.table.place
        assert old.token is not None
        reply = Reply(self._outbox, place, 0, old.token, old.token_at, pressed=True, given=Answer.MESSAGE)
        new = self._new(user, place)
        with suppress(Failed), new.held(), self._opening_for(user):  # the old one serves if this fails
            await new.send_as(reply)
            self._replace(user, new)

    def _replace(self, user: int, new: SyncedMessage, *, show: bool = True) -> None:
        old, self._present[user] = self._present.get(user), new
        if old and old is not new:
            table = self._audience.snapshot.table
            # A DM keeps its messages for good, and would gain one at each daily turn.
            clutters = old.handle.in_dm and new.handle.in_dm and not (table.tempo.watched and table.posted)
            self._store.retire(old, Unwanted() if clutters else OldView(self._audience, user))
        if show:
            new.want()

    def _new(self, user: int, place: Place) -> SyncedMessage:
        return self._store.make(VIEW, user, self._kind(user), Handle.private_in(place))

    def _kind(self, user: int) -> View:
        return View(self._audience, user, self._discard)

    def _discard(self, user: int, worn: Handle) -> None:
        self._store.retire(self._store.make(VIEW, user, Unwanted(), worn))
