"""Tables' names, and reading them as they are typed."""

import random
from dataclasses import replace

import pytest

from bot.engine.presets import make_rules
from bot.locales.voice import LANGUAGES, voice
from bot.table.model import Person, Seat
from bot.table.naming import EMBLEMS, NUMBERS, name_of, told_from
from bot.table.sought import Sought
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from tests.ui.test_screens import table_for

PEACOCK_42 = 432000000000 + 36 * 90 + 32
TABLE = replace(
    table_for(make_rules({})), id=PEACOCK_42, title="Friday night", seats=(Seat(Person(1, "Sara")),)
)
ONE_OF_EACH = [replace(TABLE, id=PEACOCK_42 + 90 * step, title="") for step in range(len(EMBLEMS))]


def test_a_stored_table_keeps_its_name_in_every_release():
    assert table_name(Pen(voice()), TABLE).split() == ["🦚", "Peacock", "42"]
    assert table_name(Pen(voice("fa")), TABLE).split() == ["🦚", "طاووس", "۴۲"]
    assert "".join(one.emoji for one in EMBLEMS) == (
        "🦁🍎🌹🎈🐯🍋🌷🥁🐘🍇🌴🎸🐴🍒🌵🚂🐫🥭🌾⛵🦌🍉🌙⚓🐰🥥🌞🏰🐼🥕🌊⛺🦒🌽🗻🏮🦚🍯🐬🚲🦜🍵🐳🦅🐟🦢🦆🐧"
    )


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_name_is_short_and_means_one_table_whatever_language_it_is_typed_in(code):
    for table in ONE_OF_EACH:
        name = table_name(Pen(voice(code)), table)
        _, word, digits = name.split()
        assert len(word) <= 8
        for typed in (name, word, f"{word.upper()} {digits}", f"{word.lower()}42"):
            assert list(filter(Sought.read(typed).means, ONE_OF_EACH)) == [table], typed


@pytest.mark.parametrize(
    "typed",
    [
        " peacock-42 ",
        "**Peacock 42**",
        "طاووس ٤٢",
        "मोर ४२",
        "🦚",
        "🦚 42",
        "42",
        "friday NIGHT",
        "👉 🦚 Peacock 42 · 🦁 Lion 17 · 123456789012 · Your turn",
        "\u200f\u2067🦚\u00a0طاووس\u00a0۴۲ | \u2068Sara\u2069 | ۲۰۲۷-۰۱-۰۲\u2069",
    ],
)
def test_a_table_is_found_as_people_type_and_paste_it(typed):
    sought = Sought.read(typed)
    assert sought.number is None
    assert sought.means(TABLE)
    assert sought.suggests(TABLE)


def test_a_persian_word_is_found_from_an_arabic_or_urdu_keyboard():
    for typed, english in (("كاكتوس", "Cactus"), ("چاي", "Tea"), ("قلعة", "Castle"), ("اهو", "Deer")):
        assert [one.english for one in Sought.read(typed).emblems] == [english]


@pytest.mark.parametrize("typed", ["", "pea", "Peacock 4", "4", "طاو", "sar", "fri", "43200"])
def test_a_beginning_suggests_a_table_and_never_means_it(typed):
    assert Sought.read(typed).suggests(TABLE)
    assert not Sought.read(typed).means(TABLE)


@pytest.mark.parametrize("typed", ["Peacock 43", "Peacock 420", "Lion 42", "43", "xyz 42", "9" * 100, "²"])
def test_anything_else_does_neither(typed):
    assert not Sought.read(typed).suggests(TABLE)
    assert not Sought.read(typed).means(TABLE)


@pytest.mark.parametrize("form", ["{}", " `{}` ", "#{}", "Table \u2066{}\u2069", "Final · Ali – Sara · {}"])
def test_a_pasted_number_is_read(form):
    assert Sought.read(form.format(PEACOCK_42)).number == PEACOCK_42
    assert Sought.read(form.format(voice("fa").number(PEACOCK_42))).number == PEACOCK_42


def test_new_tables_share_no_emblem_until_all_are_taken_and_then_no_name():
    chance, numbers = random.Random(1), []
    for _ in range(300):
        numbers.append(told_from(numbers, chance.choice(NUMBERS)))
    assert len({name_of(one).emblem for one in numbers[: len(EMBLEMS)]}) == len(EMBLEMS)
    assert len({*map(name_of, numbers)}) == 300


def test_a_number_keeps_its_twelve_digits_and_is_given_when_every_name_is_taken():
    assert told_from([NUMBERS[-1]], NUMBERS[-1]) in NUMBERS[:-1]
    assert told_from(NUMBERS[:4320], PEACOCK_42) == PEACOCK_42
