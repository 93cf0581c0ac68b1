"""The computers' faces as SVG, each in a square of 100 around the origin. The font has no emoji."""

from bot.art.colours import BLACK, CHALK, GOLD, ORANGE, RED, WHITE, WOOD


def _oval(x: float, y: float, across: float, down: float, fill: str, turn: float = 0) -> str:
    return f'<ellipse rx="{across}" ry="{down}" transform="translate({x} {y}) rotate({turn})" fill="{fill}"/>'


def _path(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _both(half: str) -> str:
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


_MANE = "".join(
    f'<circle cy="-32" r="13" transform="rotate({turn})" fill="{WOOD}"/>' for turn in range(0, 360, 36)
)
_HEADS = {
    "🐼": _both(_oval(25, -24, 13, 13, BLACK))
    + _oval(0, 5, 37, 33, WHITE)
    + _both(_oval(15, 1, 9, 12, BLACK, -25) + _oval(14, -1, 3, 3, WHITE))
    + _oval(0, 19, 7, 5, BLACK),
    "🦊": _path("M-33-38L-10-19H10L33-38L40 8L0 40L-40 8Z", ORANGE)
    + _both(_path("M40 8Q10 4 0 34V40Z", WHITE) + _path("M30-29L19-19L32-12Z", BLACK))
    + _both(_oval(14, 1, 4.5, 6, BLACK))
    + _oval(0, 34, 7, 6, BLACK),
    "🦁": _MANE
    + _oval(0, 2, 28, 29, GOLD)
    + _both(_oval(12, -5, 4, 5.5, BLACK) + _oval(7, 17, 9, 8, WHITE))
    + _path("M-8 6H8L0 16Z", BLACK),
    "🐰": _both(_oval(14, -22, 10, 24, WHITE, 10) + _oval(14, -23, 3.5, 15, RED, 10))
    + _oval(0, 17, 30, 26, WHITE)
    + _both(_oval(12, 12, 4, 5.5, BLACK))
    + _path("M-6 22H6L0 29Z", RED),
}
# By the emoji that stands for each in text.
PORTRAITS = {emoji: _oval(0, 0, 50, 50, CHALK) + head for emoji, head in _HEADS.items()}
