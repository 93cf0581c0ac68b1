"""Reads the day of a start time, once `start_words` has put it into familiar words."""

import re
from datetime import date, timedelta

_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "پسفردا": 2}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]

_WEEKDAY = re.compile(r"(?P<eve>before )?(?P<next>next )?(?P<name>[a-z]+)(?P<after> ?(?:آینده|بعدی?))?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_NAMED_MONTH = re.compile(r"(?:(\d\d?) ?([a-z]{3,})|([a-z]{3,}) ?(\d\d?))(?: ?(\d{4}))?")
_NOWRUZ_1400 = date(2021, 3, 21)
_DAY, _WEEK = timedelta(1), timedelta(7)


def meanings(day: str, today: date) -> list[list[date]]:
    """The possible meanings of a typed day, the likeliest first, or none if it is not a day.

    Each meaning lists its dates, of which the caller takes the first that is not past. Yesterday may be
    among them, as its night lasts into today.
    """
    if not day:
        return [[today - _DAY, today, today + _DAY]]
    if day in _DAYS_AHEAD:
        return [[today - _DAY, today] if day == "today" else [today + _DAYS_AHEAD[day] * _DAY]]
    if (found := _WEEKDAY.fullmatch(day)) and (weekday := _named(found["name"], _WEEKDAYS)) is not None:
        first = today + (weekday - bool(found["eve"]) - today.weekday()) % 7 * _DAY
        if not (found["next"] or found["after"]):
            return [[first - _WEEK, first, first + _WEEK]]
        if first.weekday() > today.weekday():  # to some, "next Friday" is that of next week
            return [[first], [first + _WEEK]]
        return [[first + _WEEK if first == today else first]]
    if found := _YEAR_FIRST.fullmatch(day):
        year, month, number = map(int, found.groups())
        return [[(_solar if 1400 <= year < 1500 else date)(year, month, number)]]
    if (found := _NAMED_MONTH.fullmatch(day)) and (
        index := _named(found[2] or found[3], _MONTHS)
    ) is not None:
        month, number = index + 1, int(found[1] or found[4])
        year = int(found[5] or today.year + ((month, number) < (today.month, today.day)))
        return [[date(year, month, number)]]
    return []


def is_month(word: str) -> bool:
    return _named(word, _MONTHS) is not None


def _named(word: str, names: list[str]) -> int | None:
    return next((index for index, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None)


def _solar(year: int, month: int, day: int) -> date:
    """Iran's calendar, which has eight leap years in 33."""
    if not (1 <= month <= 12 and 1 <= day <= (31 if month < 7 else 30)):
        raise ValueError(month, day)
    leaps = sum((25 * past + 11) % 33 < 8 for past in range(1400, year))
    return _NOWRUZ_1400 + timedelta(
        365 * (year - 1400) + leaps + 30 * (month - 1) + min(month - 1, 6) + day - 1
    )
