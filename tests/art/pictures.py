"""Scenes to draw, and ways to look at the result."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from PIL import Image, ImageChops, ImageColor

from bot.art.scene import Chair, Scene, Side
from bot.art.tabletop import draw_table


def scene(players: int = 4, **changes: Any) -> Scene:
    sides = 3 if players == 3 else 2
    chairs = tuple(
        Chair(name, seat % sides, None, False, False, False, False, "Seat")
        for seat, name in enumerate(("Sara", "Reza", "Mina", "Nima")[:players])
    )
    plain = Scene(chairs, False, (Side("0", "0"),) * sides, "S", "Trump", "Tricks", "Points", "Hand 1", "")
    return replace(plain, **changes)


def seated(table: Scene, seat: int, **changes: Any) -> Scene:
    chairs = list(table.chairs)
    chairs[seat] = replace(chairs[seat], **changes)
    return replace(table, chairs=tuple(chairs))


def opened(png: bytes) -> Image.Image:
    return Image.open(BytesIO(png), formats=["PNG"])


def drawn(table: Scene) -> Image.Image:
    return opened(draw_table(table)).convert("RGB")


def changed(before: Scene, after: Scene) -> tuple[int, int, int, int]:
    return ImageChops.difference(drawn(before), drawn(after)).getbbox() or (0, 0, 0, 0)


def where(image: Image.Image, colour: str) -> list[tuple[int, int]]:
    wanted, pixels = bytes(ImageColor.getrgb(colour)), image.convert("RGB").tobytes()
    found = (at // 3 for at in range(0, len(pixels), 3) if pixels[at : at + 3] == wanted)
    return [(at % image.width, at // image.width) for at in found]
