"""Draws a tournament's standings. Every word arrives translated."""

from typing import NamedTuple

from bot.art.colours import BLACK, GOLD, MIST, SLATE, WHITE
from bot.art.sheet import MARGIN, WIDTH, Sheet

_TOP, _HIGH, _RANK, _FIGURE, _SIZE = 52, 48, 64, 92, 28


class Rung(NamedTuple):
    rank: str
    names: tuple[str, ...]
    figures: tuple[str, ...]
    champion: bool = False
    withdrawn: bool = False


class Ladder(NamedTuple):
    title: str
    headings: tuple[str, ...]  # of the figures
    rungs: tuple[Rung, ...]
    rtl: bool = False
    joint: str = "&"  # between partners


def draw_ladder(ladder: Ladder) -> bytes:
    sheet = Sheet(_TOP + _HIGH * len(ladder.rungs) + MARGIN, rtl=ladder.rtl, joint=ladder.joint)
    figures_from = WIDTH - MARGIN - _FIGURE * len(ladder.headings)

    def figures(texts: tuple[str, ...], y: float, size: int, ink: str) -> None:
        for column, text in enumerate(texts):
            sheet.write(
                text, figures_from + _FIGURE * (column + 0.5), y, size, _FIGURE + 6, ink, centred=True
            )

    sheet.write(ladder.title, MARGIN + 8, _TOP / 2, 26, figures_from - 2 * MARGIN, GOLD)
    figures(ladder.headings, _TOP / 2, 22, MIST)
    for place, rung in enumerate(ladder.rungs):
        top, ink = _TOP + place * _HIGH, BLACK if rung.champion else MIST if rung.withdrawn else WHITE
        middle = top + _HIGH / 2 - 2
        sheet.box(MARGIN, top, WIDTH - 2 * MARGIN, _HIGH - 4, GOLD if rung.champion else SLATE)
        sheet.write(rung.rank, MARGIN + _RANK / 2, middle, _SIZE, _RANK, ink, centred=True)
        sheet.names(rung.names, MARGIN + _RANK, middle, _SIZE, figures_from - MARGIN - _RANK, ink)
        figures(rung.figures, middle, _SIZE, ink)
    return sheet.png()
