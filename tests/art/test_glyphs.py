import pytest

from bot.art.glyphs import readable_name, showable


@pytest.mark.parametrize("name", ["José Şahin", "علی\u200cرضا", "ٹیپو بڑے ہیں", "مُحَمَّد", "<b>&", ":-)", "007"])
def test_a_name_that_the_font_has_is_kept(name: str) -> None:
    assert readable_name(name) == name


@pytest.mark.parametrize(
    ("name", "plain"),
    [("𝓚𝓲𝓷𝓰", "King"), ("Ｓａｒａ", "Sara"), ("ᴀʟɪ", "ALI"), ("🅰🅻🅸", "ALI"), ("ḥasan", "hasan")],
)
def test_fancy_letters_become_plain(name: str, plain: str) -> None:
    assert readable_name(name) == plain


@pytest.mark.parametrize("name", ["🔥 Sara 🔥", "Sara 李", "\u202eSa\x00ra\n", "Sara❤\ufe0f", "🇮🇷Sara"])
def test_what_the_font_lacks_is_dropped(name: str) -> None:
    assert readable_name(name) == "Sara"


@pytest.mark.parametrize(
    "name", ["", "  ", "😀😀", "李小龙", "Анна-Мария", "\u200c\u200c", "\u3164", "\u2800"]
)
def test_a_name_with_nothing_to_know_it_by_is_empty(name: str) -> None:
    assert readable_name(name) == ""


@pytest.mark.parametrize("name", ["李小龙99", "Алексей K", "[TTV] 李小龙", "😀.", "ٻارڙو"])
def test_nobody_is_known_by_a_remnant_or_a_misspelling(name: str) -> None:
    assert readable_name(name) == ""


@pytest.mark.parametrize(
    "text",
    [
        "ٹ ڈ ڑ ں ھ ہ ۂ ۃ ے ۓ ئ ؤ آ ء ۔ ، ؟ ۰۱۲۳۴۵۶۷۸۹",
        "ĲĳáéíóúàèëïöüêÉË’",
        "लक्ष्मी चोपड\u093cा ज\u093cें कुँवर दुःख डॉ ॐ ०१२३४५६७८९।",
        "सुर्\u200dया",
    ],
)
def test_the_font_has_every_letter_of_urdu_dutch_and_hindi(text: str) -> None:
    assert showable(text) == text


def test_marks_do_not_pile_up() -> None:
    assert readable_name("x" + "\u0301" * 20) == "x\u0301\u0301"
    assert readable_name("क" + "\u0947" * 20) == "क\u0947\u0947"
