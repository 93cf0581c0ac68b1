"""The four messages of a table: the public table, its result, a private view and a turn alert."""

from dataclasses import replace

from bot.delivery.api import Code, Failed
from bot.delivery.synced import SyncedMessage
from bot.storage.messages import Handle
from bot.table.clocks import Due
from bot.ui.kit.components import File, Screen
from bot.ui.play import private, public, result

TABLE_GAP = 1.0  # merges a run of computer moves, and keeps within a channel's own rate limit
STRAINED_GAP = 6.0  # a busy bot puts hands before public tables


class TablePost(SyncedMessage):
    kind = "table"
    _pictured = False

    def content(self) -> Screen:
        return public.table_screen(self.stage.public_pen, self.stage.snapshot, pictured=self._pictured)

    def urgent(self) -> bool:
        return not self.exists or self.stage.snapshot.table.in_lobby

    def gap(self) -> float:
        gap = TABLE_GAP + (STRAINED_GAP - TABLE_GAP) * self._delivery.strain.level
        return gap * self._delivery.pace if self.stage.snapshot.table.in_play else 0

    async def dress(self, screen: Screen) -> Screen:
        stage, painter, had_one = self.stage, self._delivery.painter, self._pictured
        self._pictured = stage.snapshot.table.in_play and stage.may_attach and painter.allows(had_one=had_one)
        if self._pictured != had_one:
            screen = self.content()
        if not self._pictured:
            return screen
        return screen._replace(
            file=File(public.PICTURE, await painter.table(public.scene(stage.public_pen, stage.snapshot)))
        )

    def shut_out(self, failure: Failed) -> bool:
        if failure.code == Code.MISSING_PERMISSIONS and self._pictured:
            self.stage.may_attach = False
            return True
        return super().shut_out(failure)

    def lost(self, failure: Failed) -> None:
        if failure.code != Code.UNKNOWN_MESSAGE:  # it is still there, and would mislead
            self.stage.retire(TablePost(self.stage, handle=self.handle))
        super().lost(failure)


class ResultPost(SyncedMessage):
    kind = "result"
    _waits_left = 3

    def content(self) -> Screen:
        return result.result_screen(self.stage.public_pen, self.stage.snapshot)

    def home(self) -> int | None:
        return None if self.handle.serial else super().home()  # whoever deleted it meant to

    def outwaits_block(self) -> bool:
        self._waits_left -= 1
        return self._waits_left >= 0


class HandPost(SyncedMessage):
    kind = "hand"
    _note: tuple[int, str] | None = None

    @property
    def reachable(self) -> bool:
        """Whether the player can still be shown anything here."""
        return bool(self._holds or self.token or (self.handle.in_dm and self.handle.message_id))

    def note(self, line: str) -> None:
        """Shows a line until the next move."""
        self._note = self.stage.snapshot.step, line

    def content(self) -> Screen:
        stage = self.stage
        pen, snapshot = stage.pen(self.user), stage.snapshot
        if self.retired:
            newer = stage.hands.get(self.user, self).handle
            return private.retired(
                pen, snapshot, newer.channel_id if newer.in_dm and not self.handle.in_dm else None
            )
        note = self._note[1] if self._note and self._note[0] == snapshot.step else stage.trouble(pen)
        viewer = private.Viewer(self.user, self.handle.in_dm, stage.player(self.user).in_dm, note)
        return private.private_view(pen, snapshot, viewer)

    def wanted(self) -> bool:
        return True

    def home(self) -> None:
        return None

    def urgent(self) -> bool:
        return self.stage.mover == self.user

    def shut_out(self, failure: Failed) -> bool:
        self._lose()
        return True

    def lost(self, failure: Failed) -> None:
        # A view cannot be posted anew, but the table's own repost reopens the thread: keep trying.
        if failure.code == Code.ARCHIVED:
            raise failure
        super().lost(failure)

    async def send_to_dm(self, channel: int, nonce: str) -> None:
        self.handle = Handle(in_dm=True)
        try:
            async with self._delivery.budget.place((channel, False, True), urgent=True):
                with self._writing() as screen:
                    message = await self._delivery.api.send(channel, screen, nonce)
        except Failed:
            self.handle = Handle()
            raise
        self._set(Handle(channel_id=channel, message_id=message, in_dm=True))

    def _set(self, handle: Handle) -> None:
        was_reachable = self.reachable
        super()._set(handle)
        if was_reachable and not self.reachable:
            self.stage.alert()


class AlertPost(SyncedMessage):
    """Its handle's serial is the step that it is for."""

    kind = "alert"
    _dms_closed = False

    def content(self) -> Screen:
        return private.alert(self.stage.pen(self.user), self.stage.snapshot, self.user)

    def wanted(self) -> bool:
        snapshot, view = self.stage.snapshot, self.stage.hands.get(self.user)
        if self.stage.mover != self.user:
            return False
        if self.exists:
            return self.handle.serial == snapshot.step
        return Due.ALERT in snapshot.passed or not (view and view.reachable)

    def home(self) -> int | None:
        view, preferences = self.stage.hands.get(self.user), self.stage.player(self.user)
        by_dm = view and view.handle.in_dm and not self._dms_closed and preferences.in_dm
        return (preferences.dm_channel_id if by_dm else None) or super().home()

    async def dress(self, screen: Screen) -> Screen:
        if not self.exists:
            self.handle = replace(self.handle, serial=self.stage.snapshot.step)
        return screen

    def shut_out(self, failure: Failed) -> bool:
        if self.home() == super().home():
            return super().shut_out(failure)
        self._dms_closed = True
        return True
