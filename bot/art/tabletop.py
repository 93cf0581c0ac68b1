"""The table, laid out to be read at half its size on a phone."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.art import lettering, pieces
from bot.art.canvas import Canvas
from bot.art.colours import FELT, MIST, NIGHT, SIDES, WHITE
from bot.art.glyphs import drawn_as, readable_name
from bot.art.lettering import MOST_PACKED, fit, line
from bot.art.pieces import CHIP_WIDTH, PLATE_WIDTH, WIDTH
from bot.art.poster import draw_poster
from bot.art.scene import Chair, Scene

Point = tuple[int, int]


class Spot(NamedTuple):
    card: Point
    plate: Point
    crown: Point


_BOTTOM = Spot(card=(340, 416), plate=(340, 523), crown=(183, 521))
_TOP = Spot(card=(340, 216), plate=(340, 109), crown=(183, 107))
_LEFT = Spot(card=(190, 290), plate=(146, 397), crown=(72, 347))
_RIGHT = Spot(card=(490, 290), plate=(534, 397), crown=(608, 347))
_TOP_LEFT = Spot(card=(226, 254), plate=(160, 147), crown=(160, 97))
_TOP_RIGHT = Spot(card=(454, 254), plate=(520, 147), crown=(520, 97))
_CLOCKWISE = {2: (_BOTTOM, _TOP), 3: (_BOTTOM, _TOP_LEFT, _TOP_RIGHT), 4: (_BOTTOM, _LEFT, _TOP, _RIGHT)}

_MARGIN = 16
_NAME_SIZE, _BEFORE_NAME = 30, 43


def draw_table(scene: Scene) -> bytes:
    canvas = Canvas(pieces.backdrop())
    _heading(canvas, scene)
    spots = _CLOCKWISE[len(scene.chairs)]
    for seat, (chair, name) in enumerate(zip(scene.chairs, plate_names(scene.chairs), strict=True)):
        _chair(canvas, chair, name, spots[seat if scene.clockwise else -seat])
    if len(scene.chairs) > 2:
        canvas.put(pieces.direction(scene.clockwise), WIDTH // 2, 316 if len(scene.chairs) == 4 else 280)
    if scene.pile:
        canvas.put(pieces.pile(), 590, 474)
        canvas.write(line(scene.pile, 26, 124, scene.rtl), 590, 526, FELT, WHITE)
    _score(canvas, scene, WIDTH // 4, scene.tricks_label, [side.tricks for side in scene.sides])
    _score(canvas, scene, WIDTH * 3 // 4, scene.points_label, [side.points for side in scene.sides])
    return canvas.png()


def _room(chair: Chair) -> int:
    return PLATE_WIDTH - _BEFORE_NAME - (85 if chair.face else 50 if chair.computer else 15)


def plate_names(
    chairs: Sequence[Chair], room: Callable[[Chair], int] = _room, size: int = _NAME_SIZE
) -> list[str]:
    """The names on the seats' plates. Two that are alike once shortened each get their seat's number."""
    names = [_plate_name(one.name, one.username, one.fallback, one.tag, room(one), size) for one in chairs]
    return [
        _plate_name(readable_name(one.name) or one.username, "", "", one.fallback, room(one), size)
        if names.count(name) > 1
        else name
        for one, name in zip(chairs, names, strict=True)
    ]


@lru_cache(maxsize=MOST_PACKED)
def _plate_name(name: str, username: str, fallback: str, tag: str, room: int, size: int) -> str:
    name, ending = drawn_as(name, readable_name(tag), username)
    return fit(name or fallback, size, room, ending and f" {ending}")[0].strip()


def forget_names() -> None:
    """Empties the caches that would otherwise hold the name of someone who is forgotten."""
    _plate_name.cache_clear()
    draw_poster.cache_clear()
    lettering.forget_all()


def _heading(canvas: Canvas, scene: Scene) -> None:
    start, y = _MARGIN, 33
    if scene.trump:
        tile = pieces.trump(scene.trump)
        canvas.put(tile, _mirrored(scene, start + tile.width // 2), y)
        start += tile.width + 12
    call = line(scene.trump_text, 32, 280, scene.rtl)
    canvas.write(call, _mirrored(scene, start + call.width // 2), y, NIGHT, WHITE)
    caption = line(scene.caption, 26, WIDTH - start - call.width - 3 * _MARGIN, scene.rtl)
    canvas.write(caption, _mirrored(scene, WIDTH - _MARGIN - caption.width // 2), y, NIGHT, MIST)


def _chair(canvas: Canvas, chair: Chair, name: str, spot: Spot) -> None:
    canvas.put(_place(chair, spot), *spot.card)
    canvas.put(pieces.plate(chair.side, chair.to_move, chair.computer, chair.face), *spot.plate)
    if chair.hakem:
        canvas.put(pieces.crown(), *spot.crown)
    room, (x, y) = _room(chair), spot.plate
    canvas.write(
        line(name, _NAME_SIZE, room), x + _BEFORE_NAME + (room - PLATE_WIDTH) // 2, y, *SIDES[chair.side]
    )


def _place(chair: Chair, spot: Spot) -> Image.Image:
    if chair.card:
        return pieces.card(chair.card, chair.winning)
    return pieces.awaited_place(spot.plate[1] < spot.card[1]) if chair.to_move else pieces.empty_place()


def _score(canvas: Canvas, scene: Scene, middle: int, label: str, figures: list[str]) -> None:
    canvas.write(line(label, 24, 300, scene.rtl), _mirrored(scene, middle), 584, NIGHT, MIST)
    for side, figure in enumerate(figures):
        x = _mirrored(scene, middle + (2 * side + 1 - len(figures)) * (CHIP_WIDTH + 4) // 2)
        canvas.put(pieces.chip(side), x, 628)
        canvas.write(line(figure, 34, 52), x + 11, 628, *SIDES[side])


def _mirrored(scene: Scene, x: int) -> int:
    return WIDTH - x if scene.rtl else x
