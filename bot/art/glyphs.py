"""What the bundled font can show of a text, and about how wide it will be."""

import re
import unicodedata
from functools import lru_cache
from threading import Lock

from PIL import ImageFont

from bot.art.svg import FONT

_EM = 100
_METRICS = ImageFont.truetype(FONT, _EM, layout_engine=ImageFont.Layout.BASIC)
_METRICS_LOCK = Lock()  # a FreeType face serves one thread at a time

_HALF_SPACE = "\u200c"  # part of Persian spelling, unlike the other invisible characters
_NUKTA, _VIRAMA, _RA = "\u093c", "\u094d", "\u0930"
_HALF_FORM = 0.65  # of a Devanagari consonant's width, which is what it keeps in a conjunct
_STRAY_JOINER = re.compile(f"(?<!{_VIRAMA})\u200d")  # after a virama it chooses a letter's form
_MOST_MARKS = 2  # on one letter: enough for Persian and Hindi, and too few to climb out of the line
_STYLED_LATIN = re.compile(r"LATIN (CAPITAL LETTER|SMALL LETTER|LETTER SMALL CAPITAL) ([A-Z])\b")
_INITIAL_FORMS = {
    unicodedata.normalize("NFKC", form): form
    for form in map(chr, range(0xFB50, 0xFF00))
    if unicodedata.decomposition(form).startswith("<initial>")
}


def drawn_as(name: str, tag: str, username: str) -> tuple[str, str]:
    """The name and tag to draw. If the font lacks the name, that is the username, which is unique and needs no tag."""
    if (readable := readable_name(name)) or not username:
        return readable, tag
    return readable_name(username), ""


def readable_name(name: str) -> str:
    """The name in plain letters that the font has, or "" if nobody would know it by what is left."""
    plain = unicodedata.normalize("NFKC", name)
    signs = (str.isalpha, str.isalnum, _is_visible)
    known_by = next((found for sign in signs if (found := [*filter(sign, plain)])), [])
    lost = [char for char in known_by if not _stand_in(char)]
    # Where letters join, a word without one of them reads as another word.
    misspelt = any(unicodedata.bidirectional(char) == "AL" for char in lost)
    return "" if misspelt or 2 * len(lost) >= len(known_by) else showable(plain)


def showable(text: str) -> str:
    kept, marks = [], 0
    for char in "".join(map(_stand_in, _STRAY_JOINER.sub("", text))):
        marks = marks + (char != _NUKTA) if unicodedata.category(char) == "Mn" else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    return " ".join("".join(kept).split())


def widths(text: str) -> list[float]:
    """Each character's width in ems. An estimate, because shaping costs as much as drawing."""
    return [_width(text[at - 1 : at], char, text[at + 1 : at + 2] or " ") for at, char in enumerate(text)]


def _width(before: str, char: str, after: str) -> float:
    if char == _RA and _VIRAMA in (before, after):  # it becomes a hook above or a stroke below
        return 0
    if after == _VIRAMA:
        return _advance(char) * _HALF_FORM
    joins = unicodedata.bidirectional(after) in ("AL", "NSM")
    return _advance(_INITIAL_FORMS.get(char, char) if joins else char)


@lru_cache(maxsize=4096)
def _stand_in(char: str) -> str:
    if char.isspace():
        return " "
    if char in (_HALF_SPACE, "\u200d") or _has_ink(char):
        return char
    if styled := _STYLED_LATIN.search(unicodedata.name(char, "")):
        return styled[2].lower() if styled[1] == "SMALL LETTER" else styled[2]
    return ""


def _is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] not in "CMZ"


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
