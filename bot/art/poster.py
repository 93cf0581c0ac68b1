"""A kot or a won match, as a picture to show to others.

It is as large as the table picture whose place it takes, so nothing around it moves.
"""

import random
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.art import faces, shapes
from bot.art.colours import BLACK, GOLD, ORANGE, WHITE, WINE
from bot.art.lettering import shaped
from bot.art.scene import Poster
from bot.art.svg import box, placed, stroke, to_image

RIBBON = 56  # the height that each ribbon adds
_CREAM = "#ffe9c4"
# The glow around the emblem and the dark of the corners, for a kot and for a match.
_GROUNDS = {False: ("#c2304a", "#3d0a18"), True: ("#27589e", "#0b1330")}
_RAYS, _SPARKS = 18, 16


class Layout(NamedTuple):
    """Where a poster's parts go, when it reads from the left."""

    size: tuple[int, int]
    emblem: tuple[int, int, int]  # its middle and its size
    middle: int  # of every line
    room: int
    lines: tuple[tuple[int, int], ...]  # the middle and type size of the title, winners, score and the rest


WIDE = Layout((720, 320), (136, 160, 200), 478, 430, ((62, 66), (128, 38), (189, 58), (243, 27), (284, 23)))
SQUARE = Layout(
    (680, 660), (340, 165, 270), 340, 600, ((345, 96), (436, 46), (506, 68), (568, 30), (613, 25))
)


@lru_cache(maxsize=8)  # a table's views all ask for the same one at once
def draw_poster(poster: Poster, layout: Layout = WIDE) -> bytes:
    (width, height), rtl = layout.size, poster.rtl
    ribbons = [(shapes.STAR, kot) for kot in poster.kots] + [(shapes.CROWN, poster.record)] * bool(
        poster.record
    )
    image = Image.new("RGB", (width, height + RIBBON * len(ribbons)))
    image.paste(_backdrop(layout, poster.trophy, rtl))
    if not poster.trophy:
        _mark_trump(image, poster, layout)
    texts = poster.title, poster.winners, poster.score, poster.against, poster.footer
    middle = width - layout.middle if rtl else layout.middle
    for text, (y, size), ink in zip(texts, layout.lines, (GOLD, WHITE, GOLD, _CREAM, _CREAM), strict=True):
        mask = shaped(text, size, layout.room, rtl)
        corner = middle - mask.width // 2, y - mask.height // 2
        image.paste(_GROUNDS[poster.trophy][1], (corner[0], corner[1] + size // 18), mask)
        image.paste(ink, corner, mask)
    for row, (shape, text) in enumerate(ribbons):
        image.paste(_ribbon(shape, text, width, rtl), (0, height + RIBBON * row))
    out = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(out, "PNG")
    return out.getvalue()


def _mark_trump(image: Image.Image, poster: Poster, layout: Layout) -> None:
    """Puts the trump suit on the middle card, or a star if there was none."""
    x, y, emblem = layout.emblem
    half = emblem // 7
    place = half, half, 1.9 * half
    mark = faces.suit(poster.trump, *place) if poster.trump else placed(shapes.STAR, *place, WINE)
    corner = (image.width - x if poster.rtl else x) - half, y - emblem // 27 - half
    image.paste(to_image(mark, 2 * half, 2 * half, WHITE), corner)


def _ribbon(shape: str, text: str, width: int, rtl: bool) -> Image.Image:
    ground, ink, mark = (GOLD, BLACK, WINE) if shape == shapes.CROWN else (WINE, WHITE, GOLD)
    marks = "".join(placed(shape, x, RIBBON / 2, 36, mark) for x in (34, width - 34))
    image, mask = to_image(marks, width, RIBBON, ground).convert("RGB"), shaped(text, 29, width - 130, rtl)
    image.paste(ink, ((width - mask.width) // 2, (RIBBON - mask.height) // 2), mask)
    return image


@cache  # there are six at most, of about 1 MB each
def _backdrop(layout: Layout, trophy: bool, rtl: bool) -> Image.Image:
    (width, height), (x, y, size), (glow, dark) = layout.size, layout.emblem, _GROUNDS[trophy]
    x = width - x if rtl else x
    rays = "".join(
        f'<path d="M0 0L-80-900H80Z" transform="rotate({360 * ray / _RAYS})"/>' for ray in range(_RAYS)
    )
    body = (
        f'<g transform="translate({x} {y})" fill="{glow}"><g opacity="0.16">{rays}</g>'
        + "".join(f'<circle r="{size * reach}" opacity="0.25"/>' for reach in (0.45, 0.58, 0.72))
        + "</g>"
        + placed(_sparks() + (_cup() if trophy else _fan()), x, y, size, GOLD)
        + box(8, 8, width - 16, height - 16, 14, "none", stroke(GOLD, 3))
    )
    return to_image(body, width, height, dark).convert("RGB")


def _sparks() -> str:
    chance = random.Random(7)  # the same on every poster
    return "".join(
        f'<g transform="rotate({360 * spark / _SPARKS + chance.uniform(-7, 7)})">'
        + placed(shapes.STAR, 0, -chance.uniform(50, 58), chance.uniform(3, 7), (GOLD, WHITE)[spark % 2])
        + "</g>"
        for spark in range(_SPARKS)
    )


def _cup() -> str:
    shade = f'<path d="M12-42H27V-16C27 2 15 11 2 13C10 4 12-6 12-18Z" fill="{ORANGE}"/>'
    return placed(shapes.CUP + shade + placed(shapes.STAR, 0, -19, 26, WINE), 0, 1, 84, GOLD)


def _fan() -> str:
    """Seven cards for the seven tricks. The middle one is left blank for `_mark_trump`."""
    paper = box(-21, -34, 42, 60, 5, WHITE)
    edge = box(-21, -34, 42, 60, 5, "none", stroke(BLACK, 0.6))
    backs = "".join(
        f'<g transform="rotate({turn} 0 32)">{faces.back(-21, -34, 42, 60)}{edge}</g>'
        for turn in (-36, 36, -24, 24, -12, 12)
    )
    return placed(backs + paper + edge, 0, 0, 92, GOLD)
