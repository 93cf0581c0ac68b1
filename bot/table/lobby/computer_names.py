"""The computers' names and faces. A table keeps the cast that it starts with, and each language only respells it."""

from enum import StrEnum

from bot.engine.rules import Tradition
from bot.locales.voice import N_

# By seat, in every cast. They differ in outline, and none is an animal whose name is a common insult.
FACES = ("🐼", "🦊", "🦁", "🐰")


class Cast(StrEnum):
    """A set of four names. Tables store the value, so never change a cast's names."""

    IRAN = "iran"
    PAKISTAN = "pakistan"
    INDIA = "india"
    SOUTH_ASIA = "south-asia"
    SURINAME = "suriname"
    MAURITIUS = "mauritius"

    @property
    def names(self) -> tuple[str, ...]:
        """By seat: a man, a woman, a man and a woman, which the lesson relies on."""
        return _NAMES[self]


# Translators: computer players' first names. Write the same name in your script.
_IRAN = (N_("Kaveh"), N_("Shirin"), N_("Rostam"), N_("Tahmineh"))
# Translators: computer players' first names. Write the same name in your script.
_PAKISTAN = (N_("Bilal"), N_("Ayesha"), N_("Hamza"), N_("Zainab"))
# Translators: computer players' first names. Write the same name in your script.
_INDIA = (N_("Rohan"), N_("Priya"), N_("Arjun"), N_("Meera"))
# Translators: computer players' first names. Write the same name in your script.
_SURINAME = (N_("Glenn"), N_("Shanti"), N_("Ruben"), N_("Marijke"))
# Translators: computer players' first names. Write the same name in your script.
_MAURITIUS = (N_("Vikash"), N_("Anjali"), N_("Didier"), N_("Nadia"))

_NAMES = {
    Cast.IRAN: _IRAN,
    Cast.PAKISTAN: _PAKISTAN,
    Cast.INDIA: _INDIA,
    Cast.SOUTH_ASIA: (_PAKISTAN[0], *_INDIA[1:3], _PAKISTAN[3]),
    Cast.SURINAME: _SURINAME,
    Cast.MAURITIUS: _MAURITIUS,
}
_BY_TRADITION = {
    Tradition.HOKM: Cast.IRAN,
    Tradition.RUNG: Cast.SOUTH_ASIA,
    Tradition.SATAT: Cast.MAURITIUS,
    Tradition.TROEFCALL: Cast.SURINAME,
}
_RUNG_BY_LANGUAGE = {"ur": Cast.PAKISTAN, "ur-Latn": Cast.PAKISTAN, "hi": Cast.INDIA, "nl": Cast.SURINAME}


def cast_for(tradition: Tradition, language: str | None) -> Cast:
    """Chooses by the game, and for Court Piece, which several countries play, by the language."""
    if tradition is Tradition.RUNG and language in _RUNG_BY_LANGUAGE:
        return _RUNG_BY_LANGUAGE[language]
    return _BY_TRADITION[tradition]
