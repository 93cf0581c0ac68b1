"""The private panels of a table: the opener's rules panel, and each player's More menu."""

from dataclasses import dataclass

from bot.delivery.sync.access import TOKEN_AGING
from bot.delivery.sync.kind import Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import MORE, PANEL
from bot.delivery.tables.table_kinds import TableMessageKind
from bot.runtime.time import Time
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.kit.components import Screen
from bot.ui.table.lobby import public_lobby

PANEL_LIFE = TOKEN_AGING  # since its last press, so that its token can still delete it


@dataclass
class Panel(TableMessageKind):
    """The rules panel, which follows its lobby and is deleted when the lobby ends or the panel is left unused."""

    user: int
    time: Time

    def render(self, handle: Handle) -> Screen:
        return public_lobby.panel(self.audience.pen(self.user), self.audience.snapshot)

    def wanted(self, handle: Handle) -> bool:
        table, in_use = self.audience.snapshot.table, self.time.now() < handle.token_at + PANEL_LIFE
        return handle.exists and in_use and table.in_lobby and table.opener.id == self.user


class Panels:
    """Keeps at most one rules panel and one More menu for each user."""

    def __init__(self, audience: Audience, store: MessageStore) -> None:
        self._audience, self._store, self._time = audience, store, audience.services.outbox.time
        self.present: dict[int, SyncedMessage] = {}
        self._more_menus: dict[int, Handle] = {}
        for user in store.keys_of(PANEL):
            if (handle := store.stored(PANEL, user)) and handle.exists:
                self._watch(self._new(user, handle))

    def show(self) -> None:
        for panel in self.present.values():
            if panel.handle.exists or panel.busy:
                panel.want()
        for user in list(self._more_menus) if self._audience.snapshot.table.ending else ():
            self.replace_more_menu(user, None)

    def replace_more_menu(self, user: int, new: Handle | None) -> None:
        """Deletes the user's last More menu, if Discord still allows that, so that no two disagree."""
        if (old := self._more_menus.pop(user, None)) and (
            message := self._store.make(MORE, user, Unwanted(), old)
        ).reachable:
            self._store.retire(message)
        if new:
            self._more_menus[user] = new

    async def open(self, reply: Reply, user: int, place: Place, *, pressed: int | None = None) -> None:
        """Answers with the user's rules panel: in the message that was `pressed`, or else in a new one."""
        panel = self.at(user, pressed) or self._new(user, Handle.private_in(place))
        await (panel.answer(reply, pressed) if pressed else panel.send_as(reply))
        self._watch(panel)

    def at(self, user: int, message: int | None) -> SyncedMessage | None:
        panel = self.present.get(user)
        return panel if panel and message and panel.handle.message_id == message else None

    def release(self, user: int, message: int) -> None:
        """Stops updating that message if it is the user's panel, because it is about to show something else."""
        if panel := self.at(user, message):
            panel.adopt(Handle())

    def forget(self, user: int) -> None:
        if panel := self.present.pop(user, None):
            self._store.retire(panel)

    def _new(self, user: int, handle: Handle) -> SyncedMessage:
        self.forget(user)
        self.present[user] = self._store.make(PANEL, user, Panel(self._audience, user, self._time), handle)
        return self.present[user]

    def _watch(self, panel: SyncedMessage) -> None:
        self._time.call_later(max(0, panel.handle.token_at + PANEL_LIFE - self._time.now()) + 1, panel.want)
