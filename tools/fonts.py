"""Makes the pictures' font: uv run --with fonttools python -m tools.fonts VAZIRMATN NOTO

The sources are Vazirmatn-Bold.ttf 33.003, and NotoSansDevanagari-Bold.ttf 2.001 from Debian's fonts-noto-core.
They become one font because resvg drops letters from a line that needs two. Neither licence reserves a
name, but the result is neither font, so it has its own.
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

from bot.art.svg import FAMILY, FONT

DEVANAGARI = {*range(0x900, 0x980), 0x200D}  # with the joiner, of which its ligatures need its own glyph
COPYRIGHT, FAMILY_NAME, STYLE, FULL_NAME, POSTSCRIPT_NAME, LICENCE = 0, 1, 2, 4, 6, 13


def keep_only(font: TTFont, characters: Iterable[int], scripts: list[str]) -> None:
    """With every form that shaping can make of them, and without hints, which resvg does not read."""
    cutter = subset.Subsetter(
        subset.Options(layout_features=["*"], layout_scripts=scripts, hinting=False, name_IDs=["*"])
    )
    cutter.populate(unicodes=characters)
    cutter.subset(font)


def main(vazirmatn: str, noto: str) -> None:
    first, second = TTFont(vazirmatn), TTFont(noto)
    keep_only(first, first.getBestCmap().keys() - DEVANAGARI, ["*"])
    keep_only(second, DEVANAGARI, ["dev2"])
    scale_upem(second, first["head"].unitsPerEm)
    names = {
        COPYRIGHT: " ".join(one["name"].getDebugName(COPYRIGHT) for one in (first, second)),
        FAMILY_NAME: FAMILY,
        STYLE: "Bold",
        FULL_NAME: f"{FAMILY} Bold",
        POSTSCRIPT_NAME: Path(FONT).stem,
        LICENCE: second["name"].getDebugName(LICENCE),
    }
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/first.ttf", f"{folder}/second.ttf"]
        first.save(files[0])
        second.save(files[1])
        font = Merger().merge(files)
    font["name"].names = []
    for number, text in names.items():
        font["name"].setName(text, number, platformID=3, platEncID=1, langID=0x409)
    font["post"].formatType = 3  # no glyph names
    font.save(FONT)


if __name__ == "__main__":
    main(*sys.argv[1:])
