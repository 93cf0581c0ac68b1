"""Brings each catalogue in `bot/locales` up to date with the source: python -m tools.catalogue"""

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.i18n import DEFAULT, LANGUAGES, LOCALES


def template() -> Catalog:
    """Every player-facing string in the source."""
    catalog = Catalog()
    found = extract_from_dir(LOCALES.parent, keywords={"t": None, "N_": None, "plural": (1, 2)})
    for file, _, message, _, _ in found:
        catalog.add(message, locations=[(file, None)])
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
