from itertools import groupby

import pytest
from PIL import Image

from bot.art import glyphs
from bot.art.lettering import _packed, fit, line


def blots(text: str, rtl: bool = False) -> list[tuple[int, int]]:
    """The width and height of each run of ink between blank columns, from left to right."""
    mask = line(text, 60, 2000, rtl).point(lambda coverage: 255 * (coverage > 100))
    columns = [mask.crop((x, 0, x + 1, mask.height)).getbbox() for x in range(mask.width)]
    runs = [list(filter(None, run)) for inked, run in groupby(columns, bool) if inked]
    return [(len(run), max(c[3] for c in run) - min(c[1] for c in run)) for run in runs]


def ink(mask: Image.Image) -> int:
    return sum(mask.tobytes())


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


def test_the_short_i_stands_before_its_consonant() -> None:
    mask, consonant = line("कि", 60, 999), line("क", 60, 999)
    stem = mask.width - consonant.width
    below_headline = mask.crop((0, 40, mask.width, 60))
    assert ink(below_headline.crop((stem, 0, mask.width, 20))) == pytest.approx(
        ink(consonant.crop((0, 40, consonant.width, 60))), rel=0.03
    )


@pytest.mark.parametrize("conjunct", ["क्ष", "त्र", "ज्ञ", "श्र", "द्ध", "र्क"])
def test_a_conjunct_is_about_one_letter_wide(conjunct: str) -> None:
    assert line(conjunct, 60, 999).width < 0.75 * line(conjunct[::2], 60, 999).width


def test_a_reph_stands_above_and_a_nukta_below() -> None:
    (_, top, _, foot), reph, nukta = (line(text, 60, 999).getbbox() for text in ("ड", "र्ड", "ड\u093c"))
    assert reph[1] < top - 10
    assert nukta[3] > foot + 5


@pytest.mark.parametrize("text", ["र्थीं", "कुँ", "ट्ठू", "हृ", "ड\u093cू", "ट्रॉं", "ٹڈڑۓۂ", "آگئے", "ÉĲËj"])
def test_no_mark_is_clipped(text: str) -> None:
    mask = line(text, 60, 999)
    _, top, _, foot = mask.getbbox()
    assert 0 < top < foot < mask.height


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize("other", ["Sara", "علی", "12", "Sara علی", "…"])
def test_devanagari_is_shaped_alike_beside_any_script(other: str, rtl: bool) -> None:
    word = "क्षत्रिय"
    apart = ink(line(word, 60, 999)) + ink(line(other, 60, 999))
    for text in (f"{other} {word}", f"{word} {other}"):
        assert ink(line(text, 60, 999, rtl)) == pytest.approx(apart, rel=0.01)


def test_devanagari_keeps_its_place_among_other_scripts() -> None:
    assert [tallest(text) for text in ("o र्थी o ه", "र्थी o ه", "ه र्थी o", "ه o र्थी")] == [1, 0, 0, 1]


def test_a_long_name_is_cut_between_clusters() -> None:
    cuts = {fit("लक्ष्मीप्रिया", 30, room)[0] for room in range(45, 140)}
    assert cuts == {"ल…", "लक्ष्मी…", "लक्ष्मीप्रि…", "लक्ष्मीप्रिया"}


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
    whole = _packed.__wrapped__("Dariush", 30, 200, False)
    monkeypatch.setattr(glyphs, "widths", lambda text: [0.1] * len(text))
    assert _packed.__wrapped__("Dariush", 30, 200, False) == whole


def test_no_text_leaves_no_ink() -> None:
    assert line("", 30, 200).getbbox() is None
