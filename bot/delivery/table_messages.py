"""All the messages of one table."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from bot.delivery.api import Code, Failed
from bot.delivery.kinds import AlertPost, HandPost, ResultPost, TablePost
from bot.delivery.preference_cache import Held
from bot.delivery.synced import SyncedMessage
from bot.storage.messages import Handle
from bot.storage.preferences import Preferences
from bot.table.state import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.pen import Pen
from bot.ui.pages import dialogs

if TYPE_CHECKING:
    from bot.delivery.delivery import Delivery

BLOCKED_FOR = 10 * 60  # each further try at a channel that refuses the bot would count towards a ban


class TableMessages:
    def __init__(
        self,
        delivery: "Delivery",
        snapshot: Snapshot,
        handles: Mapping[tuple[str, int], Handle] | None = None,
    ) -> None:
        self.delivery, self.snapshot, self.id = delivery, snapshot, snapshot.table.id
        self.restored, self.settled, self.may_attach = handles is not None, False, True
        self._server = delivery.preferences.server(snapshot.table.guild)
        self._players: dict[int, Held[Preferences]] = {}
        self._missing: tuple[str, ...] = ()
        self._blocked: tuple[int, float] | None = None
        handles = handles or {}
        self.table = TablePost(self, handle=handles.get((TablePost.kind, 0)))
        self.hands = {
            user: HandPost(self, user, one) for (kind, user), one in handles.items() if kind == HandPost.kind
        }
        self._alerts = {
            user: AlertPost(self, user, one)
            for (kind, user), one in handles.items()
            if kind == AlertPost.kind
        }
        self._result = ResultPost(self, handle=handles.get((ResultPost.kind, 0)))
        self._leaving: list[SyncedMessage] = []
        for user in (*snapshot.table.named, *self.hands):
            self.player(user)

    @property
    def mover(self) -> int | None:
        """The person whom the table is waiting for."""
        seat = None if self.snapshot.turn is None else self.snapshot.table.seats[self.snapshot.turn]
        return seat.person.id if seat and seat.person and seat.present else None

    @property
    def people(self) -> list[int]:
        return list(self._players)

    @property
    def url(self) -> str:
        return ids.jump_url(self.snapshot.table, self.table.handle.message_id)

    @property
    def public_pen(self) -> Pen:
        return self.delivery.pen(
            self._server.value.language or self.player(self.snapshot.table.opener.id).language
        )

    def pen(self, user: int) -> Pen:
        return self.delivery.pen(self.player(user).language or self._server.value.language)

    def player(self, user: int) -> Preferences:
        if user not in self._players:
            self._players[user] = self.delivery.preferences.player(user)
        return self._players[user].value

    def show(self, snapshot: Snapshot | None = None) -> None:
        self.snapshot = snapshot or self.snapshot
        for view in sorted(self.hands.values(), key=HandPost.urgent, reverse=True):
            view.want()
        self.alert()
        self.table.want()
        if self.snapshot.table.winner is not None:
            self._result.want()

    def start_over(self) -> None:
        for post in list(self._posts()):
            post.start_over()

    def alert(self) -> None:
        if (mover := self.mover) and mover not in self._alerts:
            self._alerts[mover] = AlertPost(self, mover)
        for alert in self._alerts.values():
            if alert.exists or alert.busy or alert.wanted():
                alert.want()

    def owner_of(self, message: int | None) -> SyncedMessage | None:
        return next((post for post in self._posts() if message and post.handle.message_id == message), None)

    def replace_view(self, new: HandPost) -> None:
        old, self.hands[new.user] = self.hands.get(new.user), new
        if old and old is not new:
            self.retire(old)

    def retire(self, post: SyncedMessage) -> None:
        post.retired = True
        self._leaving = [*(other for other in self._leaving if other.busy), post]
        post.want()

    def observe(self, missing: tuple[str, ...], *, may_attach: bool) -> None:
        """Takes the bot's permissions in the table's channel from an interaction there."""
        self.may_attach = may_attach
        if missing != self._missing or (self._blocked and not missing):
            self._missing, self._blocked = missing, None
            self.show()

    def block(self, channel: int, failure: Failed) -> None:
        self._blocked = channel, self.delivery.time.now() + BLOCKED_FOR
        guess = {
            Code.MISSING_ACCESS.value: ("view_channel",),
            Code.MISSING_PERMISSIONS.value: ("send_messages",),
        }
        self._missing = self._missing or guess.get(failure.code, ())
        for view in self.hands.values():
            view.want()

    def blocked_until(self, channel: int) -> float | None:
        if self._blocked and self.delivery.time.now() >= self._blocked[1]:
            self._blocked, self._missing = None, ()
        return self._blocked[1] if self._blocked and self._blocked[0] == channel else None

    def trouble(self, pen: Pen) -> str | None:
        if self._missing:
            return "⚠️ " + pen.t(
                dialogs.NEED_PERMISSIONS, permissions=dialogs.permission_names(pen, self._missing)
            )
        if self._blocked:
            return "⚠️ " + pen.t("The table's channel is gone or locked. Type `/hokm table` in another one.")
        return None

    def settle(self) -> None:
        """Lets go of an ended table once its last words are out."""
        if self.snapshot.table.ending and not self.settled and not any(post.busy for post in self._posts()):
            self.settled = True
            self.delivery.close_stage(self)

    def _posts(self) -> Iterator[SyncedMessage]:
        yield from (self.table, self._result, *self.hands.values(), *self._alerts.values(), *self._leaving)
