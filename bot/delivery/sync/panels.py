"""Private panels: messages that follow their subject, and are deleted once it has gone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.delivery.sync.access import TOKEN_AGING
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Reply
from bot.runtime.time import Time
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.kit.components import Screen
from bot.ui.kit.panel import marked

PANEL_LIFE = TOKEN_AGING  # since its last press, so that its token can still delete it

Draw = Callable[[], Screen | None]  # None once the subject has gone


@dataclass
class Panel(MessageKind):
    """Shows what `draw` returns. It is deleted when that is nothing, or when it has been left unused."""

    time: Time
    people: Callable[[], Iterable[str]]
    draw: Draw | None = None  # None if it is closed, or was opened before a restart

    def render(self, handle: Handle) -> Screen:
        screen = self.draw and self.draw()
        assert screen is not None
        return marked(screen)

    def wanted(self, handle: Handle) -> bool:
        in_use = handle.exists and self.time.now() < handle.token_at + PANEL_LIFE
        return bool(in_use and self.draw and self.draw())

    def names(self) -> Iterable[str]:
        return self.people()

    def urgent(self, handle: Handle) -> bool:
        return not self.wanted(handle)  # it may be hiding a hand


class Panels:
    """Keeps at most one panel for each user, so that no two disagree."""

    def __init__(
        self,
        time: Time,
        make: Callable[[int, MessageKind, Handle], SyncedMessage],
        retire: Callable[[SyncedMessage], None],
        names: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """`make` makes a user's message, and `retire` deletes one that has been replaced."""
        self._time, self._make, self._retire, self._names = time, make, retire, names
        self.present: dict[int, SyncedMessage] = {}

    @property
    def any_open(self) -> bool:
        return any(panel.handle.exists for panel in self.present.values())

    def at(self, user: int, message: int | None) -> SyncedMessage | None:
        """The user's panel, if it is that message."""
        panel = self.present.get(user)
        return panel if panel and message and panel.handle.message_id == message else None

    async def open(self, reply: Reply, user: int, place: Place, draw: Draw, pressed: int | None) -> None:
        """Answers with a panel: in the message that was `pressed`, or else in a new one."""
        panel = self.at(user, pressed) or self._new(user, Handle.private_in(place))
        _kind(panel).draw = draw
        await (panel.answer(reply, pressed) if pressed else panel.send_as(reply))
        self._watch(panel)

    def restore(self, user: int, handle: Handle) -> None:
        """Takes up a panel from before a restart. What it shows is not known, so it can only be closed or pressed."""
        self._watch(self._new(user, handle))

    def show(self, *, changed: bool) -> None:
        """Redraws or closes each panel. Restored ones stay as they are until their subject has `changed`."""
        for panel in self.present.values():
            if (panel.handle.exists or panel.busy) and (changed or _kind(panel).draw):
                panel.want()

    def release(self, user: int, message: int | None) -> None:
        """Stops keeping that message if it is the user's panel, because it shows something else or is gone."""
        if panel := self.at(user, message):
            panel.adopt(Handle())

    def forget(self, user: int) -> None:
        """Deletes the user's panel."""
        if panel := self.present.pop(user, None):
            self._retire(panel)

    def _new(self, user: int, handle: Handle) -> SyncedMessage:
        self.forget(user)
        self.present = {key: one for key, one in self.present.items() if one.handle.exists or one.busy}
        self.present[user] = self._make(user, Panel(self._time, self._names), handle)
        return self.present[user]

    def _watch(self, panel: SyncedMessage) -> None:
        def expire() -> None:
            if (
                isinstance(panel.kind, Panel) and panel.handle.token_at == used_at
            ):  # not replaced or pressed since
                panel.kind.draw = None
                panel.want()

        used_at = panel.handle.token_at
        self._time.call_later(max(0, used_at + PANEL_LIFE - self._time.now()), expire)


def _kind(panel: SyncedMessage) -> Panel:
    assert isinstance(panel.kind, Panel)
    return panel.kind
