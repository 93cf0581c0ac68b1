"""Choosing a realm's time zone."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.locales import zones
from bot.locales.voice import Voice
from bot.storage.people.preferences import RealmSettings
from bot.ui.kit import ids
from bot.ui.kit.components import Choice, Part, Screen, Style, boxed, button, menu, question, rows
from bot.ui.kit.pen import Pen, quoted

PICKED, ASK, TYPED = "zone", "city", "typed"
BACK = "page:server"  # to the page that has the time zone
LONGEST = 60

_control = partial(ids.of_page, "house")


def section(pen: Pen, chosen: RealmSettings, now: float) -> list[Part]:
    t, current = pen.t, str(chosen.zone)
    return [
        pen.text("### " + t("Time zone"), "-# " + t("Months, and the day's deals, begin at midnight there.")),
        menu(_control(PICKED), t("Choose", "in an empty menu"), choices(t, current, now)),
        *rows([button(_control(ASK), t("Type another city"))]),
    ]


def choices(t: Voice, current: str, now: float) -> list[Choice]:
    return [_choice(t, zone, now, chosen=zone == current) for zone in dict.fromkeys((*zones.LIKELY, current))]


def city_question(t: Voice) -> Part:
    # Translators: At most 100 characters. America/Denver stays.
    example = t("Such as Hamburg, Pakistan or America/Denver")
    return question(
        # Translators: Also a form's title: at most 45 characters.
        _control(TYPED),
        t("Time zone"),
        t("A city, a country or a zone's name"),
        example,
        LONGEST,
    )


def not_found(pen: Pen, typed: str, near: Sequence[str], now: float) -> Screen:
    t, text = pen.t, quoted(" ".join(typed.split())[:LONGEST])
    said = (
        t(
            "“{text}” does not name one time zone, so nothing changed. Pick one of these, or type again.",
            text=text,
        )
        if near
        else t(
            "“{text}” is not a place that I know, so nothing changed. Pick a city with your time, or type your country.",
            text=text,
        )
    )
    return boxed(
        [
            pen.text(said),
            menu(_control(PICKED), t("Time zone"), [_choice(t, zone, now) for zone in near or zones.LIKELY]),
            *rows(
                [
                    button(_control(ASK), t("Type another city"), Style.BLUE),
                    button(_control(BACK), t("Never mind")),
                ]
            ),
        ]
    )


def _choice(t: Voice, zone: str, now: float, *, chosen: bool = False) -> Choice:
    clock = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    time = "".join(t.number(int(c)) if c.isdecimal() else c for c in clock)
    return Choice(zone, zones.city(t, zone), t("It is {time} there", time=time), chosen)
