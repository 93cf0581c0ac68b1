"""Every player-facing string passes through a `Voice`, by convention named `t`."""

import gettext
from collections import defaultdict
from functools import cache

from bot.locales import catalogues
from bot.locales.catalogues import IN_CONTEXT
from bot.locales.languages import DEFAULT as DEFAULT
from bot.locales.languages import LANGUAGES as LANGUAGES


def N_(message: str, context: str = "", /) -> str:
    """Marks a string for the catalogue where it is written, to be translated where it is shown."""
    return f"{context}{IN_CONTEXT}{message}" if context else message


class Voice:
    """Translates strings into one language, and falls back on English for any that its catalogue lacks."""

    def __init__(self, code: str) -> None:
        self.code, self.language = code, LANGUAGES[code]
        self._digits = str.maketrans("0123456789", self.language.digits)
        self._form = gettext.c2py(self.language.plural)
        self._catalogue = {} if code == DEFAULT else catalogues.load(code)

    def __call__(self, message: str, context: str = "", /, **values: object) -> str:
        """A context tells apart two meanings of the same English."""
        found = self._catalogue.get(f"{context}{IN_CONTEXT}{message}" if context else message)
        text = found[0] if found else _english(message) if IN_CONTEXT in message else message
        return self._fill(text, values) if values else text

    def plural(self, one: str, many: str, n: int, context: str = "", /, **values: object) -> str:
        found = self._catalogue.get(N_(one, context), ())
        text = found[self._form(n)] if len(found) == self.language.forms else one if n == 1 else many
        return self._fill(text, {"n": n, **values})

    def number(self, value: int) -> str:
        return str(value).translate(self._digits)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        return text.format_map({key: self.number(v) if type(v) is int else v for key, v in values.items()})


def voice(code: str | None = None) -> Voice:
    """The `Voice` of a language. Its catalogue is read on first use."""
    return _voice(code if code in LANGUAGES else DEFAULT)


@cache
def in_every_language(message: str) -> frozenset[str]:
    """A string's translations. It reads only that entry of each catalogue, so no catalogue is loaded."""
    english = _english(message)
    entries = (catalogues.load(code, f'"{english}"') for code in LANGUAGES if code != DEFAULT)
    return frozenset([english, *(entry[message][0] for entry in entries if message in entry)])


def in_context(context: str) -> dict[str, set[str]]:
    """The translations of every string that has that context. It reads only those entries of each catalogue."""
    found = defaultdict(set)
    for code in LANGUAGES.keys() - {DEFAULT}:
        for message, forms in catalogues.load(code, f'msgctxt "{context}"').items():
            found[message].add(forms[0])
    return found


_voice = cache(Voice)


def _english(message: str) -> str:
    return message.rpartition(IN_CONTEXT)[2]
