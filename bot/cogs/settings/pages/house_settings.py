"""The page of `/hokm settings`, and the announcement of a change."""

from functools import partial

from bot.cogs.settings.pages import time_zone
from bot.locales import zones
from bot.locales.voice import LANGUAGES, Voice
from bot.storage.people.preferences import PING_EVERY, RealmSettings
from bot.table.model import Person
from bot.table.place import Chat
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import Choice, Part, Screen, boxed, button, divider, menu, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted

FOLLOW_OPENER = "opener"
GUESTS, NO_GUESTS = "on", "off"

_control = partial(ids.of_page, "house")


def page(
    pen: Pen, chat: Chat, chosen: RealmSettings, now: float = 0, *, role_is_mute: bool = False
) -> Screen:
    """With `role_is_mute`, a ping of the chosen role would notify nobody."""
    t = pen.t
    text = pen.text(
        "### " + t("House rules"),
        options.summary(t, chosen.house.rules),
        "-# " + t("`/hokm new` opens with these. Each change is saved at once."),
        "-# " + t("Anyone here may change them, and the chat is told who did.")
        if chat is Chat.SHARED_DM
        else None,
    )
    languages = [
        Choice(code or FOLLOW_OPENER, _spoken(t, code), chosen=code == chosen.language)
        for code in (None, *LANGUAGES)
    ]
    return boxed(
        [
            text,
            *options.menus(t, chosen.house, _control, auto_level=auto_level(chosen)),
            None
            if chat is Chat.BOT_DM
            else menu(_control("language"), t("Choose", "in an empty menu"), languages),
            *rows([button(_control("reset"), t("Back to the standard rules"))]),
            divider(),
            *time_zone.section(pen, chosen, now),
            *(_who_plays(pen, chosen, role_is_mute) if chat is Chat.SERVER else []),
        ]
    )


def announcement(pen: Pen, person: Person, chosen: RealmSettings) -> Screen:
    """Lists every setting, so that the newest announcement can replace the earlier ones."""
    t, house = pen.t, chosen.house
    spoken = _spoken(t, chosen.language) if chosen.language else None
    zone = t("Time zone: {city}", city=zones.city(t, chosen.time_zone)) if chosen.time_zone else None
    text = pen.text(
        "📝 " + t("{name} changed this chat's house rules.", name=pen.name(person)),
        options.summary(t, house.rules),
        "-# " + dotted(*_besides_rules(t, chosen), spoken, zone),
    )
    return Screen([text])


def auto_level(chosen: RealmSettings) -> bool:
    return chosen.house.spares_newcomers(level_chosen=chosen.level_chosen)


def _besides_rules(t: Voice, chosen: RealmSettings) -> list[str | None]:
    house = chosen.house
    return [
        t(words.CLOCKS[house.clock]),
        t(options.AUTO_LEVEL if auto_level(chosen) else words.LEVELS[house.level]),
        t(options.PACES[house.pace]) if house.pace else None,
        t("Hints") if house.hints else None,
    ]


def _spoken(t: Voice, code: str | None) -> str:
    if code in LANGUAGES:
        # Translators: {language} is its name in its own script.
        return t("Tables speak {language}", language=LANGUAGES[code].name)
    return t("Tables speak their opener's language")


def _who_plays(pen: Pen, chosen: RealmSettings, role_is_mute: bool) -> list[Part]:
    t = pen.t
    guests = [
        Choice(
            GUESTS,
            t("Guests may join"),
            t("A lobby's code seats people from outside this server"),
            not chosen.no_guests,
        ),
        Choice(NO_GUESTS, t("No guests"), t("Only people in this server may sit"), chosen.no_guests),
    ]
    role = {
        "type": 6,
        "custom_id": _control("role"),
        "placeholder": t("No role"),
        "min_values": 0,
        "max_values": 1,
        "default_values": [{"id": str(chosen.role_id), "type": "role"}] if chosen.role_id else [],
    }
    mute = t(
        "That role is not mentionable, so a ping would reach nobody. In Server Settings, under Roles, allow anyone to mention it."
    )
    return [
        divider(),
        pen.text("### " + t("Who plays")),
        menu(_control("guests"), t("Choose", "in an empty menu"), guests),
        pen.text(t("A lobby may ping this role for players, once in {n} minutes:", n=PING_EVERY // 60)),
        {"type": 1, "components": [role]},
        *([pen.text(f"⚠️ {mute}")] if role_is_mute else []),
    ]
