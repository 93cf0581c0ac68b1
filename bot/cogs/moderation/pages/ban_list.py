"""The list of a server's bans."""

from collections.abc import Mapping
from functools import partial

from bot.storage.people.bans import Ban
from bot.table.model import Person
from bot.table.names import WHOLE_NAME
from bot.ui.kit import ids
from bot.ui.kit.components import GREY, Choice, Screen, boxed, button, menu, rows
from bot.ui.kit.paging import Page
from bot.ui.kit.pen import Pen, when

LISTED = 10


def key(ban: Ban) -> str:
    """Too short to work a guest's id out from."""
    return ban.mark[:8]


def screen(pen: Pen, bans: Mapping[Ban, Person], page: int, note: str | None) -> Screen:
    t, shown = pen.t, Page(list(bans), LISTED, page)
    lines, choices = [], []
    for place, ban in enumerate(shown.items, shown.number * LISTED + 1):
        person, number = bans[ban], t.number(place)
        name = pen.name(person, WHOLE_NAME) if person.name or not ban.user else f"<@{ban.user}>"
        lines.append(f"`{number}` " + t("{name}, until {when}", name=name, when=when(ban.until, "f")))
        choices.append(Choice(key(ban), f"{number}. {pen.plain_name(person, WHOLE_NAME)}"))
    text = pen.text(
        note and f"✅ {note}",
        "### " + t("Bans"),
        *(lines or [t("Nobody is banned here. To ban someone, name them in `/hokm ban`.")]),
        shown.label(t),
    )
    return boxed(
        [
            text,
            menu(ids.of_page("mod:lift", shown.number), t("Lift a ban"), choices) if choices else None,
            *shown.turners(t, partial(ids.of_page, "mod:bans")),
            *rows([button(ids.of_page("mod:log", 0), t("Moderators' log"))]),
        ],
        GREY,
    )
