"""What the bundled font can show of a text, and about how wide it will be."""

import re
import unicodedata
from functools import lru_cache
from threading import Lock

from PIL import ImageFont

from bot.ui.art.svg import FONT

_EM = 100
_METRICS = ImageFont.truetype(FONT, _EM, layout_engine=ImageFont.Layout.BASIC)
_METRICS_LOCK = Lock()  # a FreeType face serves one thread at a time

_HALF_SPACE = "\u200c"  # part of Persian spelling, unlike the other invisible characters
_MOST_MARKS = 2  # on one letter: enough for Persian, and too few to climb out of the line
_STYLED_LATIN = re.compile(r"LATIN (CAPITAL LETTER|SMALL LETTER|LETTER SMALL CAPITAL) ([A-Z])\b")
_INITIAL_FORMS = {
    unicodedata.normalize("NFKC", form): form
    for form in map(chr, range(0xFB50, 0xFF00))
    if unicodedata.decomposition(form).startswith("<initial>")
}


def readable_name(name: str) -> str:
    """The name in plain letters that the font has, or "" if nobody would know it by what is left."""
    plain = unicodedata.normalize("NFKC", name)
    left = showable(plain)
    known_by = str.isalnum if any(map(str.isalnum, plain)) else _has_ink
    return left if any(map(known_by, left)) else ""


def showable(text: str) -> str:
    kept, marks = [], 0
    for char in "".join(map(_stand_in, text)):
        marks = marks + 1 if unicodedata.combining(char) else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    return " ".join("".join(kept).split())


def widths(text: str) -> list[float]:
    """Each character's width in ems. An estimate, because shaping costs as much as drawing."""
    return [
        _advance(
            _INITIAL_FORMS.get(char, char) if unicodedata.bidirectional(after) in ("AL", "NSM") else char
        )
        for char, after in zip(text, text[1:] + " ", strict=False)
    ]


@lru_cache(maxsize=4096)
def _stand_in(char: str) -> str:
    if char.isspace():
        return " "
    if char == _HALF_SPACE or _has_ink(char):
        return char
    if styled := _STYLED_LATIN.search(unicodedata.name(char, "")):
        return styled[2].lower() if styled[1] == "SMALL LETTER" else styled[2]
    return ""


def _has_ink(char: str) -> bool:
    if unicodedata.category(char).startswith("C"):
        return False
    with _METRICS_LOCK:
        # This font draws a character that it lacks as a blank.
        return _METRICS.getmask(char).getbbox() is not None


@lru_cache(maxsize=4096)
def _advance(char: str) -> float:
    with _METRICS_LOCK:
        return _METRICS.getlength(char) / _EM
