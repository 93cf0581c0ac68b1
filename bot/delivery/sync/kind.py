"""The hooks by which each kind of message says what it shows and how it is sent."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.late_picture import LatePicture
from bot.delivery.sync.write_queue import Priority
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen


class Recovery(Enum):
    """What to do when a message cannot be edited any more, or its channel refuses the bot."""

    RETRY = auto()  # the same request, after a backoff
    FORGET = auto()  # the message, and post it anew if it has a destination
    COOL_DOWN = auto()  # leave the channel alone for a while


class MessageKind(ABC):
    """What to render, where, how urgently, and what to do when refused."""

    cooldown_retries = 0  # how often to try again, unprompted, when a refusing channel's cooldown ends
    usual_priority = Priority.SPARE  # while it is not urgent

    @abstractmethod
    def render(self, handle: Handle) -> Screen: ...

    def picture_ready_at(self, now: float) -> float:
        """When the picture may be drawn. This is asked before each `add_picture`, and nothing is sent earlier."""
        return 0

    async def add_picture(self, screen: Screen) -> Screen:
        """The same content with a picture. The rendered text must do alone wherever pictures are refused."""
        return screen

    def late_picture(self, handle: Handle) -> LatePicture | None:
        """A picture to add to the text, for a message that must not wait for one as `add_picture` does."""
        return None

    def names(self) -> Iterable[str]:
        """The names of the people whom it may show, which are shortened if AutoMod refuses it."""
        return ()

    def still_changing(self) -> bool:
        """Whether edits will go on, so that it should be posted anew before it can no longer be edited."""
        return False

    def edited_often(self) -> bool:
        """Whether its edits come too fast for what Discord allows an old message."""
        return True

    def abandon(self, handle: Handle) -> None:  # noqa: B027
        """Called with a message that is still there, but will no longer be kept up to date."""

    def wanted(self, handle: Handle) -> bool:
        """Whether the message should exist. One that should not is deleted."""
        return True

    def destination(self, handle: Handle) -> Handle | None:
        """Where to post it, or None if the bot does not post it unasked."""
        return None

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        """The token with which to post it where the bot itself cannot."""
        return None if target.ephemeral else access.follow_up_token()

    def silent(self, handle: Handle) -> bool:
        """Whether it is posted without a notification."""
        return False

    def urgent(self, handle: Handle) -> bool:
        return True

    def gap(self) -> float:
        """The least time between two edits."""
        return 0

    def refused(self, failure: Failed, handle: Handle) -> Recovery:
        return Recovery.FORGET if failure.gone and handle.exists else Recovery.COOL_DOWN


class Unwanted(MessageKind):
    """A message that is only still to be deleted."""

    def render(self, handle: Handle) -> Screen:
        raise AssertionError("an unwanted message is never drawn")

    def wanted(self, handle: Handle) -> bool:
        return False

    def urgent(self, handle: Handle) -> bool:
        return False
