"""The one form that sets a server up, and the answer to it."""

from bot.cogs.settings.pages import house_settings, time_zone
from bot.locales import zones
from bot.locales.voice import DEFAULT, Voice
from bot.storage.people.preferences import RealmSettings
from bot.ui.kit import ids
from bot.ui.kit.components import (
    Part,
    Screen,
    Style,
    boxed,
    button,
    channel_menu,
    form,
    form_field,
    menu,
    rows,
    text_input,
)
from bot.ui.kit.pen import Pen

LANGUAGE, ZONE, CITY, HOME = "language", "zone", "city", "home"
USUAL_ZONE = {
    "fa": "Asia/Tehran",
    "ur": "Asia/Karachi",
    "ur-Latn": "Asia/Karachi",
    "hi": "Asia/Kolkata",
    "nl": "Europe/Amsterdam",
}


def question(t: Voice, code: str, chosen: RealmSettings, channel: int | None, now: float) -> Part:
    """Whatever is not yet set is guessed, from the reader's language and from `channel`, where they are."""
    language = chosen.language or (None if t.code == DEFAULT else t.code)
    zone = str(chosen.zone) if chosen.time_zone else USUAL_ZONE.get(t.code, "UTC")
    choose = t("Choose", "in an empty menu")
    return form(
        ids.of_page("setup:save", code),
        # Translators: A form's title: at most 45 characters.
        t("Set up Hokm"),
        form_field(
            t("Home channel"),
            # Translators: At most 100 characters.
            t("It gets a panel with a Play button. A channel of its own is best."),
            channel_menu(HOME, t("No home"), chosen.home or channel),
        ),
        form_field(
            t("Language"),
            t("Each player can still choose their own."),
            menu(LANGUAGE, choose, house_settings.languages(t, language)),
        ),
        form_field(
            t("Time zone"),
            t("Months, and the day's deals, begin at midnight there."),
            menu(ZONE, choose, time_zone.choices(t, zone, now)),
        ),
        form_field(
            t("Another city, if yours is not listed"),
            t("Such as Hamburg, Pakistan or America/Denver"),
            text_input(CITY, time_zone.LONGEST, so_far=""),
        ),
    )


def outcome(pen: Pen, code: str, chosen: RealmSettings, trouble: str | None) -> Screen:
    """`trouble` says why the channel that was picked did not become the home."""
    t = pen.t
    if chosen.home:
        home = t("**Play** is waiting in {channel}.", channel=f"\u2068<#{chosen.home}>\u2069")
    else:
        home = t("There is no home. `/hokm home` makes one of the channel where it is typed.")
    return boxed(
        [
            pen.text(
                "### " + (t("Nearly ready") if trouble else t("Hokm is ready")),
                f"⚠️ {trouble}" if trouble else home,
                house_settings.spoken(t, chosen.language),
                t("Time zone: {city}", city=zones.city(t, chosen.time_zone or "UTC")),
                "-# " + t("`/hokm settings` changes these, and has more."),
            ),
            *rows([button(ids.of_page("setup", code), t("Set up"), Style.BLUE) if trouble else None]),
        ]
    )
