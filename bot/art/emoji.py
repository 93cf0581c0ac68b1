"""Cards as emoji, which Discord shows at 22 px."""

from bot.art import faces
from bot.art.colours import WHITE
from bot.art.scene import FACE_DOWN, GAP
from bot.art.svg import box, stroke, to_png

_SIZE = 128
_PAPER = box(2, 2, 124, 124, 16, WHITE)
# Without it a white card has no edge on the light theme.
_EDGE = box(2, 2, 124, 124, 16, "none", stroke("#8a909c", 4))
# Any empty or patterned frame, this small, is taken for a picture that failed to load.
_PLAYED = f'<path d="M34 66 55 87 95 41" fill="none" {stroke("#8a909c", 12)}/>'


def draw_emoji(name: str) -> bytes:
    """A PNG of a card ("AS"), a suit ("S"), a card's back ("??") or the GAP that a played card leaves."""
    return to_png(_PLAYED if name == GAP else _PAPER + _face(name) + _EDGE, _SIZE, _SIZE)


def _face(name: str) -> str:
    if name == FACE_DOWN:
        return faces.back(2, 2, 124, 124)
    if len(name) == 1:
        return faces.suit(name, 64, 64, 98)
    # Corner to corner, both are larger than they could be in a row or a column.
    suit = faces.suit(name[1], 88, 88, 64)
    clearance = f"<g {stroke(WHITE, 8)}>{suit}</g>"
    return faces.rank(name, 37, 68, 82) + clearance + suit
