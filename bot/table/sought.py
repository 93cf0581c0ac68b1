"""Reads what someone typed for a table: its name in any language, its title, or its number."""

import re
from dataclasses import dataclass
from functools import cache

from bot.locales.voice import in_context
from bot.table.model import Table
from bot.table.names import likeness
from bot.table.naming import CONTEXT, EMBLEMS, Emblem, name_of

_BETWEEN_PARTS = re.compile("[·|]")
_PASTED_NUMBER = re.compile(r"(?<!\d)\d{12}(?!\d)")
_OTHER_KEYBOARDS = str.maketrans("ہھةے", "هههی")  # Urdu's and Arabic's forms of two Persian letters


@dataclass(frozen=True)
class Sought:
    """What was typed. A command takes the tables that it `means`, and an autocomplete those that it `suggests`."""

    text: str = ""  # all of it, without case, accents or punctuation
    number: int | None = None
    digits: str = ""
    emblems: frozenset[Emblem] = frozenset()  # given in full
    begun: frozenset[Emblem] = frozenset()  # given in full, or by their first letters

    @staticmethod
    def read(typed: str) -> "Sought":
        """A name may be followed by more, since Discord's apps sometimes send a choice's label as its value."""
        head = _BETWEEN_PARTS.split(typed)[0]
        digits = "".join(str(int(char)) for char in head if char.isdecimal())
        word = _spelling("".join(char for char in head if not char.isdecimal()))
        if emblems := frozenset(one for one in EMBLEMS if one.emoji in head):
            begun = emblems
        else:
            emblems = frozenset(one for spelt, one in _words() if spelt == word)
            begun = frozenset(one for spelt, one in _words() if spelt.startswith(word))
        if emblems and len(digits) <= 2:
            number = None
        elif pasted := _PASTED_NUMBER.search(typed):
            number = int(pasted[0])
        else:
            number = int(digits) if not word and 2 < len(digits) < 19 else None
        return Sought(_spelling(typed), number, digits, emblems, begun)

    def is_name_of(self, number: int) -> bool:
        """Whether it is that table's name, or the word or the digits of it alone."""
        emblem, digits = name_of(number)
        if self.emblems:
            return emblem in self.emblems and self.digits in ("", str(digits))
        return self.text.isdecimal() and self.digits == str(digits)

    def begins_name_of(self, number: int) -> bool:
        if self.number:
            return str(number).startswith(str(self.number))
        emblem, digits = name_of(number)
        return emblem in self.begun and str(digits).startswith(self.digits)

    def means(self, table: Table) -> bool:
        return self.is_name_of(table.id) or bool(self.text and self.text == _spelling(table.title))

    def suggests(self, table: Table) -> bool:
        known_by = (table.title, *(seat.person.name for seat in table.seats if seat.person))
        return self.begins_name_of(table.id) or bool(
            self.text and any(self.text in _spelling(one) for one in known_by)
        )


def _spelling(text: str) -> str:
    return likeness(text.translate(_OTHER_KEYBOARDS)) if any(map(str.isalnum, text)) else ""


@cache
def _words() -> list[tuple[str, Emblem]]:
    translations = in_context(CONTEXT)
    return [
        (_spelling(word), emblem)
        for emblem in EMBLEMS
        for word in {emblem.english, *translations.get(emblem.word, ())}
    ]
