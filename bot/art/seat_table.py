"""The table from one player's seat: wide and low, to stand above their cards on a phone."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.art import faces, pieces, shapes
from bot.art.canvas import Canvas, sprite
from bot.art.colours import BLACK, CHALK, FELT, GOLD, NIGHT, SIDES, WHITE, WOOD
from bot.art.lettering import line
from bot.art.portraits import PORTRAITS
from bot.art.scene import FACE_DOWN, Chair, Scene
from bot.art.svg import box, placed, stroke
from bot.art.tabletop import plate_names

WIDTH, HEIGHT = 720, 320

Point = tuple[int, int]


class Spot(NamedTuple):
    card: Point
    plate: Point
    crown: Point


_BOTTOM = Spot(card=(360, 212), plate=(360, 288), crown=(284, 240))
_TOP = Spot(card=(360, 108), plate=(360, 32), crown=(284, 80))
_LEFT = Spot(card=(262, 160), plate=(111, 160), crown=(111, 114))
_RIGHT = Spot(card=(458, 160), plate=(609, 160), crown=(609, 114))
_CLOCKWISE = {2: (_BOTTOM, _TOP), 3: (_BOTTOM, _LEFT, _RIGHT), 4: (_BOTTOM, _LEFT, _TOP, _RIGHT)}

_PLACE, _CARD = (98, 104), (10, 6, 78, 92)
_PLATE_WIDTH, _NAME_SIZE, _BEFORE_NAME = 204, 28, 34
_CHIP_WIDTH, _CORNER = 76, 18


def draw_seat_table(scene: Scene) -> bytes:
    """The reader is the first chair, and their side's figures come first."""
    canvas, spots = Canvas(_backdrop()), _CLOCKWISE[len(scene.chairs)]
    names = plate_names(scene.chairs, _room, _NAME_SIZE)
    for seat, (chair, name) in enumerate(zip(scene.chairs, names, strict=True)):
        _chair(canvas, chair, name, spots[seat if scene.clockwise else -seat])
    _trump(canvas, scene)
    if scene.pile:
        canvas.write(line(scene.pile, 28, 200, scene.rtl), _mirrored(scene, 596), 42, FELT, WHITE)
    elif len(scene.chairs) > 2:
        canvas.put(pieces.direction(scene.clockwise), _mirrored(scene, 668), 42)
    _score(canvas, scene, 130, scene.tricks_label, [side.tricks for side in scene.sides])
    if scene.points_label:
        _score(canvas, scene, WIDTH - 130, scene.points_label, [side.points for side in scene.sides])
    return canvas.png()


def _room(chair: Chair) -> int:
    return _PLATE_WIDTH - _BEFORE_NAME - (50 if chair.computer else 13)


def _mirrored(scene: Scene, x: int) -> int:
    return WIDTH - x if scene.rtl else x


def _chair(canvas: Canvas, chair: Chair, name: str, spot: Spot) -> None:
    canvas.put(_card(chair.card, chair.winning) if chair.card else _empty_place(chair.to_move), *spot.card)
    canvas.put(_plate(chair.side, chair.to_move, chair.computer, chair.face), *spot.plate)
    if chair.hakem:
        canvas.put(pieces.crown(), *spot.crown)
    room, (x, y) = _room(chair), spot.plate
    middle = x + _BEFORE_NAME + (room - _PLATE_WIDTH) // 2
    canvas.write(line(name, _NAME_SIZE, room), middle, y, *SIDES[chair.side])


def _trump(canvas: Canvas, scene: Scene) -> None:
    start = _CORNER
    if scene.trump:
        tile = _trump_tile(scene.trump)
        canvas.put(tile, _mirrored(scene, start + tile.width // 2), 44)
        start += tile.width + 10
    call = line(scene.trump_text, 28, 250 - start, scene.rtl)
    canvas.write(call, _mirrored(scene, start + call.width // 2), 44, FELT, WHITE)


def _score(canvas: Canvas, scene: Scene, middle: int, label: str, figures: list[str]) -> None:
    canvas.write(line(label, 24, 200, scene.rtl), _mirrored(scene, middle), 236, FELT, WHITE)
    for place in range(len(figures)):
        side = (scene.chairs[0].side + place) % len(figures)
        x = _mirrored(scene, middle + (2 * place + 1 - len(figures)) * _CHIP_WIDTH // 2)
        canvas.put(_chip(side), x, 280)
        canvas.write(line(figures[side], 32, 40), x + 9, 280, *SIDES[side])


@cache
def _backdrop() -> Image.Image:
    body = box(0, 0, WIDTH, HEIGHT, 0, WOOD) + box(6, 6, WIDTH - 12, HEIGHT - 12, 22, FELT)
    return sprite(body, WIDTH, HEIGHT, NIGHT)


@cache
def _card(name: str, winning: bool) -> Image.Image:
    if name == FACE_DOWN:
        body = faces.back(*_CARD)
    else:
        body = box(*_CARD, 10, WHITE) + faces.rank(name, 49, 49, 50) + faces.suit(name[1], 49, 75, 39)
    if winning:
        star = f'<circle cx="84" cy="14" r="14" fill="{GOLD}"/>' + placed(shapes.STAR, 84, 14, 21, BLACK)
        body = box(3, 0, 92, 104, 15, GOLD) + body + star
    return sprite(body, *_PLACE, FELT)


@cache
def _empty_place(awaited: bool) -> Image.Image:
    edge = stroke(WHITE, 4) + ' stroke-dasharray="9 10.4"' if awaited else stroke(CHALK, 2)
    return sprite(box(12, 8, 74, 88, 9, "none", edge), *_PLACE, FELT)


@cache
def _plate(side: int, to_move: bool, computer: bool, face: str) -> Image.Image:
    colour, ink = SIDES[side]
    body = box(0, 0, _PLATE_WIDTH, 50, 16, WHITE) if to_move else ""
    body += box(4, 4, _PLATE_WIDTH - 8, 42, 12, colour) + placed(shapes.BADGES[side], 21, 25, 16, ink)
    if computer:
        mark, size = (PORTRAITS[face], 42) if face else (shapes.ROBOT, 27)
        body += placed(mark, _PLATE_WIDTH - 27, 25, size, ink)
    return sprite(body, _PLATE_WIDTH, 50, FELT)


@cache
def _chip(side: int) -> Image.Image:
    colour, _ = SIDES[side]
    # As on the public table, the badge stays outside the box, where it cannot be read as a Persian zero.
    body = placed(shapes.BADGES[side], 12, 25, 14, colour) + box(22, 0, 50, 50, 11, colour)
    return sprite(body, _CHIP_WIDTH, 50, FELT)


@cache
def _trump_tile(suit: str) -> Image.Image:
    return sprite(box(0, 0, 52, 52, 11, WHITE) + faces.suit(suit, 26, 26, 40), 52, 52, FELT)
