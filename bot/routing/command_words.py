"""The commands' descriptions and choices, in the languages that Discord has a locale for. Names are typed, so they stay."""

from collections.abc import Iterator
from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.ext import commands

from bot.locales import catalogues
from bot.locales.catalogues import COMMAND
from bot.locales.languages import of_discord
from bot.locales.voice import N_

CHOICE = f"{COMMAND} choice"

_CONTEXTS = {
    Where.group_description: COMMAND,
    Where.command_description: COMMAND,
    Where.parameter_description: COMMAND,
    Where.choice_name: CHOICE,
}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code, kind = of_discord(locale.value), _CONTEXTS.get(context.location)
        found = _catalogue(code).get(N_(string.message, kind)) if code and kind else None
        return found[0] if found else None


def wording(group: type[commands.GroupCog]) -> Iterator[tuple[str, str, str]]:
    """Each string to translate, with its context and where it stands. Numbers and languages' names need none."""
    stem = f"/{group.__cog_group_name__}"
    yield str(group.__cog_group_description__), COMMAND, stem
    for command in group.__cog_app_commands__:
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
