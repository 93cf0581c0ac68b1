"""Brings each catalogue in `bot/locales` up to date with the source: python -m tools.catalogue"""

import ast

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.locales.voice import DEFAULT, LANGUAGES, LOCALES

MARKERS = {"t": 1, "N_": 1, "plural": 2}  # how many of each call's first arguments are messages


def template() -> Catalog:
    """Every player-facing string in the source. Babel's own scanner misses calls inside f-strings."""
    catalog = Catalog()
    for path in sorted(LOCALES.parent.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            count = MARKERS.get(ast.unparse(call.func).rpartition(".")[2], 0)
            if texts := tuple(text.value for text in call.args[:count] if isinstance(text, ast.Constant)):
                catalog.add(
                    texts if count > 1 else texts[0],
                    locations=[(path.relative_to(LOCALES.parent).as_posix(), None)],
                )
    return catalog


def main() -> None:
    for code in LANGUAGES.keys() - {DEFAULT}:
        path, catalog = LOCALES / f"{code}.po", Catalog(code)
        if path.exists():
            with path.open("rb") as file:
                catalog = read_po(file)
        catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
        empty = [one for one in catalog if one.id and not (one.string and all(one.string))]
        print(f"{path.name}: {len(empty)} strings to translate")


if __name__ == "__main__":
    main()
