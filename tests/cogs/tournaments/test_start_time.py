"""A start is read as people type it, in the realm's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.cogs.tournaments.start import start_time
from bot.table.refusal import Refusal

TEHRAN = ZoneInfo("Asia/Tehran")
NOW = datetime(2026, 12, 25, 18, tzinfo=TEHRAN).timestamp()  # a Friday
TYPED = {
    "2026-12-25 18:30": [
        "in 30m",
        "in half an hour",
        "نیم ساعت دیگه",
        "30 minutes",
        "۳۰ دقیقه دیگر",
        f"<t:{NOW + 1800:.0f}:R>",
    ],
    "2026-12-25 19:30": [
        "1h30m",
        "in an hour and a half",
        "یک ساعت و نیم دیگر",
        "in 1 hour and 30 minutes",
        "1.5h",
        "7:30 PM",
        "19.30",
    ],
    "2026-12-25 20:00": ["20:00", "۲۰:۰۰", "8pm", "tonight at 8", "امشب ساعت ۸", "friday"],
    "2026-12-26 09:00": ["09:00", "9am tomorrow", "شنبه ۹ صبح"],
    "2026-12-26 19:30": ["tomorrow 19:30", "فردا ۱۹:۳۰", "فردا۱۹:۳۰", "Sat 19:30", "1405/10/05 19:30"],
    "2027-01-01 17:00": ["friday 17:00", "2027-01-01T17:00", "1 Jan 17:00", "January 1st, 2027 at 5pm"],
    "2026-12-25 19:00": [
        "in an hour",
        "in an hr",
        "in een uur",
        "یک ساعت دیگر",
        "یه ساعت دیگه",
        "7 p.m.",
        "15:30 UTC",
    ],
    "2026-12-25 21:00": ["9:00", "at 9", "ساعت ۹", "ساعت نه شب", "سه ساعت دیگر"],
    "2026-12-26 00:00": ["midnight", "midnight tonight", "tonight at 12", "نیمه‌شب"],
    "2026-12-26 10:30": ["tomorrow 10:30", "فردا ساعت ده و نیم"],
    "2026-12-26 12:00": ["noon", "noon tomorrow", "tomorrow at 12"],
    "2026-12-26 17:00": ["5:00", "tomorrow at 5"],
    "2027-01-01 20:00": ["next friday 8pm", "جمعه آینده ساعت ۸"],
    "2026-12-25 18:45": ["over 45 minuten", "45 منٹ بعد", "45 मिनट में", "45 minute baad"],
    "2026-12-25 22:00": ["over 4 uur", "vanavond om 10 uur", "22.00 uur", "4 ghante baad", "آج رات 10 بجے"],
    "2026-12-26 20:00": ["morgen 20:00", "morgen om 20 uur", "kal 8 baje", "کل شام 8 بجے", "कल रात ८ बजे"],
    "2026-12-27 09:00": ["overmorgen 09:00", "zondag 09:00", "اتوار کو صبح 9 بجے", "परसों सुबह 9 बजे"],
    "2027-01-05 20:00": ["2027-01-05", "jan 5", "5 jan", "۱۴۰۵/۱۰/۱۵"],
}


def test_every_usual_way_to_say_a_time_is_read():
    for meant, ways in TYPED.items():
        for typed in ways:
            assert f"{datetime.fromtimestamp(start_time.read(typed, NOW, TEHRAN), TEHRAN):%F %R}" == meant, (
                typed
            )


def test_what_is_unclear_past_or_far_off_is_refused():
    for typed in ("soon", "20", "25:00", "1/2", "2027-02-30", " ", "at", "30 lightyears", "²"):
        with pytest.raises(Refusal, match="cannot read"):
            start_time.read(typed, NOW, TEHRAN)
    for typed in ("today 9am", "2020-01-01", "in 61 days", "0m", "<t:1>"):
        with pytest.raises(Refusal, match="in the future"):
            start_time.read(typed, NOW, TEHRAN)


def test_only_an_hour_that_could_be_morning_or_evening_is_a_guess():
    assert all(map(start_time.is_guess, ("8:30", "tomorrow at 8", "ساعت ۹")))
    assert not any(map(start_time.is_guess, ("08:30", "20:00", "8pm", "tonight at 8", "in 8h", "jan 5")))
    assert not start_time.needs_zone("20:00 UTC")


def shown(typed, now=NOW, zone=TEHRAN):
    return [f"{datetime.fromtimestamp(one, zone):%a %R}" for one in start_time.readings(typed, now, zone)]


PARTS_OF_THE_DAY = {
    "Sat 00:30": ["tonight 00:30", "tonight 12:30", "tonight 12:30am", "امشب ۱۲ و نیم", "vannacht om half 1"],
    "Sat 01:00": [
        *("tonight 1am", "1am tonight", "tonight at 1", "friday night 1am", "1 at night", "1 in the morning"),
        *("ساعت ۱ شب", "امشب ساعت یک", "۱ بامداد", "یک نصف شب", "ساعت ۱ بعد از نیمه‌شب", "جمعه‌شب ساعت ۱"),
        *("vannacht om 1 uur", "1 uur 's nachts", "aaj raat 1 baje", "آج رات 1 بجے", "आज रात १ बजे"),
    ],
    "Sat 00:00": [
        "12am",
        "tonight 12am",
        "tonight 12pm",
        "۱۲ شب",
        "middernacht",
        "aadhi raat",
        "24:00",
        "today 12am",
    ],
    "Sat 05:00": ["tonight 5am", "tonight 05:00", "raat 5 baje"],
    "Sat 09:00": [
        "tomorrow morning at 9",
        "9 tomorrow morning",
        "morgenochtend 9 uur",
        "morgen 9 uur 's morgens",
    ],
    "Sat 11:00": ["فردا ساعت ۱۱ ظهر", "فردا یازده قبل از ظهر", "kal dopahar 11 baje", "کل دن 11 بجے"],
    "Sat 12:00": ["12pm", "tomorrow 12 noon", "فردا ظهر", "۱۲ ظهر فردا", "कल दोपहर 12 बजे"],
    "Sat 14:00": [
        *("tomorrow afternoon at 2", "2 in the afternoon", "فردا ۲ ظهر", "فردا ساعت ۲ بعد از ظهر"),
        *("morgenmiddag 2 uur", "zaterdag 2 uur 's middags", "کل دوپہر 2 بجے", "kal din mein 2 baje"),
    ],
    "Fri 20:00": [
        "this friday 8pm",
        "this evening",
        "tonight",
        "این جمعه ۸ شب",
        "۸ شب جمعه",
        "vrijdagavond 8 uur",
    ],
    "Fri 20:30": [
        "tonight 08:30",
        "8:30 this evening",
        "vanavond om half 9",
        "आज शाम साढ़े 8 बजे",
        "هشت و نیم شب",
    ],
    "Sat 22:00": ["tomorrow night 10pm", "فرداشب ساعت ۱۰", "morgenavond om 10 uur", "kal raat ko 10 baje"],
    "Sun 01:00": ["tomorrow night 1am", "فردا شب ساعت ۱", "zaterdagnacht 1 uur", "कल रात 1 बजे"],
    "Thu 21:00": ["شب جمعه ساعت ۹", "پنج‌شنبه ۹ شب", "پنج شنبه شب ساعت نه"],
    "Tue 20:00": [
        "5 jan evening",
        "۸شب 5 jan",
        "shaam 8 baje jan 5",
        "8 in the evening on the 5th of january",
        "jan 5 8pm",
        "8pm on the 5th of january",
        "jan 5, 8 in the evening",
        "سه‌شنبه",
    ],
}


def test_a_part_of_the_day_leaves_one_reading():
    for meant, ways in PARTS_OF_THE_DAY.items():
        assert {typed: shown(typed) for typed in ways} == {typed: [meant] for typed in ways}
        assert not any(map(start_time.is_guess, ways))


def test_an_hour_outside_its_part_of_the_day_is_refused():
    for typed in ("tomorrow morning 20:00", "tonight 9am", "tomorrow morning 8pm", "فردا ۹ ظهر"):
        with pytest.raises(Refusal, match="cannot read"):
            start_time.read(typed, NOW, TEHRAN)


def test_after_midnight_the_night_is_still_that_of_the_day_before():
    late = NOW + 6.25 * 3600
    for typed in ("tonight 1am", "friday night 1am", "ساعت ۱ شب", "vannacht 1 uur"):
        assert start_time.read(typed, late, TEHRAN) == late + 45 * 60
    assert shown("tonight 10pm", late) == ["Sat 22:00"]
    assert shown("tonight 1am", late + 3600) == ["Sun 01:00"]


def test_what_could_mean_two_times_has_both_with_the_likelier_first():
    assert shown("9:00") == ["Fri 21:00", "Sat 09:00"]
    assert shown("tomorrow at 5") == ["Sat 17:00", "Sat 05:00"]
    assert shown("tomorrow at 12") == ["Sat 12:00", "Sun 00:00"]
    assert shown("sunday 12am") == ["Sun 00:00", "Mon 00:00"]
    assert start_time.readings("next sunday 6pm", NOW, TEHRAN) == [NOW + 2 * 86400, NOW + 9 * 86400]


def test_summer_time_moves_no_clock_time():
    zone = ZoneInfo("Europe/Amsterdam")
    spring, autumn = (datetime(2027, *day, 18, tzinfo=zone).timestamp() for day in ((3, 27), (10, 30)))
    assert start_time.read("tomorrow 6pm", spring, zone) == spring + 23 * 3600
    assert start_time.read("tomorrow 6pm", autumn, zone) == autumn + 25 * 3600
    assert shown("tonight 2:30", spring, zone) == ["Sun 03:30"], "that hour is skipped"
    assert start_time.readings("tonight 2:30", autumn, zone) == [autumn + 8.5 * 3600, autumn + 9.5 * 3600]
    assert start_time.readings("02:30", autumn + 9 * 3600, zone) == [autumn + 9.5 * 3600]
