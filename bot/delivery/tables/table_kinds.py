"""A table's public messages: the table itself, and its result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.delivery.painter import Painter
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.outbox import Outbox
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.picture_choice import PictureChoice
from bot.storage.matches.messages import Handle
from bot.table.lobby import seating
from bot.ui.kit.components import File, Screen
from bot.ui.table import notices, public, result

SLOW_GAPS = 5  # a slow table's message is old, and Discord caps the edits of those


@dataclass
class TableMessageKind(MessageKind):
    audience: Audience

    def names(self) -> list[str]:
        return self.audience.names()


@dataclass
class PublicTable(TableMessageKind):
    painter: Painter
    gap_in_play: Callable[[], float]
    discard: Callable[[Handle], None]
    choice: PictureChoice
    _booked: float | None = None  # when its next picture may be drawn

    def render(self, handle: Handle) -> Screen:
        return self._screen(pictured=False)

    def picture_ready_at(self, outbox: Outbox) -> float:
        """A pictured table waits for its picture, so that the two never disagree."""
        snapshot, painter, now = self.audience.snapshot, self.painter, outbox.time.now()
        possible = snapshot.table.in_play and self.audience.access.may_attach and painter.draws_tables
        choose = partial(painter.admits, now)
        if not (possible and self.choice.pictured(snapshot.view(None).number, choose)):
            self._booked = None
        elif self._booked is None:
            self._booked = painter.book(now, snapshot.table.id)
        return self._booked or now

    async def add_picture(self, screen: Screen, handle: Handle) -> Screen:
        if self._booked is None:
            return screen
        pen, snapshot, self._booked = self.audience.public_pen, self.audience.snapshot, None
        screen = self._screen(pictured=True)
        return screen._replace(
            file=File(public.PICTURE, await self.painter.table(public.scene(pen, snapshot)))
        )

    def wanted(self, handle: Handle) -> bool:
        return not seating.nobody_came(self.audience.snapshot.table)

    def destination(self, handle: Handle) -> Handle | None:
        table = self.audience.snapshot.table
        result_says_it = table.winner is not None and table.place.tokens_only
        return replace(handle, place=table.place) if table.posted and not result_says_it else None

    def urgent(self, handle: Handle) -> bool:
        return not handle.exists or self.audience.snapshot.table.in_lobby

    def gap(self) -> float:
        table = self.audience.snapshot.table
        return self.gap_in_play() * (SLOW_GAPS if table.slow else 1) if table.in_play else 0

    def edited_often(self) -> bool:
        return not self.audience.snapshot.table.slow

    def still_changing(self) -> bool:
        return self.audience.snapshot.table.ending is None

    def abandon(self, handle: Handle) -> None:
        self.discard(handle)  # it would mislead

    def _screen(self, *, pictured: bool) -> Screen:
        """Where only tokens work, any copy may be the last that can be written, so each says how old it is."""
        audience, pen, table = self.audience, self.audience.public_pen, self.audience.snapshot.table
        screen = public.table_screen(
            pen,
            audience.snapshot,
            pictured=pictured,
            ping=bool(audience.settings.role_id),
            event=audience.event,
        )
        dated = table.place.tokens_only and not table.ending
        lines = [audience.unreached_line(pen), notices.as_of(pen, audience.changed_at) if dated else None]
        return screen._replace(parts=[*screen.parts, pen.text(*lines)]) if any(lines) else screen


@dataclass
class MatchResult(TableMessageKind):
    cooldown_retries: int = 3

    def render(self, handle: Handle) -> Screen:
        return result.result_screen(self.audience.public_pen, self.audience.snapshot)

    def destination(self, handle: Handle) -> Handle | None:
        """Whoever deleted it meant to."""
        table = self.audience.snapshot.table
        return replace(handle, place=table.place) if table.posted and not handle.posts else None

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        return None if target.exists else access.follow_up_token(keep_back=0)
