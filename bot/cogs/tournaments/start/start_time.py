"""Reads a time as people type it, in any of the bot's languages."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.cogs.tournaments.start import start_days
from bot.cogs.tournaments.start.start_words import familiar
from bot.locales.voice import N_
from bot.table.refusal import Refusal

FURTHEST_DAYS = 60
OUT_OF_RANGE = N_("The start must be in the future, and within {n} days.")
EVENING = 20  # for a day that comes with no time
FIRST_HOUR, FIRST_HOUR_TODAY = 10, 7  # the earliest hour that is read as morning without am or pm
DAWN = 6


class _Part(NamedTuple):
    """A part of the day. Hours from 24 on are in the night after it."""

    hours: range
    usual: int


_PARTS = {  # where two are typed, the first of these counts
    "midnight": _Part(range(22, 30), 24),
    "morning": _Part(range(12), 10),
    "afternoon": _Part(range(12, 24), 15),
    "noon": _Part(range(10, 19), 12),
    "night": _Part(range(18, 30), EVENING),
    "evening": _Part(range(16, 28), EVENING),
    "tonight": _Part(range(17, 29), EVENING),
}
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "دقیقه"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "ساعت"), 3600),
    **dict.fromkeys(("d", "day", "days", "روز"), 86400),
    **dict.fromkeys(("w", "week", "weeks", "هفته"), 7 * 86400),
}

_STAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>|(\d{10})")
# A label of `start_choices`, whose words may be in any language.
_LABEL = re.compile(r"[^\d()]*(\d\d:\d\d) \((\d{4}-\d\d-\d\d) [^()]*?utc([+-]\d\d:\d\d)?\)")
_SPAN = re.compile(r"(\d{1,5}(?:\.\d+)?) ?([^\W\d]+)")
_AFTER_SPAN = re.compile(r"in|and|from|now|و|دیگر|دیگه|بعد")
_CLOCK = re.compile(r"(?<!\S)(?:(at|ساعت) )?(\d\d?)(?:[:.](\d\d))? ?(am|pm)?(?!\S)")
_FILLER = re.compile(rf"\b(?:at|in|this|ساعت|{'|'.join(_PARTS)})\b")
_JOINTS = re.compile(r"(?<=\d)t(?=\d)|(?<=\d)(?:st|nd|rd|th)\b|(?<=[^\W\d])(?=\d\d?[:ap])|\bon\b")
_UTC = re.compile(r" ?(?:utc|gmt)$")


class _Clock(NamedTuple):
    hour: int
    minute: int = 0
    half: str | None = None  # am or pm
    padded: bool = False  # typed with a leading zero, as on a clock of 24 hours


class _Typed(NamedTuple):
    day: str
    part: str | None
    clock: _Clock | None

    @property
    def either_half(self) -> bool:
        clock = self.clock
        return bool(clock and not (self.part or clock.half or clock.padded) and clock.hour <= 12)


def read(typed: str, now: float, zone: tzinfo) -> float:
    """The likeliest reading of a typed time."""
    return readings(typed, now, zone)[0]


def readings(typed: str, now: float, zone: tzinfo) -> list[float]:
    """Every start that the text could mean, the likeliest first. Raises a `Refusal` if there is none."""
    text = familiar(typed)
    zone = UTC if _UTC.search(text) else zone
    try:
        fixed = _absolute(text, now)
        moments = _on_the_clock(text, datetime.fromtimestamp(now, zone)) if fixed is None else [fixed]
    except (ValueError, OverflowError):
        raise Refusal(
            # Translators: The examples are typed, so they stay in English.
            N_("I cannot read that start time. Try `in 30m`, `20:00`, `tomorrow 19:30` or `{date} 20:00`."),
            date=str(datetime.fromtimestamp(now, zone).date() + timedelta(7)),
        ) from None
    if not (moments and now < moments[0] <= now + FURTHEST_DAYS * 86400):
        raise Refusal(OUT_OF_RANGE, n=FURTHEST_DAYS)
    return [one for one in moments if one <= now + FURTHEST_DAYS * 86400]


def needs_zone(typed: str) -> bool:
    text = familiar(typed)
    return _absolute(text, 0) is None and not _UTC.search(text)


def is_guess(typed: str) -> bool:
    """Whether a time that `read` took could be morning or evening."""
    text = familiar(typed)
    return _absolute(text, 0) is None and _split(text).either_half


def _absolute(text: str, now: float) -> float | None:
    """Reads a time that needs no zone: a timestamp, an autocomplete label or a span from now."""
    if stamp := _STAMP.fullmatch(text):
        return float(stamp[1] or stamp[2])
    if label := _LABEL.fullmatch(text):
        return datetime.fromisoformat(f"{label[2]}T{label[1]}{label[3] or 'Z'}").timestamp()
    spans, rest = _SPAN.findall(text), _SPAN.sub(" ", text).split()
    if spans and all(unit in _UNITS for _, unit in spans) and all(map(_AFTER_SPAN.fullmatch, rest)):
        return now + sum(float(count) * _UNITS[unit] for count, unit in spans)
    return None


def _on_the_clock(text: str, now: datetime) -> list[float]:
    """The readings that are still to come, the likeliest first."""
    typed, found = _split(text), []
    minute = typed.clock.minute if typed.clock else 0
    for choice, days in enumerate(start_days.meanings(typed.day, now.date())):
        for hour in _hours(typed):
            for day in days:
                wall = datetime.combine(day, time(), now.tzinfo) + timedelta(hours=hour, minutes=minute)
                # As summer time ends an hour comes twice. In the hour that its start skips, the second is earlier.
                first, second = wall.timestamp(), wall.replace(fold=1).timestamp()
                if to_come := [one for one in {first, max(first, second)} if one > now.timestamp()]:
                    found += [
                        (choice, _unlikely(typed, hour, today=day == now.date()), one) for one in to_come
                    ]
                    break
    return list(dict.fromkeys(moment for *_, moment in sorted(found)))


def _split(text: str) -> _Typed:
    """Splits out the day, the part of the day and the hour. A bare number is an hour only beside a day or a part of one."""
    text = " ".join(_JOINTS.sub(" ", _UTC.sub("", text)).split())
    words = text.split()
    part = next((name for name in _PARTS if name in words), None)
    for found in (None, *sorted(_CLOCK.finditer(text), key=_like_an_hour, reverse=True)):
        rest = f"{text[: found.start()]} {text[found.end() :]}" if found else text
        day = " ".join(_FILLER.sub(" ", rest).split()) or ("today" if "tonight" in words else "")
        told = day or part or (found and (found[1] or found[3] or found[4]))
        if told and start_days.meanings(day, date(2000, 1, 1)):  # in a leap year, any day of a month exists
            clock = found and _Clock(int(found[2]), int(found[3] or 0), found[4], found[2].startswith("0"))
            return _Typed(day, part, clock)
    raise ValueError(text)


def _like_an_hour(found: re.Match[str]) -> tuple[bool, bool, int]:
    """Ranks a number as the hour: first one with "at", minutes or am/pm, then one with no month beside it, then the last."""
    beside = found.string[: found.start()].split()[-1:] + found.string[found.end() :].split()[:1]
    return bool(found[1] or found[3] or found[4]), not any(map(start_days.is_month, beside)), found.start()


def _hours(typed: _Typed) -> list[int]:
    """The hours that the text could mean, counted from the day's midnight."""
    part, clock = _PARTS.get(typed.part or ""), typed.clock
    if clock is None:
        return [part.usual if part else EVENING]
    if clock.hour > 24 or clock.minute > 59:
        raise ValueError(clock)
    early = clock.hour % 12
    if clock.hour > 12 or clock.hour == 0:
        hours = [clock.hour, clock.hour + 24]
    elif clock.half == "am":
        hours = [early, early + 24]
    elif clock.half == "pm" and early:
        hours = [early + 12]
    else:
        hours = [early, early + 12, early + 24]  # even 12pm is midnight, if it is said of the night
    if part:
        return [_within(part, hours, clock)]
    if clock.hour == 12:
        return {"am": [0, 24], "pm": [12], None: [12, 24]}[clock.half]
    return hours[:2] if typed.either_half else hours[:1]


def _within(part: _Part, hours: list[int], clock: _Clock) -> int:
    at_night = 24 in part.hours
    if at_night and clock.hour <= DAWN and (clock.half == "am" or (clock.padded and clock.hour < DAWN)):
        return clock.hour + 24
    if inside := [one for one in hours if one in part.hours]:
        return inside[0]
    if at_night and hours[0] > 12:  # "17:00 at night" is early for the night, but leaves no doubt
        return hours[0]
    raise ValueError(clock)


def _unlikely(typed: _Typed, hour: int, *, today: bool) -> bool:
    """Whether an hour typed without am or pm falls when few people play cards."""
    return typed.either_half and not (FIRST_HOUR_TODAY if today else FIRST_HOUR) <= hour < 24
