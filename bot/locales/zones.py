"""Time zones by the names that people type: a city, a country or an IANA name, in any of the bot's languages."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.locales.voice import LANGUAGES, N_, Voice, voice

SUGGESTED = 25  # a menu's worth

LIKELY = {
    "UTC": N_("UTC (world time)"),
    "Asia/Tehran": N_("Tehran"),
    "Asia/Kabul": N_("Kabul"),
    "Asia/Karachi": N_("Karachi"),
    "Asia/Kolkata": N_("Delhi"),
    "Asia/Dubai": N_("Dubai"),
    "Europe/Istanbul": N_("Istanbul"),
    "Europe/Berlin": N_("Berlin"),
    "Europe/Amsterdam": N_("Amsterdam"),
    "Europe/London": N_("London"),
    "America/Paramaribo": N_("Paramaribo"),
    "America/Toronto": N_("Toronto"),
    "America/New_York": N_("New York"),
    "America/Chicago": N_("Chicago"),
    "America/Los_Angeles": N_("Los Angeles"),
    "Australia/Sydney": N_("Sydney"),
}

# Places where these games are played, after which no zone is named.
_ALSO = {
    "Asia/Tehran": "Mashhad مشهد Isfahan Esfahan اصفهان Shiraz شیراز Tabriz تبریز Karaj کرج Ahvaz اهواز Qom قم "
    "Rasht رشت Kerman کرمان Kermanshah کرمانشاه Yazd یزد Urmia ارومیه طهران",
    "Asia/Kabul": "Herat هرات",
    "Asia/Karachi": "Lahore لاهور Islamabad اسلام‌آباد Rawalpindi Peshawar Faisalabad "
    "راولپنڈی پشاور Multan ملتان",
    "Asia/Kolkata": "NewDelhi دهلی‌نو Mumbai بمبئی Bangalore Bengaluru Chennai दिल्ली नईदिल्ली मुंबई "
    "Lucknow लखनऊ Amritsar अमृतसर",
    "Asia/Dubai": "UAE امارات AbuDhabi ابوظبی دوبی",
    "Europe/Istanbul": "Ankara آنکارا Izmir ازمیر Turkey",
    "Europe/Berlin": "Hamburg هامبورگ Frankfurt فرانکفورت Munich München مونیخ Cologne Köln کلن",
    "Europe/Amsterdam": "Rotterdam روتردام TheHague DenHaag لاهه Utrecht Holland",
    "Europe/London": "UK England انگلیس انگلستان Manchester منچستر",
    "America/Toronto": "Ottawa اتاوا مونترال",
    "America/Edmonton": "Calgary کلگری",
    "America/New_York": "Washington واشنگتن Boston بوستون Atlanta Miami NYC EST EDT",
    "America/Denver": "MST MDT",
    "America/Chicago": "Houston هیوستون Dallas دالاس",
    "America/Los_Angeles": "LA California کالیفرنیا SanFrancisco سانفرانسیسکو SanDiego Seattle سیاتل لس‌آنجلس PST PDT",
    "UTC": "UTC GMT Etc/UTC",
}
_COUNTRIES_ALSO = {"US": "USA US America آمریکا"}
_SAME_LETTER = str.maketrans("يىكۀةہھ−", "ییکهههه-")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?(\d\d))?")


class Found(NamedTuple):
    """The zone that a typed name means, or else some suggestions."""

    zone: str | None
    near: Sequence[str] = ()  # what they may have meant


def city(t: Voice, zone: str) -> str:
    return t(LIKELY[zone]) if zone in LIKELY else zone.rpartition("/")[2].replace("_", " ")


def checked(zone: str) -> str:
    if zone not in _every_zone():
        raise ValueError(zone)
    return zone


def prepare() -> None:
    """Does the slow part of the first `find`, which can be done while someone types."""
    _names()


def find(typed: str, now: float) -> Found:
    """Finds a zone, and never guesses. The first call reads all names of places, so keep it off the event loop."""
    if offset := _OFFSET.fullmatch("".join(typed.casefold().translate(_SAME_LETTER).split())):
        # An offset does not say whether the clocks change in summer, and a city does.
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * int(f"{offset[1]}1")
        cities = (*LIKELY, *(zone for code, zones in _by_country().items() if code != "AQ" for zone in zones))
        return _among(
            zone for zone in cities if datetime.fromtimestamp(now, ZoneInfo(zone)).utcoffset() == ahead
        )
    names, key = _names(), _folded(typed)
    if exact := names.get(key):
        return Found(exact[0]) if len(exact) == 1 else _among(exact)
    if before_comma := names.get(_folded(re.split("[,،]", typed)[0])):  # London, Ontario is not London
        return _among(before_comma)
    begun = [name for name in names if len(key) > 2 and name.startswith(key)]
    return _among(
        zone for name in (*difflib.get_close_matches(key, names, 5, 0.75), *begun) for zone in names[name]
    )


def _among(zones: Iterable[str]) -> Found:
    return Found(None, list(dict.fromkeys(zones))[:SUGGESTED])


def _folded(text: str) -> str:
    """The text without case, accents, spaces, punctuation, or the Arabic and Urdu forms of Persian letters."""
    return "".join(
        filter(str.isalnum, unicodedata.normalize("NFKD", text.translate(_SAME_LETTER)).casefold())
    )


def _data(name: str) -> list[str]:
    return resources.files("tzdata").joinpath(name).read_text("utf-8").splitlines()


@cache
def _every_zone() -> frozenset[str]:
    return frozenset(_data("zones"))


@cache
def _by_country() -> Mapping[str, list[str]]:
    zones = defaultdict(list)
    for line in _data("zoneinfo/zone.tab"):
        if not line.startswith("#"):
            country, _, zone, *_ = line.split("\t")
            zones[country].append(zone)
    zones["DE"] = ["Europe/Berlin"]  # its other zone is one village, with the same time
    return {country: sorted(theirs, key=lambda zone: zone not in LIKELY) for country, theirs in zones.items()}


@cache
def _names() -> Mapping[str, Sequence[str]]:
    names: dict[str, Sequence[str]] = {}
    for name, zones in _named():
        names.setdefault(_folded(name), zones)
    return names


def _named() -> Iterator[tuple[str, Sequence[str]]]:
    """Where two read alike, the first wins."""
    countries, aliases = _by_country(), get_global("zone_aliases")
    cities = [zone for zones in countries.values() for zone in zones]
    yield from ((name, [zone]) for zone, names in _ALSO.items() for name in names.split())
    yield from ((name, countries[code]) for code, names in _COUNTRIES_ALSO.items() for name in names.split())
    for code in LANGUAGES:
        locale = Locale.parse(code, sep="-")
        yield from ((voice(code)(name), [zone]) for zone, name in LIKELY.items())
        yield from ((locale.territories.get(country, country), zones) for country, zones in countries.items())
        for zone in cities:
            if known := locale.time_zones.get(zone) or locale.time_zones.get(aliases.get(zone, "")):
                yield known.get("city", zone), [zone]
    for zone in (*cities, *sorted(_every_zone())):
        if not zone.startswith(("Etc/", "GMT")):  # their signs are reversed, and folding would drop them
            yield zone, [zone]
            yield zone.rpartition("/")[2], [zone]
