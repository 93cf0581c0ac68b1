"""The last views of matches that have just ended, so that a void or a press can still correct them."""

from functools import partial

from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import TOKEN_LIFE, Channels
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import VIEW
from bot.delivery.tables.view_kinds import View
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.table.snapshot import Snapshot


class LastViews:
    """Keeps each last view's handle in memory for the life of a token. After that most cannot be edited."""

    def __init__(self, services: DeliveryServices) -> None:
        self._services = services
        self._handles: dict[int, dict[int, Handle]] = {}  # by table, then by user

    def keep(self, audience: Audience) -> None:
        table = audience.snapshot.table
        if table.winner is not None and table.kind.in_history:
            self._handles[table.id] = {user: view.handle for user, view in audience.views.items()}
            self._services.outbox.time.call_later(TOKEN_LIFE, partial(self._expire, table.id))

    async def amend(self, snapshot: Snapshot) -> None:
        for view in await self._views(snapshot, self._handles.get(snapshot.table.id, {})):
            view.want()

    async def answer(self, snapshot: Snapshot, user: int, place: Place, reply: Reply, pressed: int) -> None:
        """Redraws the last view that was pressed. It needs no kept handle, so it works after a restart too."""
        (view,) = await self._views(snapshot, {user: Handle.private_in(place)})
        await view.answer(reply, pressed)

    def forget(self, user: int) -> None:
        for handles in self._handles.values():
            handles.pop(user, None)

    async def _views(self, snapshot: Snapshot, handles: dict[int, Handle]) -> list[SyncedMessage]:
        services, table = self._services, snapshot.table
        channels = Channels(services.outbox)
        audience = Audience(snapshot, channels, services)
        for user in (table.opener.id, *handles):
            audience.player(user)
        await services.preferences.load(audience.people, audience.realms)
        return [
            SyncedMessage(services.outbox, f"{table.id}:{VIEW}:{user}", View(audience, user), one, channels)
            for user, one in handles.items()
        ]

    def _expire(self, table: int) -> None:
        self._handles.pop(table, None)
