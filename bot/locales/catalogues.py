"""Reads a language's `.po` file directly, so a correction needs no build step. A faulty entry is skipped alone."""

import gettext
import io
import json
import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Message
from babel.messages.pofile import PoFileError, read_po

from bot.locales.languages import LANGUAGES

log = logging.getLogger(__name__)

LOCALES = Path(__file__).parent
IN_CONTEXT = "\x04"  # between a context and its message, as in gettext
COMMAND = "command"  # begins the context of what Discord shows in its list of commands
LONGEST_IN_COMMAND = 100

_TYPED = re.compile(r"`/?hokm[^`]*`")
_EDGES = " \t\r\u00a0\u200e\u200f\u061c\ufeff"  # what an editor leaves unseen, most of all from right to left
_LINE = re.compile(r'(?:#.*)?|(?:(msg\S+) +)?["“”].*["“”]')


def load(code: str, only: str | None = None) -> dict[str, tuple[str, ...]]:
    """The forms of each usable translation, by its key. With `only`, just the entries that have that text."""
    try:
        text = source(code)
    except (OSError, UnicodeError) as error:
        log.warning("%s.po cannot be read, so English is shown. It must be saved as UTF-8: %s", code, error)
        return {}
    if only:
        text = "\n\n".join(entry for entry in text.split("\n\n") if only in entry)
    usable = {}
    for message in _entries(code, text):
        if is_translated(message):
            if wrong := fault(code, message):
                log.warning("%s.po: English is shown for %r, as %s", code, forms(message.id)[0], wrong)
            else:
                usable[key(message)] = forms(message.string)
    return usable


def source(code: str) -> str:
    """The file's text, however an editor on Windows saved it."""
    raw = (LOCALES / f"{code}.po").read_bytes()
    return "\n".join(line.strip(_EDGES) for line in raw.decode(json.detect_encoding(raw)).split("\n"))


def parse(text: str) -> list[Message]:
    _check_lines(text)
    return [message for message in read_po(io.StringIO(text), abort_invalid=True) if message.id]


def key(message: Message) -> str:
    text = forms(message.id)[0]
    return f"{message.context}{IN_CONTEXT}{text}" if message.context else text


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(form.strip() for form in forms(message.string))


def fault(code: str, message: Message) -> str | None:
    """Why a translation cannot stand for its English, if it cannot."""
    english, translated = forms(message.id), forms(message.string)
    if len(translated) != (wanted := LANGUAGES[code].forms if message.pluralizable else 1):
        return f"it needs {wanted} forms"
    if (message.context or "").startswith(COMMAND) and len(translated[0]) > LONGEST_IN_COMMAND:
        return f"Discord takes at most {LONGEST_IN_COMMAND} characters there"
    if max(map(len, translated)) > 3 * len(english[-1]) + 100:
        return "it is several times as long as the English"
    for number, text in enumerate(translated):
        try:
            found = _marks(text)
        except ValueError:
            return "it has a stray { or }"
        if found != _marks(english[-1]) and not (
            number == _form_of_one(code) and found == _marks(english[0])
        ):
            kept = " ".join(_marks(english[-1])) or "none"
            return f"its placeholders, commands and ** must be those of the English: {kept}"
    return None


def _check_lines(text: str) -> None:
    """Catches what Babel misreads: a missing quotation mark, and a second `msgstr`."""
    before = None
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _LINE.fullmatch(line)):
            raise ValueError(f"line {number} needs a quotation mark at each end of its text")
        if found[1] and found[1] == before:
            raise ValueError(f"line {number} is a second {before}")
        before = found[1] or before


def _marks(text: str) -> list[str]:
    fields = {
        "{" + field + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, field, spec, conversion in Formatter().parse(text)
        if field is not None
    }
    return [
        *sorted(fields),
        *sorted(_TYPED.findall(text)),
        *["**"] * text.count("**"),
        *["`"] * (text.count("`") % 2),
    ]


@cache
def _form_of_one(code: str) -> int | None:
    """The form that may leave out its number, because no other count takes it."""
    form = gettext.c2py(LANGUAGES[code].plural)
    return form(1) if [n for n in range(200) if form(n) == form(1)] == [1] else None


def _entries(code: str, text: str) -> Iterator[Message]:
    try:
        yield from parse(text)
    except (PoFileError, ValueError, LookupError):
        line = 1
        for entry in text.split("\n\n"):
            try:
                yield from parse(entry)
            except (PoFileError, ValueError, LookupError):
                log.warning("%s.po: the entry near line %d cannot be read, so English is shown", code, line)
            line += entry.count("\n") + 2
