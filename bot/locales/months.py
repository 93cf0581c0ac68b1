"""Seasons are calendar months. A month is a number such as 202612, so later is greater."""

import math
from datetime import datetime, tzinfo

from bot.locales.voice import N_, Voice

_NAMES = (
    *(N_("January {year}"), N_("February {year}"), N_("March {year}"), N_("April {year}")),
    *(N_("May {year}"), N_("June {year}"), N_("July {year}"), N_("August {year}")),
    *(N_("September {year}"), N_("October {year}"), N_("November {year}"), N_("December {year}")),
)


def month_of(moment: float, zone: tzinfo) -> int:
    there = datetime.fromtimestamp(math.floor(moment), zone)
    return there.year * 100 + there.month


def month_before(month: int) -> int:
    return month - 1 if month % 100 > 1 else month - 100 + 11


def end_of(month: int, zone: tzinfo) -> float:
    """The first moment of the next month."""
    year, number = divmod(month, 100)
    return datetime(year + number // 12, number % 12 + 1, 1, tzinfo=zone).timestamp()


def month_name(t: Voice, month: int) -> str:
    return t(_NAMES[month % 100 - 1], year=month // 100)


def is_month(text: str) -> bool:
    return (
        len(text) == 6 and text.isascii() and text.isdecimal() and text >= "1970" and "01" <= text[4:] <= "12"
    )
