import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.locales.voice import DEFAULT, LANGUAGES, LOCALES, voice
from tools.catalogue import template


def marks(text):
    """What a translation must keep: its placeholders, commands and bold."""
    fields = {field for _, field, _, _ in Formatter().parse(text) if field}
    return fields, sorted(re.findall(r"`/?hokm[^`]*`", text)), text.count("**")


@pytest.mark.parametrize("code", LANGUAGES.keys() - {DEFAULT})
def test_a_catalogue_has_every_string_and_no_other_with_the_same_placeholders(code):
    with (LOCALES / f"{code}.po").open("rb") as file:
        catalog = read_po(file)
    assert {one.id for one in catalog if one.id} == {one.id for one in template() if one.id}
    for message in (one for one in catalog if one.id):
        source, strings = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert not message.fuzzy
        assert all(strings), source
        assert [marks(string) for string in strings] == [marks(source)] * len(strings), source


def test_persian_has_its_own_digits_and_leaves_a_name_alone():
    t = voice("fa")
    assert t("Longest hakem streak: **{n}**", n=120).endswith("**۱۲۰**")
    assert "R2D2 {n}" in t("{name} to play", name="R2D2 {n}")
