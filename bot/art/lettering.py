"""A line of text as a mask, shaped by resvg: Pillow shapes Persian and Hindi only with a system library's help."""

import re
import zlib
from bisect import bisect
from functools import lru_cache
from html import escape
from itertools import accumulate

from PIL import Image

from bot.art import glyphs
from bot.art.svg import to_image
from bot.locales.clusters import cut

_SMALLEST = 0.8  # of the size asked for; a text that still does not fit is cut
_LINE, _BASELINE, _MARGIN = 1.5, 1.05, 0.3  # in ems
_OWN_DIRECTION, _RIGHT_TO_LEFT, _END = "\u2068", "\u2067", "\u2069"
_DEVANAGARI = re.compile("[\u0900-\u097f](?:[\u0900-\u097f\u200c\u200d]| (?=[\u0900-\u097f]))*")
# resvg shapes a run of one direction by the script of its first letter, so Devanagari beside Latin needs a run
# of its own. Two isolates put it deeper than any neighbour, and the marks keep its place as a left-to-right word.
_OWN_RUN = f"\u200e\u2066\u2066\\g<0>{_END}{_END}\u200e"

# A name's mask is at most 9 KB, and 3 KB when packed. Tables have four names each, and share their other words.
MOST_READY, MOST_PACKED = 800, 6000


@lru_cache(maxsize=MOST_READY)
def line(text: str, size: int, room: int, rtl: bool = False) -> Image.Image:
    """The text, no wider than `room`, centred in height. Callers share the mask and must not change it."""
    shape, packed = _packed(text, size, room, rtl)
    return Image.frombytes("L", shape, zlib.decompress(packed))


@lru_cache(maxsize=MOST_PACKED)
def _packed(text: str, size: int, room: int, rtl: bool) -> tuple[tuple[int, int], bytes]:
    mask = shaped(text, size, room, rtl)
    return mask.size, zlib.compress(mask.tobytes(), 1)


def shaped(text: str, size: int, room: int, rtl: bool) -> Image.Image:
    """Like `line`, but not cached, for a text that is large or seldom drawn."""
    text, fitted = fit(glyphs.showable(text), size, room)
    markup = _DEVANAGARI.sub(_OWN_RUN, escape(text))
    mask = _ink(
        (_RIGHT_TO_LEFT if rtl else _OWN_DIRECTION) + markup + _END, fitted, sum(glyphs.widths(text)) * 1.1
    )
    if mask.width > room:
        mask = mask.resize((room, mask.height), Image.Resampling.LANCZOS)
    return mask


def forget_all() -> None:
    line.cache_clear()
    _packed.cache_clear()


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
    return f"{cut(text, kept).rstrip()}…{ending}", smallest


def _ink(markup: str, size: float, ems: float) -> Image.Image:
    # The cost grows with the sheet, so it is cut to the estimate and widened in the rare case that is short.
    width, height = round((ems + 2 * _MARGIN) * size), round(_LINE * size)
    body = f'<text x="{_MARGIN * size}" y="{round(_BASELINE * size)}" font-size="{size}">{markup}</text>'
    sheet = to_image(body, width, height).getchannel("A")
    left, _, right, _ = sheet.getbbox() or (0, 0, 1, 0)
    if right > width - _MARGIN * size:
        return _ink(markup, size, ems * 1.5 + 1)
    return sheet.crop((left, 0, right, height))
