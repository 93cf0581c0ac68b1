"""SVG to pixels, with the bundled font alone, so that every machine draws the same picture."""

from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

FONT = str(Path(__file__).parents[1] / "assets" / "HokmSans-Bold.ttf")  # made by tools/fonts.py
FAMILY = "Hokm Sans"


def to_png(body: str, width: int, height: int, background: str | None = None) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>',
        background=background,
        skip_system_fonts=True,
        font_files=[FONT],
        font_family=FAMILY,
    )


def to_image(body: str, width: int, height: int, background: str | None = None) -> Image.Image:
    return Image.open(BytesIO(to_png(body, width, height, background)), formats=["PNG"])


def box(x: float, y: float, width: float, height: float, radius: float, fill: str, extra: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" {extra}/>'


def stroke(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'


def placed(shape: str, x: float, y: float, size: float, fill: str) -> str:
    """A shape that was drawn in a square of 100 around the origin, now centred on x, y."""
    return f'<g transform="translate({x} {y}) scale({size / 100})" fill="{fill}">{shape}</g>'
