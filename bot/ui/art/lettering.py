"""A line of text as a mask, shaped by resvg: Pillow joins Persian only with a system library's help."""

from bisect import bisect
from functools import lru_cache
from html import escape
from itertools import accumulate

from PIL import Image

from bot.ui.art import glyphs
from bot.ui.art.svg import to_image

_SMALLEST = 0.8  # of the size asked for; a text that still does not fit is cut
_LINE, _BASELINE, _MARGIN = 1.5, 1.05, 0.3  # in ems
_OWN_DIRECTION, _RIGHT_TO_LEFT, _END = "\u2068", "\u2067", "\u2069"


# A name's mask is at most 9 KB. 300 tables have 1,200 names, and share most of their other words.
@lru_cache(maxsize=1600)
def line(text: str, size: int, room: int, rtl: bool = False) -> Image.Image:
    """The text, no wider than `room`, centred in height. Callers share the mask and must not change it."""
    text, fitted = fit(glyphs.showable(text), size, room)
    markup = (_RIGHT_TO_LEFT if rtl else _OWN_DIRECTION) + escape(text) + _END
    mask = _ink(markup, fitted, sum(glyphs.widths(text)) * 1.1)
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.LANCZOS)


def fit(text: str, size: float, room: int, ending: str = "") -> tuple[str, float]:
    """The text and the size at which it fits: first shrunk a little, then cut before its `ending`."""
    text += ending
    ends = list(accumulate(glyphs.widths(text)))
    if not ends or ends[-1] * size <= room:
        return text, size
    smallest = size * _SMALLEST
    if ends[-1] * smallest <= room:
        return text, room / ends[-1]
    kept = bisect(ends, room / smallest - sum(glyphs.widths(f"…{ending}")))
    return f"{text[:kept].rstrip()}…{ending}", smallest


def _ink(markup: str, size: float, ems: float) -> Image.Image:
    # The cost grows with the sheet, so it is cut to the estimate and widened in the rare case that is short.
    width, height = round((ems + 2 * _MARGIN) * size), round(_LINE * size)
    body = f'<text x="{_MARGIN * size}" y="{round(_BASELINE * size)}" font-size="{size}">{markup}</text>'
    sheet = to_image(body, width, height).getchannel("A")
    left, _, right, _ = sheet.getbbox() or (0, 0, 1, 0)
    if right > width - _MARGIN * size:
        return _ink(markup, size, ems * 1.5 + 1)
    return sheet.crop((left, 0, right, height))
