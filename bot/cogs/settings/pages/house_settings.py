"""The pages of `/hokm settings`, and the announcement of a change."""

from functools import partial
from typing import NamedTuple

from bot.cogs.settings.pages import time_zone
from bot.locales import zones
from bot.locales.voice import LANGUAGES, N_, Voice
from bot.storage.people.preferences import PING_EVERY, RealmSettings
from bot.table.model import Person
from bot.table.place import Chat
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import (
    Choice,
    Part,
    Screen,
    Style,
    boxed,
    button,
    channel_menu,
    divider,
    menu,
    role_menu,
    rows,
)
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted

FOLLOW_OPENER = "opener"
ON, OFF = "on", "off"
TURN = "page"  # the control that turns to a page
RULES, SERVER, HOME = "rules", "server", "home"
TABS = {RULES: N_("House rules"), SERVER: N_("Server"), HOME: N_("Home", "a server's channel for games")}
# A control that is not listed is on the page of rules.
PAGE_OF = dict.fromkeys(("language", time_zone.PICKED, "guests", "rated", "role"), SERVER) | dict.fromkeys(
    ("home", "home_only", "home_posts", "champions"), HOME
)

_control = partial(ids.of_page, "house")


class Warnings(NamedTuple):
    """What is wrong with the roles that a server has chosen."""

    role_is_mute: bool = False  # a ping of it would notify nobody
    of_champions: str | None = None


def chat_page(pen: Pen, chat: Chat, chosen: RealmSettings, now: float) -> Screen:
    """A DM has few enough settings for one page."""
    language = None if chat is Chat.BOT_DM else _language(pen.t, chosen)
    return boxed([*_rules(pen, chat, chosen), divider(), language, *time_zone.section(pen, chosen, now)])


def server_page(pen: Pen, page: str, chosen: RealmSettings, now: float, warnings: Warnings) -> Screen:
    """One of a server's three pages, under the tabs that turn to the others."""
    tabs = [
        button(_control(TURN, name), pen.t(label), Style.BLUE if name == page else Style.GREY)
        for name, label in TABS.items()
    ]
    if page == SERVER:
        parts = [
            _language(pen.t, chosen),
            *time_zone.section(pen, chosen, now),
            *_who_plays(pen, chosen, warnings.role_is_mute),
        ]
    elif page == HOME:
        parts = _home(pen, chosen, warnings.of_champions)
    else:
        parts = _rules(pen, Chat.SERVER, chosen)
    return boxed([*rows(tabs), *parts])


def announcement(pen: Pen, person: Person, chosen: RealmSettings) -> Screen:
    """Lists every setting, so that the newest announcement can replace the earlier ones."""
    t, house = pen.t, chosen.house
    language = spoken(t, chosen.language) if chosen.language else None
    zone = t("Time zone: {city}", city=zones.city(t, chosen.time_zone)) if chosen.time_zone else None
    text = pen.text(
        "📝 " + t("{name} changed this chat's house rules.", name=pen.name(person)),
        options.summary(t, house.rules),
        "-# " + dotted(*_besides_rules(t, chosen), language, zone),
    )
    return Screen([text])


def auto_level(chosen: RealmSettings) -> bool:
    return chosen.house.spares_newcomers(level_chosen=chosen.level_chosen)


def _besides_rules(t: Voice, chosen: RealmSettings) -> list[str | None]:
    house = chosen.house
    return [
        t(words.CLOCKS[house.clock]),
        options.level_name(t, house.level, auto_level=auto_level(chosen)),
        t(options.PACES[house.pace]) if house.pace else None,
        t("Hints") if house.hints else None,
    ]


def spoken(t: Voice, code: str | None) -> str:
    if code in LANGUAGES:
        # Translators: {language} is its name in its own script.
        return t("Tables speak {language}", language=LANGUAGES[code].name)
    return t("Tables speak their opener's language")


def languages(t: Voice, chosen: str | None) -> list[Choice]:
    return [
        Choice(code or FOLLOW_OPENER, spoken(t, code), chosen=code == chosen) for code in (None, *LANGUAGES)
    ]


def _language(t: Voice, chosen: RealmSettings) -> Part:
    return menu(_control("language"), t("Choose", "in an empty menu"), languages(t, chosen.language))


def _rules(pen: Pen, chat: Chat, chosen: RealmSettings) -> list[Part]:
    t = pen.t
    text = pen.text(
        None if chat is Chat.SERVER else "### " + t("House rules"),
        options.summary(t, chosen.house.rules),
        "-# " + t("`/hokm new` opens with these. Each change is saved at once."),
        "-# " + t("Anyone here may change them, and the chat is told who did.")
        if chat is Chat.SHARED_DM
        else None,
    )
    return [
        text,
        *options.menus(t, chosen.house, _control, auto_level=auto_level(chosen)),
        *rows([button(_control("reset"), t("Back to the standard rules"))]),
    ]


def _who_plays(pen: Pen, chosen: RealmSettings, role_is_mute: bool) -> list[Part]:
    t = pen.t
    mute = t(
        "That role is not mentionable, so a ping would reach nobody. In Server Settings, under Roles, allow anyone to mention it."
    )
    return [
        pen.text("### " + t("Who plays")),
        _either(
            t,
            "guests",
            not chosen.no_guests,
            Choice(ON, t("Guests may join"), t("A lobby's code seats people from outside this server")),
            Choice(OFF, t("No guests"), t("Only people in this server may sit")),
        ),
        _either(
            t,
            "rated",
            chosen.rates_drawn_only,
            Choice(OFF, t("Chosen partners are rated too"), t("Friends may team up in a rated match")),
            Choice(ON, t("Only drawn partners are rated"), t("Not chosen teams, nor games of two or three")),
        ),
        pen.text(t("A lobby may ping this role for players, once in {n} minutes:", n=PING_EVERY // 60)),
        role_menu(_control("role"), t("No role"), chosen.role_id),
        *([pen.text(f"⚠️ {mute}")] if role_is_mute else []),
    ]


def _home(pen: Pen, chosen: RealmSettings, warning: str | None) -> list[Part]:
    t = pen.t
    at_home = [
        _either(
            t,
            "home_only",
            chosen.home_only,
            Choice(OFF, t("Games in any channel"), t("Tables open wherever people ask for them")),
            Choice(ON, t("Games only at home"), t("Elsewhere, people are shown the way there")),
        ),
        _either(
            t,
            "home_posts",
            chosen.home_posts,
            Choice(OFF, t("No daily or monthly posts")),
            Choice(ON, t("Daily and monthly posts"), t("The daily deal's winner, and the month's champions")),
        ),
    ]
    return [
        pen.text(
            "### " + t("Home channel"),
            "-# " + t("It gets a panel with a Play button. A channel of its own is best."),
        ),
        channel_menu(_control("home"), t("No home"), chosen.home),
        *(at_home if chosen.home else []),
        pen.text(
            "### " + t("Champions' role"),
            "-# " + t("It moves by itself to the champions of last month and of the latest tournament."),
        ),
        role_menu(_control("champions"), t("No role"), chosen.champion_role),
        *([pen.text(f"⚠️ {t(warning)}")] if warning else []),
    ]


def _either(t: Voice, name: str, is_on: bool, *both: Choice) -> Part:
    choices = (one._replace(chosen=(one.value == ON) == is_on) for one in both)
    return menu(_control(name), t("Choose", "in an empty menu"), choices)
