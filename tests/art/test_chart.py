import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops

from bot.art.chart import draw_chart, grid_levels
from bot.art.colours import GOLD
from tests.art.pictures import opened, where


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [-40, 3000], [1400, 1600] * 50])
def test_any_history_draws_on_an_opaque_ground(ratings: list[float]) -> None:
    chart = opened(draw_chart(ratings)).convert("RGBA")
    assert chart.getchannel("A").getextrema() == (255, 255)
    assert where(chart, GOLD)


def test_a_rising_rating_climbs_from_left_to_right() -> None:
    curve = where(opened(draw_chart([1450, 1500, 1580])), GOLD)
    assert min(curve)[1] > max(curve)[1] + 100


def test_figures_use_the_digits_given() -> None:
    latin, persian = (
        opened(draw_chart([1480, 1520], d)).convert("RGB") for d in ("0123456789", "۰۱۲۳۴۵۶۷۸۹")
    )
    left, _, right, _ = ImageChops.difference(latin, persian).getbbox() or (0, 0, 0, 0)
    assert left < 90
    assert right > 600


@given(st.floats(-1000, 5000), st.floats(0, 4000))
def test_a_few_round_levels_enclose_the_ratings(low: float, spread: float) -> None:
    levels = grid_levels(low, low + spread)
    assert levels[0] < low <= low + spread < levels[-1]
    assert 2 <= len(levels) <= 6
    assert all(level % 10 == 0 for level in levels)
