"""The languages that the bot speaks."""

from dataclasses import dataclass

DEFAULT = "en"


@dataclass(frozen=True)
class Language:
    """One language, and how it writes numbers and plurals."""

    name: str  # in the language itself
    english: str
    digits: str = "0123456789"  # as its players write them on a phone
    rtl: bool = False
    plural: str = "n != 1"  # which of its forms a count takes, as gettext writes it
    forms: int = 2
    discord: str | None = None  # Discord's locale for it, if there is one


LANGUAGES = {
    "en": Language("English", "English"),
    "fa": Language("فارسی", "Persian", "۰۱۲۳۴۵۶۷۸۹", rtl=True, plural="n > 1"),
    "ur": Language("اردو", "Urdu", rtl=True),
    "ur-Latn": Language("Roman Urdu", "Roman Urdu"),
    "hi": Language("हिन्दी", "Hindi", plural="n > 1", discord="hi"),
    "nl": Language("Nederlands", "Dutch", discord="nl"),
}

_OF_DISCORD = {language.discord: code for code, language in LANGUAGES.items() if language.discord}


def of_discord(locale: str) -> str | None:
    """The language of a Discord locale. Never English, which Persian and Urdu readers' apps also report."""
    return _OF_DISCORD.get(locale)
