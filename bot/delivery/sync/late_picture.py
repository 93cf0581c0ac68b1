"""A picture that never holds back its message's text.

An answer to a press, a first post and an urgent edit upload nothing: they keep the file that the message
already has, and a second edit brings the new one. The text must therefore say everything by itself.
"""

import logging
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.delivery.sync.plain_forms import without_picture
from bot.delivery.sync.shown import Shown
from bot.ui.kit.components import File, Screen, picture

log = logging.getLogger(__name__)

FILE_NAME = "picture.png"


class LatePicture(NamedTuple):
    """The picture that a message should show now."""

    scene: Hashable  # all that it shows, so an equal one is not uploaded twice
    alt: str
    draw: Callable[[], Awaitable[bytes | None]]  # None if there is no time to spare
    occasion: int = 0  # a message that loses its picture goes without one until this changes
    place: int = 0  # among the message's parts; by default, the top

    def added_to(self, screen: Screen) -> Screen:
        """A chat is anchored at the bottom, so a picture that comes or goes moves no button below it."""
        parts = [*screen.parts[: self.place], picture(FILE_NAME, self.alt), *screen.parts[self.place :]]
        return screen._replace(parts=parts, keeps_file=True)


class Attachment:
    """Remembers which late picture one message has, and holds the next between its drawing and its upload."""

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._attached = False  # the message surely has a file
        self._scene: Hashable = None  # what that file surely shows
        self._drawn: tuple[Hashable, bytes] | None = None
        self.missed: int | None = None  # the occasion on which the picture was given up

    def is_behind(self, wanted: LatePicture | None) -> bool:
        return wanted is not None and wanted.scene != self._scene

    async def draw(self, wanted: LatePicture) -> None:
        if self._drawn and self._drawn[0] == wanted.scene:
            return
        try:
            data = await wanted.draw()
        except Exception:
            log.exception("A picture could not be drawn, so its message goes without")
            data = None
        if data is None:
            self.missed = wanted.occasion
        else:
            self._drawn = wanted.scene, data

    def fit(self, screen: Screen, upload: LatePicture | None = None) -> Screen:
        """The screen with the picture `upload` if that is drawn, else with the one that is there, else with none."""
        if upload and self._drawn and self._drawn[0] == upload.scene:
            return screen._replace(file=File(FILE_NAME, self._drawn[1]), keeps_file=False)
        return without_picture(screen) if screen.keeps_file and not self._attached else screen

    @contextmanager
    def writing(self, sent: Screen) -> Iterator[None]:
        """Must enclose `Shown.writing`. After a failed or overlapping upload, nobody knows which file is there."""
        drawn = self._drawn if sent.file else None
        if drawn:
            self._drawn = self._scene = None
        elif not sent.keeps_file:
            self.forget()
        yield
        if drawn and self._shown.content_hash is not None:
            self._attached, self._scene = True, drawn[0]

    def forget(self) -> None:
        self._attached, self._scene = False, None
