from itertools import groupby

import pytest

from bot.ui.art import glyphs
from bot.ui.art.lettering import fit, line


def blots(text: str, rtl: bool = False) -> list[tuple[int, int]]:
    """The width and height of each run of ink between blank columns, from left to right."""
    mask = line(text, 60, 2000, rtl).point(lambda coverage: 255 * (coverage > 100))
    columns = [mask.crop((x, 0, x + 1, mask.height)).getbbox() for x in range(mask.width)]
    runs = [list(filter(None, run)) for inked, run in groupby(columns, bool) if inked]
    return [(len(run), max(c[3] for c in run) - min(c[1] for c in run)) for run in runs]


def tallest(text: str, rtl: bool = False) -> int:
    heights = [height for _, height in blots(text, rtl)]
    return heights.index(max(heights))


@pytest.mark.parametrize("word", ["محمد", "ٹھیک", "ہیں"])
def test_persian_and_urdu_letters_join(word: str) -> None:
    assert len(blots(word)) == 1


def test_a_half_space_parts_letters() -> None:
    assert len(blots("بی\u200cبی")) == 2


def test_persian_runs_right_to_left() -> None:
    assert (tallest("ا ه ه"), tallest("l o o")) == (2, 0)


def test_a_name_takes_its_direction_from_its_first_letter() -> None:
    assert (tallest("ا o"), tallest("l ه")) == (1, 0)


def test_a_right_to_left_label_stays_so_when_it_starts_in_latin() -> None:
    assert tallest("l ه", rtl=True) == 1


def test_markup_is_drawn_as_text() -> None:
    assert line("<tspan>a</tspan>", 30, 999).width > 8 * line("a", 30, 999).width
    assert line("&amp;", 30, 999).width > 3 * line("&", 30, 999).width


def test_a_long_text_is_shrunk_before_it_is_cut() -> None:
    assert fit("Sara", 30, 200) == ("Sara", 30)
    text, size = fit("Mohammad Reza", 30, 200)
    assert text == "Mohammad Reza"
    assert 24 < size < 30
    assert fit("Alexander the Great of Macedonia", 30, 200) == ("Alexander the Gr…", 24)


def test_a_low_estimate_of_width_loses_no_letters(monkeypatch: pytest.MonkeyPatch) -> None:
    whole = line.__wrapped__("Dariush", 30, 200).tobytes()
    monkeypatch.setattr(glyphs, "widths", lambda text: [0.1] * len(text))
    assert line.__wrapped__("Dariush", 30, 200).tobytes() == whole


def test_no_text_leaves_no_ink() -> None:
    assert line("", 30, 200).getbbox() is None
