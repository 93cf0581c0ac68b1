"""Finds every player-facing string in the source, with what its translator should know."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog

from bot.features import hokm_group
from bot.locales.catalogues import LOCALES, LONGEST_IN_COMMAND
from bot.routing.slash import wording

# How many messages a call begins with, and which of its arguments is the context.
MARKERS = {"t": (1, 1), "N_": (1, 1), "plural": (2, 3)}
PLACEHOLDERS = {
    "{when}": "Discord fills {when} with its own words, such as 'in 5 minutes' or '2 hours ago', preposition included.",
    "{time}": "{time} is a time of day, such as 20:30.",
    "{hakem}": "{hakem} is the game's word for whoever calls trump.",
    "{kot}": "{kot} is the game's word for a sweep.",
    "{koti}": "{koti} is the game's word for a sweep against whoever called trump.",
    "{share}": "{share} is a percentage.",
    "{move}": "{move} is a card, a suit or a button's label.",
    "{call}": "{call} is a suit, or the name of another call.",
}

_NOTE = re.compile(r"# Translators: (.*)")
_FILE_NOTE = re.compile(r"^# Translators, of this whole file: (.*)", re.MULTILINE)


def template() -> Catalog:
    catalog = Catalog()
    for path in sorted(LOCALES.parent.rglob("*.py")):
        place = [(path.relative_to(LOCALES.parent).as_posix(), None)]
        for texts, context, notes in _strings(path):
            message = texts if len(texts) > 1 else texts[0]
            catalog.add(message, locations=place, auto_comments=notes, context=context)
    for text, context, where in wording(hokm_group()):
        notes = [f"At most {LONGEST_IN_COMMAND} characters.", where]
        catalog.add(text, locations=[("features.py", None)], auto_comments=notes, context=context)
    return catalog


def _strings(path: Path) -> Iterator[tuple[tuple[str, ...], str | None, list[str]]]:
    """Babel's own scanner misses calls inside f-strings."""
    source = path.read_text("utf-8")
    lines, of_file = source.split("\n"), _FILE_NOTE.findall(source)
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    on_buttons = {node for call in calls if _name(call) in ("button", "link") for node in ast.walk(call)}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count, place = MARKERS.get(_name(call), (0, 0))
        if texts := _constants(call.args[:count]):
            notes = [
                *(["A button."] if call in on_buttons else []),
                *_comments(lines, call.lineno),
                *of_file,
                *(note for placeholder, note in PLACEHOLDERS.items() if placeholder in texts[-1]),
            ]
            yield texts, next(iter(_constants(call.args[place : place + 1])), None), notes


def _name(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")


def _constants(nodes: list[ast.expr]) -> tuple[str, ...]:
    return tuple(
        node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


def _comments(lines: list[str], number: int) -> list[str]:
    """A `# Translators:` comment is for the strings that begin on its own line, or if it stands alone, on the next."""
    found = (_NOTE.match(lines[number - 2].strip()), _NOTE.search(lines[number - 1]))
    return [note[1] for note in found if note]
