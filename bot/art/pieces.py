"""The wordless parts of the table. There are about 140, so each is drawn once and kept."""

from functools import cache

from PIL import Image

from bot.art import faces, shapes
from bot.art.canvas import sprite
from bot.art.colours import BLACK, CHALK, FELT, GOLD, NIGHT, SIDES, WHITE, WOOD
from bot.art.portraits import PORTRAITS
from bot.art.scene import FACE_DOWN
from bot.art.svg import box, placed, stroke

WIDTH, HEIGHT = 680, 660
PLATE_WIDTH, CHIP_WIDTH = 256, 100
_PLACE = (124, 152)  # a card, with room around it for the winner's frame
_CARD = (12, 10, 100, 132)


@cache
def backdrop() -> Image.Image:
    return sprite(box(6, 66, 668, 500, 44, WOOD) + box(14, 74, 652, 484, 36, FELT), WIDTH, HEIGHT, NIGHT)


@cache
def card(name: str, winning: bool) -> Image.Image:
    if name == FACE_DOWN:
        body = faces.back(*_CARD)
    else:
        body = box(*_CARD, 12, WHITE) + faces.rank(name, 62, 66, 62) + faces.suit(name[1], 62, 107, 55)
    if winning:
        star = f'<circle cx="107" cy="17" r="17" fill="{GOLD}"/>' + placed(shapes.STAR, 107, 17, 25, BLACK)
        body = box(4, 2, 116, 148, 19, GOLD) + body + star
    return sprite(body, *_PLACE, FELT)


@cache
def empty_place() -> Image.Image:
    return sprite(box(14, 12, 96, 128, 11, "none", stroke(CHALK, 2)), *_PLACE, FELT)


@cache
def awaited_place(name_above: bool) -> Image.Image:
    outline = box(14, 12, 96, 128, 11, "none", stroke(WHITE, 4) + ' stroke-dasharray="9 10.5"')
    return sprite(outline + placed(shapes.POINTER, 62, 76, -52 if name_above else 52, WHITE), *_PLACE, FELT)


@cache
def plate(side: int, to_move: bool, computer: bool, face: str) -> Image.Image:
    colour, ink = SIDES[side]
    ring = box(0, 0, PLATE_WIDTH, 60, 19, WHITE) if to_move else ""
    badge = placed(shapes.BADGES[side], 26, 30, 19, ink)
    robot = placed(shapes.ROBOT, PLATE_WIDTH - 30, 29, 29, ink) if computer else ""
    if face:
        robot = placed(shapes.ROBOT, PLATE_WIDTH - 70, 29, 22, ink)
        robot += placed(PORTRAITS[face], PLATE_WIDTH - 31, 30, 46, ink)
    return sprite(ring + box(6, 6, PLATE_WIDTH - 12, 48, 13, colour) + badge + robot, PLATE_WIDTH, 60, FELT)


@cache
def chip(side: int) -> Image.Image:
    colour, _ = SIDES[side]
    # The badge stays outside the box: beside Persian figures, and in their ink, a dot reads as a zero.
    body = placed(shapes.BADGES[side], 18, 26, 20, colour) + box(31, 0, 60, 52, 12, colour)
    return sprite(body, CHIP_WIDTH, 52, NIGHT)


@cache
def crown() -> Image.Image:
    return sprite(placed(shapes.CROWN, 27, 21, 52, GOLD), 54, 40, FELT)


@cache
def direction(clockwise: bool) -> Image.Image:
    arrow = f'<g transform="scale({1 if clockwise else -1} 1)">{shapes.CLOCKWISE}</g>'
    return sprite(placed(arrow, 27, 22, 52, CHALK), 54, 44, FELT)


@cache
def trump(suit: str) -> Image.Image:
    return sprite(box(0, 0, 54, 54, 11, WHITE) + faces.suit(suit, 27, 27, 42), 54, 54, NIGHT)


@cache
def pile() -> Image.Image:
    backs = (box(at - 2, at - 2, 42, 54, 6, FELT) + faces.back(at, at, 38, 50) for at in (0, 6, 12))
    return sprite("".join(backs), 50, 62, FELT)
