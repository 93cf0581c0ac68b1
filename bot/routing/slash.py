"""Slash commands' choices, and their translation into the languages that Discord has a locale for."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.locales import catalogues
from bot.locales.catalogues import COMMAND
from bot.locales.languages import of_discord
from bot.locales.voice import N_
from bot.ui.kit.words import KNOWN_AS

CHOICE = f"{COMMAND} choice"

_CONTEXTS = {
    Where.group_description: COMMAND,
    Where.command_description: COMMAND,
    Where.parameter_description: COMMAND,
    Where.choice_name: CHOICE,
}


def choices(values: Iterable[Any]) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=str(one), value=one if isinstance(one, int) else str(one)) for one in values
    ]


def preset_choices(presets: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=KNOWN_AS[preset], value=preset) for preset in presets]


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names are typed, so they stay in English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code, kind = of_discord(locale.value), _CONTEXTS.get(context.location)
        found = _catalogue(code).get(N_(string.message, kind)) if code and kind else None
        return found[0] if found else None


def wording(group: app_commands.Group) -> Iterator[tuple[str, str, str]]:
    """Each string to translate, with its context and where it stands. Numbers and languages' names need none."""
    stem = f"/{group.name}"
    yield group.description, COMMAND, stem
    for command in group.commands:
        assert isinstance(command, app_commands.Command)
        yield command.description, COMMAND, f"{stem} {command.name}"
        for option in (one for one in command.parameters if one.name != "language"):
            where = f"{stem} {command.name} {option.display_name}:"
            yield option.description, COMMAND, where
            yield from ((one.name, CHOICE, where) for one in option.choices if not one.name.isdecimal())


@cache
def _catalogue(code: str) -> dict[str, tuple[str, ...]]:
    """Only the commands' entries, as this is read at every start."""
    return catalogues.load(code, f'msgctxt "{COMMAND}')
