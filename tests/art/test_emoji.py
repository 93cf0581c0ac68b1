from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.art.colours import BLACK, RED
from bot.art.emoji import draw_emoji
from bot.engine.cards import DECK, SUITS
from tests.art.pictures import opened, where

NAMES = (*DECK, *SUITS, "??", "gap")


def test_every_emoji_is_128_px_square() -> None:
    assert {opened(draw_emoji(name)).size for name in NAMES} == {(128, 128)}


def test_all_58_differ_at_22_px_without_colour() -> None:
    # The green channel shows red as dark as black, which leaves only shape.
    small = {n: opened(draw_emoji(n)).getchannel("G").resize((22, 22), Image.Resampling.BOX) for n in NAMES}
    assert len(small) == 58
    for one, other in combinations(NAMES, 2):
        whole_pixels = ImageStat.Stat(ImageChops.difference(small[one], small[other])).sum[0] / 255
        assert whole_pixels > 8, (one, other)


@pytest.mark.parametrize(("suit", "ink"), [("S", BLACK), ("H", RED), ("D", RED), ("C", BLACK)])
def test_a_rank_is_half_the_cards_height_in_its_suits_colour(suit: str, ink: str) -> None:
    rows = [y for x, y in where(opened(draw_emoji("K" + suit)), ink) if x < 40]
    assert max(rows) - min(rows) > 55
