"""A picture that is in one fixed palette from the start.

Reducing a finished picture to a palette costs more than all the drawing, so each sprite is reduced once
and a picture is only pasted together and compressed.
"""

import zlib
from io import BytesIO

from PIL import Image, ImageColor

from bot.art import colours
from bot.art.svg import to_image

_SHADES = 8
# Every two colours that meet, as ground and ink. The shades between them keep edges smooth.
_BLENDS = (
    *(
        (colours.NIGHT, ink)
        for ink in (colours.WHITE, colours.MIST, colours.WOOD, colours.BLUE, colours.ORANGE, colours.PURPLE)
    ),
    *(
        (colours.FELT, ink)
        for ink in (
            colours.WHITE,
            colours.CHALK,
            colours.GOLD,
            colours.WOOD,
            colours.BLUE,
            colours.ORANGE,
            colours.PURPLE,
        )
    ),
    *(
        (colours.WHITE, ink)
        for ink in (colours.BLACK, colours.RED, colours.WINE, colours.GOLD, colours.ORANGE)
    ),
    (colours.GOLD, colours.WINE),
    (colours.GOLD, colours.BLACK),
    (colours.GOLD, colours.WOOD),
    (colours.CHALK, colours.WHITE),
    (colours.CHALK, colours.ORANGE),
    (colours.CHALK, colours.BLUE),
    *colours.SIDES,
)
_PALETTE = bytes(
    round(start + (end - start) * shade / (_SHADES - 1))
    for ground, ink in _BLENDS
    for shade in range(_SHADES)
    for start, end in zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True)
)
_COVERAGE_TO_INDEX = {
    blend: bytes(place * _SHADES + round(coverage / 255 * (_SHADES - 1)) for coverage in range(256))
    for place, blend in enumerate(_BLENDS)
}


def sprite(body: str, width: int, height: int, ground: str) -> Image.Image:
    """SVG as an opaque rectangle in the palette, to be put where the picture is all `ground`."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(_PALETTE)
    drawn = to_image(body, width, height, ground).convert("RGB")
    return drawn.quantize(palette=palette, dither=Image.Dither.NONE)


class Canvas:
    """Pastes sprites and text onto a backdrop, each placed by its centre."""

    def __init__(self, backdrop: Image.Image) -> None:
        self._image = backdrop.copy()

    def put(self, image: Image.Image, x: int, y: int) -> None:
        self._image.paste(image, (x - image.width // 2, y - image.height // 2))

    def write(self, mask: Image.Image, x: int, y: int, ground: str, ink: str) -> None:
        inked = mask.tobytes().translate(_COVERAGE_TO_INDEX[ground, ink])  # several times faster than `point`
        self.put(Image.frombuffer("P", mask.size, inked), x, y)

    def png(self) -> bytes:
        out = BytesIO()
        self._image.save(out, "PNG", compress_type=zlib.Z_RLE)  # nearly all of it is runs of one colour
        return out.getvalue()
