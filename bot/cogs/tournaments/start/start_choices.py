"""The autocomplete of a start time: how it will be read, before it is sent.

Discord's apps sometimes send a picked choice's label in place of its value. So the two are the same, and
`start_time` reads a label by its time, date and offset alone.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, tzinfo

from discord.app_commands import Choice

from bot.cogs.tournaments.start import start_time
from bot.delivery.sync.reply import DEFER_AFTER
from bot.hosting.preference_cache import PreferenceCache, voice_for
from bot.locales import zones
from bot.locales.voice import N_, Voice
from bot.routing.request import Request
from bot.table.refusal import Refusal

LONGEST = 100  # Discord's limit on a label
SUGGESTED = ("in 30m", "in 1h", "today 20:00", "tomorrow 20:00", "friday 20:00", "saturday 20:00")

# Translators: Before a time, as in "Today 20:00".
_NEAR_DAYS = (N_("Today"), N_("Tomorrow"))
_WEEKDAYS = (
    *(N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday")),
    *(N_("Friday"), N_("Saturday"), N_("Sunday")),
)


async def answer(preferences: PreferenceCache, request: Request, typed: str) -> list[Choice[str]]:
    """Stores nothing and needs no table, so any process can answer."""
    user, realm = request.person.id, request.place.realm
    player, settings = preferences.player(user), preferences.realm(realm)
    try:
        await asyncio.wait_for(preferences.load([user], [realm]), DEFER_AFTER)
    except TimeoutError:  # an autocomplete cannot be deferred, and the zone is not known
        return []
    t = voice_for(replace(player.value, app_language=request.app_language), settings.value)
    return choices(t, typed.strip(), request.at, settings.value.zone)


def choices(t: Voice, typed: str, now: float, zone: tzinfo) -> list[Choice[str]]:
    """The ways to read what was typed. If there is none, the reason and some usual times."""
    advice = []
    try:
        moments = start_time.readings(
            f"at {typed}" if typed.isdecimal() and len(typed) < 3 else typed, now, zone
        )
    except Refusal as refusal:
        moments = _suggested(now, zone)
        if typed:  # picking the advice keeps what was typed, so it is refused and starts nothing
            advice = [Choice(name=_advice(t, refusal)[:LONGEST], value=typed[:LONGEST])]
    labels = dict.fromkeys(_label(t, moment, now, zone) for moment in moments)
    return [*advice, *(Choice(name=label, value=label) for label in labels)]


def _suggested(now: float, zone: tzinfo) -> list[float]:
    moments = []
    for typed in SUGGESTED:
        with suppress(Refusal):  # this evening may be over
            moments.append(start_time.read(typed, now, zone))
    return sorted(moments)


def _advice(t: Voice, refusal: Refusal) -> str:
    if refusal.message == start_time.OUT_OF_RANGE:
        return t(refusal.message, **refusal.values)
    # Translators: At most 100 characters, with no formatting. The bot must be able to read the examples.
    return t("Not a time yet. Try: in 30m, 20:00, tomorrow 8pm")


def _label(t: Voice, moment: float, now: float, zone: tzinfo) -> str:
    """Such as "Tomorrow 19:30 (2026-12-26, Tehran, UTC+03:30)". It is to the minute, and never in the past."""
    there = datetime.fromtimestamp(max(moment // 60, now // 60 + 1) * 60, zone)
    days_away = (there.date() - datetime.fromtimestamp(now, zone).date()).days
    day = t(_NEAR_DAYS[days_away] if days_away in (0, 1) else _WEEKDAYS[there.weekday()])
    digits = str.maketrans("0123456789", t.language.digits)
    clock, date = f"{there:%H:%M}".translate(digits), str(there.date()).translate(digits)
    where = ["UTC"] if str(zone) == "UTC" else [zones.city(t, str(zone)), f"UTC{there.isoformat()[-6:]}"]
    if t.language.rtl:  # or the figures would change places
        details = "، ".join(f"\u2068{one}\u2069" for one in (date, *where))
        return f"\u200f\u2067{day} {clock} ({details})\u2069"
    return f"{day} {clock} ({', '.join((date, *where))})"
