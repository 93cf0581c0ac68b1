"""A player's private view as a message, and what is left of one that has been replaced."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.kind import Recovery
from bot.delivery.sync.late_picture import LatePicture
from bot.delivery.sync.write_queue import Priority
from bot.delivery.tables import late_pictures
from bot.delivery.tables.table_kinds import TableMessageKind
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen
from bot.ui.table import notices, private


@dataclass
class View(TableMessageKind):
    """One player's hand and buttons."""

    user: int
    discard: Callable[[int, Handle], None] = lambda *_: None  # deletes a user's view that takes no more edits
    _uneditable_post: int | None = None  # the count of posts at which Discord refused more edits
    _changes_shown: int = 0  # `Audience.major_changes` at the last render
    usual_priority = Priority.HAND

    def render(self, handle: Handle) -> Screen:
        audience, user, pen = self.audience, self.user, self.audience.pen(self.user)
        audience.before_view(user)
        self._changes_shown = audience.major_changes
        viewer = audience.viewer(user, handle.place, audience.note_for(user, pen))
        return private.private_view(pen, audience.snapshot, viewer)

    def late_picture(self, handle: Handle) -> LatePicture | None:
        return late_pictures.of_view(self.audience, self.user, handle)

    def urgent(self, handle: Handle) -> bool:
        """A view is urgent on its reader's turn, and after any change that they may have to answer."""
        return self.audience.snapshot.mover == self.user or self._changes_shown != self.audience.major_changes

    def refused(self, failure: Failed, handle: Handle) -> Recovery:
        """A view can be posted anew only in a DM. In an archived thread it retries, as the table's repost reopens that."""
        if failure.code == Code.TOO_MANY_OLD_EDITS and handle.in_dm:
            self._uneditable_post = handle.posts
            self.discard(self.user, handle)
        return Recovery.RETRY if failure.code == Code.ARCHIVED else Recovery.FORGET

    def posting_token(self, target: Handle, access: ChannelAccess) -> None:
        return None

    def destination(self, handle: Handle) -> Handle | None:
        return handle if self._uneditable_post == handle.posts - 1 else None


@dataclass
class Dismissed(View):
    """What is left of the view of someone who was removed or banned."""

    why: Screen = field(kw_only=True)

    def render(self, handle: Handle) -> Screen:
        return self.why

    def late_picture(self, handle: Handle) -> None:
        return None

    def destination(self, handle: Handle) -> None:
        return None


class OldView(View):
    """What is left in a view's place once there is a newer one."""

    def render(self, handle: Handle) -> Screen:
        newer = self.audience.views.get(self.user)
        in_dm = newer.handle.channel if newer and newer.handle.in_dm and not handle.in_dm else None
        return notices.retired(self.audience.pen(self.user), self.audience.snapshot, in_dm)

    def late_picture(self, handle: Handle) -> None:
        return None

    def destination(self, handle: Handle) -> None:
        return None
