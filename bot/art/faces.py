"""What is printed on a card, as SVG, for the emoji and the table alike."""

from bot.art.colours import BLACK, GOLD, RED, WHITE, WINE
from bot.art.shapes import LOZENGE, SUITS
from bot.art.svg import box, placed, stroke

_INK = {"S": BLACK, "H": RED, "D": RED, "C": BLACK}
# The wide ranks keep their height, which is what the eye needs at 22 px.
_NARROWED = {"T": 0.76, "Q": 0.9}


def suit(letter: str, x: float, y: float, size: float) -> str:
    return placed(SUITS[letter], x, y, size, _INK[letter])


def rank(card: str, x: float, baseline: float, size: float) -> str:
    ink = _INK[card[1]]
    text, spacing = ("10", -0.07 * size) if card[0] == "T" else (card[0], 0)
    narrowing = _NARROWED.get(card[0], 1)
    return (
        f'<text transform="translate({x} {baseline}) scale({narrowing} 1)" font-size="{size}" fill="{ink}"'
        f' letter-spacing="{spacing}" text-anchor="middle" {stroke(ink, size / 50)}>{text}</text>'
    )


def back(x: float, y: float, width: float, height: float) -> str:
    rim, tile = width / 14, width / 4.2
    rows = round(height / tile - 1.2)
    lattice = "".join(
        placed(
            LOZENGE, x + width / 2 + column * tile, y + height / 2 + (row - (rows - 1) / 2) * tile, tile, GOLD
        )
        for row in range(rows)
        for column in (-1, 0, 1)
    )
    field = box(x + rim, y + rim, width - 2 * rim, height - 2 * rim, rim, WINE)
    return box(x, y, width, height, 1.7 * rim, WHITE) + field + lattice
