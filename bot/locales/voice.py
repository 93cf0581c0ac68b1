"""Languages. Every player-facing string passes through a `Voice`, by convention named `t`."""

import gettext
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent
DEFAULT = "en"


@dataclass(frozen=True)
class Language:
    name: str  # in the language itself
    digits: str = "0123456789"
    rtl: bool = False


LANGUAGES = {"en": Language("English"), "fa": Language("فارسی", "۰۱۲۳۴۵۶۷۸۹", rtl=True)}


def N_(message: str) -> str:
    """Marks a string for the catalogue where it is written, to be translated where it is shown."""
    return message


class Voice:
    def __init__(self, code: str) -> None:
        self.code, self.language = code, LANGUAGES[code]
        self._digits = str.maketrans("0123456789", self.language.digits)
        self._catalogue = gettext.NullTranslations() if code == DEFAULT else _compile(code)

    def __call__(self, message: str, /, **values: object) -> str:
        return self._fill(self._catalogue.gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._fill(self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def number(self, value: int) -> str:
        return str(value).translate(self._digits)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        if not values:
            return text
        return text.format_map({key: self.number(v) if type(v) is int else v for key, v in values.items()})


@cache
def voice(code: str | None = None) -> Voice:
    return Voice(code if code in LANGUAGES else DEFAULT)


def _compile(code: str) -> gettext.GNUTranslations:
    # Compiled at start-up, so that a corrected catalogue needs no build step.
    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
