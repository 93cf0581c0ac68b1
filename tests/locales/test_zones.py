"""Finding a time zone by name, and where its months begin."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.locales import zones
from bot.locales.months import end_of, month_of
from bot.storage.people.preferences import RealmSettings

WINTER = 1_800_000_000


@pytest.mark.parametrize(
    ("zone", "typed"),
    [
        ("Asia/Tehran", ["tehran", " ASIA / Tehran ", "تهران", "ايران", "Mashhad", "شيراز"]),
        ("America/New_York", ["new  york", "america/new york", "نیو یورک"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("Europe/Berlin", ["Germany", "آلمان", "köln"]),
        ("Europe/Stockholm", ["استکهلم", "سوئد"]),
        ("UTC", ["utc", "GMT"]),
    ],
)
def test_a_zone_is_found_however_it_is_typed(zone, typed):
    assert {zones.find(one, WINTER).zone for one in typed} == {zone}


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("tehrn", ["Asia/Tehran"]),
        ("Canada", ["America/Toronto"]),
        ("London, Ontario", ["Europe/London"]),
        ("UTC+۳:۳۰", ["Asia/Tehran"]),
        ("gmt-5", ["America/Toronto"]),
        ("../../zone.tab", []),
        (" ", []),
    ],
)
def test_what_is_not_one_zone_is_never_guessed(typed, first):
    found = zones.find(typed, WINTER)
    assert (found.zone, list(found.near[:1])) == (None, first)


@pytest.mark.parametrize(
    ("zone", "month", "ends"),
    [
        ("Asia/Tehran", 202612, "2026-12-31T20:30Z"),
        ("Asia/Kathmandu", 202402, "2024-02-29T18:15Z"),
        ("Europe/Berlin", 202402, "2024-02-29T23:00Z"),
        ("Europe/Berlin", 202403, "2024-03-31T22:00Z"),  # summer time began that morning
        ("America/Asuncion", 202309, "2023-10-01T04:00Z"),  # its midnight was skipped
        ("America/Havana", 202010, "2020-11-01T04:00Z"),  # its midnight came twice
    ],
)
def test_a_month_ends_at_the_zones_own_midnight(zone, month, ends):
    moment, there = datetime.fromisoformat(ends).timestamp(), ZoneInfo(zone)
    assert end_of(month, there) == moment
    assert month_of(moment - 1e-6, there) == month < month_of(moment, there)


def test_a_zone_that_this_host_lacks_is_utc():
    assert {str(RealmSettings(time_zone=name).zone) for name in (None, "Mars/Olympus", "Asia", "../x")} == {
        "UTC"
    }


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("لاہور", "Asia/Karachi"),
        ("दिल्ली", "Asia/Kolkata"),
        ("भारत", "Asia/Kolkata"),
        ("Duitsland", "Europe/Berlin"),
        ("Suriname", "America/Paramaribo"),
    ],
)
def test_places_are_found_in_urdu_hindi_and_dutch(typed, zone):
    assert zones.find(typed, WINTER).zone == zone
