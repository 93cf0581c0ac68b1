"""A start time's autocomplete shows each reading, and a picked one is read as it is shown."""

import random
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.cogs.tournaments.start import start_choices, start_time
from bot.locales.voice import LANGUAGES, voice
from bot.table.refusal import Refusal
from tests.cogs.tournaments.test_start_time import NOW, PARTS_OF_THE_DAY, TEHRAN, TYPED

WAYS = [typed for ways in (*TYPED.values(), *PARTS_OF_THE_DAY.values()) for typed in ways]


def labels(typed, code="en", zone=TEHRAN):
    return [one.name for one in start_choices.choices(voice(code), typed, NOW, zone)]


def test_both_readings_are_shown_with_their_date_and_zone():
    both = ["Today 21:00 (2026-12-25, Tehran, UTC+03:30)", "Tomorrow 09:00 (2026-12-26, Tehran, UTC+03:30)"]
    assert labels("9:00") == labels("9") == both
    assert labels("monday 8pm", "nl", UTC) == ["Maandag 20:00 (2026-12-28, UTC)"]


def test_with_nothing_typed_some_usual_times_are_offered():
    offered = [label.partition(" (")[0] for label in labels("")]
    assert offered == ["Today 18:30", "Today 19:00", "Today 20:00", "Tomorrow 20:00"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_advice_comes_first_starts_nothing_and_gives_examples_that_work(code):
    for typed in ("2020-01-01", "x" * 100, "soon"):
        advice, *rest = start_choices.choices(voice(code), typed, NOW, TEHRAN)
        assert [one.name for one in rest] == labels("", code)
        for sent in (advice.name, advice.value):
            with pytest.raises(Refusal):
                start_time.read(sent, NOW, TEHRAN)
    examples = re.split("[,،] ", advice.name.partition(": ")[2])
    assert [(start_time.read(one, NOW, TEHRAN) - NOW) / 3600 for one in examples] == [0.5, 2, 26]


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_picked_choice_is_read_as_shown_in_any_zone_at_any_time_of_year(code):
    chance = random.Random(code)
    for name in sorted(one for one in available_timezones() if "/" in one and not one.startswith("Etc/")):
        zone, now, typed = ZoneInfo(name), NOW + chance.uniform(0, 365 * 86400), chance.choice(WAYS)
        try:
            meant = start_time.readings(typed, now, zone)
        except Refusal:
            continue
        for choice, moment in zip(start_choices.choices(voice(code), typed, now, zone), meant, strict=True):
            assert len(choice.name) <= 100
            assert f"{datetime.fromtimestamp(moment, zone):%R}" in re.sub(
                r"\d", lambda d: str(int(d[0])), choice.name
            )
            for sent in (choice.name, choice.value):
                assert start_time.readings(sent, now, TEHRAN) == [moment // 60 * 60]
                assert not (start_time.is_guess(sent))
                assert not (start_time.needs_zone(sent))


def test_whatever_is_half_typed_gets_an_answer():
    chance = random.Random(1)
    words = [word for typed in WAYS for word in typed.split()]
    jumbles = [" ".join(chance.sample(words, 3)) for _ in range(500)]
    odd = ["²", "99:99 (2027-13-45, UTC+99:99)", "9999-12-31 24:00", "0001-01-01", "feb 29", "om half 0"]
    for typed in (*(typed[: chance.randrange(len(typed))] for typed in WAYS), *jumbles, *odd):
        found = labels(typed)
        assert 0 < len(found) <= 25
        assert all(0 < len(label) <= 100 for label in found)
