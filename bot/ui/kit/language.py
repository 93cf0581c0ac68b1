"""The menu that the language button and `/hokm language` open."""

from collections.abc import Callable
from functools import partial

from bot.locales.languages import LANGUAGES
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, button, rows
from bot.ui.kit.pen import Pen

IN_A_ROW = 3  # on a phone

_ANYWHERE = partial(ids.of_page, "language")


def language_menu(pen: Pen, id_of: Callable[[str], str]) -> list[Part]:
    buttons = (
        button(id_of(code), language.name, Style.BLUE if code == pen.t.code else Style.GREY)
        for code, language in LANGUAGES.items()
    )
    return rows(buttons, IN_A_ROW)


def language_picker(pen: Pen, id_of: Callable[[str], str] = _ANYWHERE, *, changed: bool = False) -> Screen:
    if changed:
        # Translators: Name this catalogue's own language in place of English.
        said = pen.t("Your hand, alerts and rules are now in English.")
    else:
        # Translators: Name this catalogue's own language in place of English.
        said = pen.t("Your hand, alerts and rules are in English. You can choose another language.")
    return Screen([pen.text(said), *language_menu(pen, id_of)])
