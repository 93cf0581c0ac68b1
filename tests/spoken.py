"""Testing in every language, and with catalogues that depend on no translation's words."""

from functools import cache

import pytest

from bot.locales import catalogues, voice
from bot.locales.languages import LANGUAGES
from bot.routing import slash
from tools.strings import template

wanted = cache(template)


every_language = pytest.mark.parametrize("code", LANGUAGES)


def forget_catalogues():
    voice._voice.cache_clear()
    slash._catalogue.cache_clear()


@pytest.fixture
def marked(monkeypatch):
    """Every string is the English, after its language's code."""

    def load(code, only=None):
        strings = (one for one in wanted() if one.id and only in (None, f'msgctxt "{catalogues.COMMAND}'))
        return {
            catalogues.key(one): tuple(f"«{code}»{form}" for form in catalogues.forms(one.id))
            for one in strings
        }

    monkeypatch.setattr(catalogues, "load", load)
    forget_catalogues()
    yield
    forget_catalogues()
    voice.in_every_language.cache_clear()
