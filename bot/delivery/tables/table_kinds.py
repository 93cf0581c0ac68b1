"""A table's public messages: the table itself, and its result."""

from dataclasses import dataclass, replace
from functools import partial

from bot.art.poster import SQUARE, draw_poster
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.late_picture import LatePicture
from bot.delivery.sync.public import PublicKind
from bot.delivery.tables import late_pictures
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.picture_choice import PictureChoice
from bot.storage.matches.messages import Handle
from bot.table.lobby import seating
from bot.table.model import Table
from bot.table.place import Place
from bot.ui.kit.components import File, Screen
from bot.ui.table import notices, posters, public, result
from bot.ui.table.scene import scene


@dataclass
class TableMessageKind(MessageKind):
    """The base of the messages that show one table."""

    audience: Audience

    def names(self) -> list[str]:
        return self.audience.names()


@dataclass
class PublicTable(PublicKind, TableMessageKind):
    """The table as its chat sees it: the lobby, and then the play. Its gap merges a run of computer moves."""

    choice: PictureChoice

    @property
    def place(self) -> Place:
        return self._table.place

    def render(self, handle: Handle) -> Screen:
        return self._screen(pictured=False)

    def has_picture(self) -> bool:
        return self._table.in_play

    def chooses_picture(self, now: float) -> bool:
        services, hand = self.store.services, self.audience.snapshot.view(None).number
        if services.outbox.write_queue.strained:
            self.choice.give_up(hand)
        return self.choice.pictured(hand, partial(services.painter.admits, now))

    async def draw(self, screen: Screen) -> Screen:
        pen, snapshot, painter = self.audience.public_pen, self.audience.snapshot, self.store.services.painter
        screen = self._screen(pictured=True)
        if kot := posters.kot_poster(pen, snapshot, snapshot.view(None)):
            data = await painter.picture(partial(draw_poster, kot, SQUARE))
        else:
            data = await painter.table(scene(pen, snapshot))
        return screen._replace(file=File(public.PICTURE, data))

    def wanted(self, handle: Handle) -> bool:
        return not seating.nobody_came(self._table)

    def may_post(self) -> bool:
        result_says_it = self._table.winner is not None and self.place.tokens_only
        return self._table.posted and not result_says_it

    def urgent(self, handle: Handle) -> bool:
        """A tournament redraws all of its lobbies at once, which would leave nothing for any other urgent request."""
        return super().urgent(handle) or (self._table.in_lobby and self._table.event is None)

    def gap(self) -> float:
        return super().gap() * self._table.tempo.edit_gaps if self._table.in_play else 0

    def edited_often(self) -> bool:
        return self._table.tempo.watched

    def still_changing(self) -> bool:
        return self._table.ending is None

    @property
    def _table(self) -> Table:
        return self.audience.snapshot.table

    def _screen(self, *, pictured: bool) -> Screen:
        audience, pen = self.audience, self.audience.public_pen
        screen = public.table_screen(
            pen,
            audience.snapshot,
            pictured=pictured,
            ping=bool(audience.settings.role_id),
            event=audience.event,
        )
        as_of = self.as_of(audience.changed_at)
        lines = [audience.unreached_line(pen), None if as_of is None else notices.as_of(pen, as_of)]
        return screen._replace(parts=[*screen.parts, pen.text(*lines)]) if any(lines) else screen


@dataclass
class MatchResult(TableMessageKind):
    """The message that announces the winner."""

    cooldown_retries: int = 3  # no later change would prompt another try

    def render(self, handle: Handle) -> Screen:
        return result.result_screen(self.audience.public_pen, self.audience.snapshot)

    def late_picture(self, handle: Handle) -> LatePicture | None:
        return late_pictures.of_result(self.audience, handle)

    def destination(self, handle: Handle) -> Handle | None:
        """A result is posted only once, since whoever deleted it meant to."""
        table = self.audience.snapshot.table
        return replace(handle, place=table.place) if table.posted and not handle.posts else None

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        return None if target.exists else access.follow_up_token(keep_back=0)
