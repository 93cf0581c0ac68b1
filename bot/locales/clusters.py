"""Where a text may be cut: never inside a letter with its marks, a conjunct, a flag or a joined emoji."""

import unicodedata

_HALF_SPACE, _JOINER = "\u200c", "\u200d"
_VIRAMA = 9  # the combining class of the sign that binds two Indic consonants


def cut(text: str, longest: int) -> str:
    """Shortens a text to whole clusters. It cuts inside one only if the very first is too long."""
    if len(text) <= longest:
        return text
    end = next((at for at in range(longest, 0, -1) if _starts_cluster(text, at)), max(longest, 0))
    return text[:end]


def _starts_cluster(text: str, at: int) -> bool:
    before, char = text[at - 1], text[at]
    if _is_flag_half(char):
        start = next((n for n in range(at, 0, -1) if not _is_flag_half(text[n - 1])), 0)
        return (at - start) % 2 == 0
    conjunct = unicodedata.combining(before) == _VIRAMA and char.isalpha()
    return not (conjunct or before == _JOINER or _extends(char))


def _extends(char: str) -> bool:
    skin_tone, tag = "\U0001f3fb" <= char <= "\U0001f3ff", "\U000e0020" <= char <= "\U000e007f"
    return unicodedata.category(char).startswith("M") or char in (_HALF_SPACE, _JOINER) or skin_tone or tag


def _is_flag_half(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"
