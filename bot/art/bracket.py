"""A knockout's bracket, or as much of it as a phone can read. Every word arrives translated."""

from typing import NamedTuple

from bot.art.colours import BLACK, FELT, GOLD, MIST, SLATE, WHITE
from bot.art.sheet import MARGIN, WIDTH, Sheet

MOST_TIES, MOST_ROUNDS = 8, 3
_TOP, _GAP, _BETWEEN, _SIZE, _SCORE = 56, 14, 18, 26, 30


class Line(NamedTuple):
    names: tuple[str, ...] = ()  # none while it is not known who comes here
    score: str = ""
    won: bool | None = None
    champion: bool = False


class Bracket(NamedTuple):
    headings: tuple[str, ...]
    rounds: tuple[tuple[tuple[Line, Line], ...], ...]  # each has half the ties of the one before
    caption: str = ""
    rtl: bool = False
    joint: str = "&"  # between partners


def draw_bracket(bracket: Bracket) -> bytes:
    first, count = bracket.rounds[0], len(bracket.rounds)
    width = (WIDTH - 2 * MARGIN - _BETWEEN * (count - 1)) / count
    pairs = any(len(line.names) > 1 for tie in first for line in tie)
    roomy = len(first) < MOST_TIES
    stacked = pairs and roomy and count > 1
    high = 68 if stacked else 48 if roomy else 38
    pitch = 2 * high + _GAP
    foot = _TOP + pitch * len(first)
    sheet = Sheet(foot + 40 * bool(bracket.caption), rtl=bracket.rtl, joint=bracket.joint)
    for depth, (heading, ties) in enumerate(zip(bracket.headings, bracket.rounds, strict=True)):
        x, step = MARGIN + depth * (width + _BETWEEN), pitch << depth
        sheet.write(heading, x + width / 2, _TOP / 2, 26, width, GOLD, centred=True)
        for slot, tie in enumerate(ties):
            middle = _TOP + step * (slot + 0.5) - _GAP / 2
            if depth + 1 < count:
                bend, onward = x + width + _BETWEEN / 2, middle + (-step if slot % 2 else step) / 2
                sheet.path(
                    [(x + width, middle), (bend, middle), (bend, onward), (x + width + _BETWEEN, onward)],
                    MIST,
                )
            for line, top in zip(tie, (middle - high, middle + 1), strict=True):
                _line(sheet, line, (x, top, width, high - 1), stacked=stacked)
    if bracket.caption:
        sheet.write(bracket.caption, WIDTH / 2, foot + 14, 24, WIDTH - 2 * MARGIN, MIST, centred=True)
    return sheet.png()


def _line(sheet: Sheet, line: Line, frame: tuple[float, float, float, float], *, stacked: bool) -> None:
    x, top, width, high = frame
    sheet.box(*frame, GOLD if line.champion else FELT if line.won else SLATE)
    ink, middle = BLACK if line.champion else MIST if line.won is False else WHITE, top + high / 2
    room = width - 16 - _SCORE * bool(line.score)
    if stacked and len(line.names) > 1:
        for name, y in zip(line.names, (middle - 15, middle + 15), strict=True):
            sheet.names([name], x + 8, y, _SIZE, room, ink)
    elif line.names:
        sheet.names(line.names, x + 8, middle, _SIZE, room, ink)
    if line.score:
        sheet.write(line.score, x + width - _SCORE / 2 - 4, middle, _SIZE, _SCORE, ink, centred=True)
