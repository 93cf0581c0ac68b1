"""A player's rating, match by match."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from bot.art.colours import GOLD, MIST, NIGHT, SLATE, WHITE
from bot.art.svg import stroke, to_png

_WIDTH, _HEIGHT = 680, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 566, 30, 270
_MOST_GAPS = 5
_MOST_DOTS = 30


def draw_chart(ratings: Sequence[float], digits: str = "0123456789") -> bytes:
    """A PNG of one or more ratings, oldest first, with the latest written out."""
    levels = grid_levels(min(ratings), max(ratings))

    def height(rating: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) / (levels[-1] - levels[0])

    def figure(rating: float, x: int, size: int, colour: str, anchor: str) -> str:
        text = str(round(rating)).translate(str.maketrans("0123456789", digits))
        y = height(rating) + size / 3
        return (
            f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{text}</text>'
        )

    grid = "".join(
        f'<path d="M{_LEFT} {round(height(level))}H{_RIGHT}" {stroke(SLATE, 2)}/>'
        + figure(level, _LEFT - 14, 24, MIST, "end")
        for level in levels
    )
    step = (_RIGHT - _LEFT) / max(len(ratings) - 1, 1)
    points = [(_RIGHT - age * step, height(rating)) for age, rating in enumerate(reversed(ratings))]
    latest = figure(ratings[-1], _RIGHT + 20, 34, WHITE, "start")
    return to_png(grid + _curve(points) + latest, _WIDTH, _HEIGHT, NIGHT)


def grid_levels(low: float, high: float) -> range:
    """A few round figures that enclose the ratings, with some air so that a flat line is not on an edge."""
    steps = (base * 10**power for power in count(1) for base in (1, 2, 5))
    grids = (range(floor((low - 2) / s) * s, ceil((high + 2) / s) * s + 1, s) for s in steps)
    return next(grid for grid in grids if len(grid) - 1 <= _MOST_GAPS)


def _curve(newest_first: list[tuple[float, float]]) -> str:
    path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in newest_first)
    dotted = newest_first if len(newest_first) <= _MOST_DOTS else []
    last_x, last_y = newest_first[0]
    return (
        f'<path d="{path}V{_BOTTOM}H{_RIGHT}Z" fill="{GOLD}" opacity="0.12"/>'
        f'<path d="{path}" fill="none" {stroke(GOLD, 4)}/>'
        + "".join(f'<circle cx="{x}" cy="{y}" r="5.5" fill="{GOLD}"/>' for x, y in dotted)
        + f'<circle cx="{last_x}" cy="{last_y}" r="9" fill="{WHITE}" {stroke(GOLD, 4)}/>'
    )
