"""What a bracket and a table of standings share: a sheet that reads at a phone's width, in either direction.

It is pasted together a word at a time: resvg holds the GIL, and a whole sheet would stop the event loop.
"""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.art import glyphs, lettering
from bot.art.colours import NIGHT

WIDTH, MARGIN = 720, 12
_SPACE, _SMALLEST = 7, 0.85


class Sheet:
    """A picture being drawn. Every x counts from the side on which the reader starts, and a text's y is its middle."""

    def __init__(self, height: int, *, rtl: bool, joint: str) -> None:
        self._image, self._rtl = Image.new("RGB", (WIDTH, height), NIGHT), rtl
        self._draw, self._joint = ImageDraw.Draw(self._image), joint

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        left = self._left(x, width)
        self._draw.rounded_rectangle(
            (left, round(y), round(left + width) - 1, round(y + height) - 2), 6, fill
        )

    def path(self, points: Sequence[tuple[float, float]], colour: str) -> None:
        self._draw.line([(self._left(x, 0), round(y)) for x, y in points], colour, 2)

    def write(
        self, text: str, x: float, y: float, size: int, room: float, ink: str, *, centred: bool = False
    ) -> None:
        mask = lettering.line(text, size, round(room), self._rtl)
        self._paste(mask, x - mask.width / 2 * centred, y, ink)

    def names(self, names: Sequence[str], x: float, y: float, size: int, room: float, ink: str) -> None:
        """Writes partners on one line. A short name leaves its spare room to a long one."""
        joint = lettering.line(self._joint, round(size * _SMALLEST), 2 * size)
        room -= (joint.width + 2 * _SPACE) * (len(names) - 1)
        widths = [sum(glyphs.widths(name)) for name in names]
        size = round(max(size * _SMALLEST, min(size, room / max(sum(widths), 1))))
        share = max(room / len(names), room - (sum(widths) - max(widths)) * size)
        for place, name in enumerate(names):
            for mask in (*[joint] * bool(place), lettering.line(name, size, round(share))):
                self._paste(mask, x, y, ink)
                x += mask.width + _SPACE

    def png(self) -> bytes:
        out = BytesIO()
        self._image.save(out, "PNG", compress_level=2)
        return out.getvalue()

    def _paste(self, mask: Image.Image, x: float, y: float, ink: str) -> None:
        self._image.paste(ink, (self._left(x, mask.width), round(y - mask.height / 2)), mask)

    def _left(self, x: float, width: float) -> int:
        return round(WIDTH - x - width if self._rtl else x)
