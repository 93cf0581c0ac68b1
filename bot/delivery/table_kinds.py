"""The messages of a table: the public table, its result, a player's view and a turn alert."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.delivery.api import Code, Failed
from bot.delivery.audience import Audience
from bot.delivery.painter import Painter
from bot.delivery.sync.kind import Kind, Remedy
from bot.storage.messages import Handle
from bot.table.clocks import Due
from bot.table.place import Place
from bot.ui.kit.components import File, Screen
from bot.ui.play import notices, private, public, result


@dataclass
class OfTable(Kind):
    audience: Audience

    def names(self) -> list[str]:
        return self.audience.names()


@dataclass
class PublicTable(OfTable):
    painter: Painter
    gap_in_play: Callable[[], float]
    discard: Callable[[Handle], None]
    pictured: bool = False

    def render(self, handle: Handle) -> Screen:
        return public.table_screen(self.audience.public_pen, self.audience.snapshot, pictured=self.pictured)

    async def dress(self, screen: Screen, handle: Handle) -> Screen:
        audience, had_one = self.audience, self.pictured
        may_have = audience.snapshot.table.in_play and audience.access.may_attach
        self.pictured = may_have and self.painter.allows(had_one=had_one)
        if self.pictured != had_one:
            screen = self.render(handle)
        if not self.pictured:
            return screen
        picture = await self.painter.table(public.scene(audience.public_pen, audience.snapshot))
        return screen._replace(file=File(public.PICTURE, picture))

    def home(self, handle: Handle) -> Handle:
        return replace(handle, place=self.audience.snapshot.table.place)

    def urgent(self, handle: Handle) -> bool:
        return not handle.exists or self.audience.snapshot.table.in_lobby

    def gap(self) -> float:
        return self.gap_in_play() if self.audience.snapshot.table.in_play else 0

    def lasting(self) -> bool:
        return self.audience.snapshot.table.ending is None

    def abandon(self, handle: Handle) -> None:
        self.discard(handle)  # it would mislead


@dataclass
class MatchResult(OfTable):
    rests: int = 3

    def render(self, handle: Handle) -> Screen:
        return result.result_screen(self.audience.public_pen, self.audience.snapshot)

    def home(self, handle: Handle) -> Handle | None:
        """Whoever deleted it meant to."""
        return None if handle.posts else replace(handle, place=self.audience.snapshot.table.place)


@dataclass
class View(OfTable):
    user: int

    def render(self, handle: Handle) -> Screen:
        audience, user, pen = self.audience, self.user, self.audience.pen(self.user)
        viewer = private.Viewer(user, handle.in_dm, audience.player(user).in_dm, audience.note_for(user, pen))
        return private.private_view(pen, audience.snapshot, viewer)

    def urgent(self, handle: Handle) -> bool:
        return self.audience.snapshot.mover == self.user

    def refused(self, failure: Failed, handle: Handle) -> Remedy:
        """A view cannot be posted anew, but the table's own repost reopens an archived thread."""
        return Remedy.WAIT if failure.code == Code.ARCHIVED else Remedy.FORGET


class OldView(View):
    """What is left in a view's place once there is a newer one."""

    def render(self, handle: Handle) -> Screen:
        newer = self.audience.views.get(self.user)
        in_dm = newer.handle.channel if newer and newer.handle.in_dm and not handle.in_dm else None
        return notices.retired(self.audience.pen(self.user), self.audience.snapshot, in_dm)


@dataclass
class Alert(OfTable):
    """Its topic is the step that it is for."""

    user: int
    dms_closed: bool = False

    def render(self, handle: Handle) -> Screen:
        return notices.alert(self.audience.pen(self.user), self.audience.snapshot, self.user)

    def wanted(self, handle: Handle) -> bool:
        snapshot, view = self.audience.snapshot, self.audience.views.get(self.user)
        if snapshot.mover != self.user:
            return False
        if handle.exists:
            return handle.topic == snapshot.step
        return Due.ALERT in snapshot.passed or not (view and view.reachable)

    def home(self, handle: Handle) -> Handle:
        snapshot, view = self.audience.snapshot, self.audience.views.get(self.user)
        player, place = self.audience.player(self.user), snapshot.table.place
        if view and view.handle.in_dm and player.in_dm and player.dm_channel_id and not self.dms_closed:
            place = Place.bot_dm(player.dm_channel_id)
        return replace(handle, place=place, topic=snapshot.step)

    def refused(self, failure: Failed, handle: Handle) -> Remedy:
        remedy = super().refused(failure, handle)
        if remedy is Remedy.REST and handle.in_dm and not self.dms_closed:
            self.dms_closed = True
            return Remedy.RETRY
        return remedy


class BoxedAlert(Alert):
    """One that an earlier release posted in Components V2, which a message can never leave."""

    def render(self, handle: Handle) -> Screen:
        plain = super().render(handle)
        return plain._replace(parts=[{"type": 10, "content": plain.content}, *plain.parts], content="")

    def wanted(self, handle: Handle) -> bool:
        return handle.exists and super().wanted(handle)
