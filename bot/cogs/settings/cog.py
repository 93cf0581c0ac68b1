"""The commands for a person's and a chat's choices and data."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.cogs.settings import forgetting, house_rules, preferences
from bot.locales.voice import LANGUAGES
from bot.routing.interactions import Interaction, answering, run
from bot.routing.routes import here


class SettingsCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Choose your language | زبان خود را انتخاب کنید")
    @app_commands.describe(language=" | ".join(one.name for one in LANGUAGES.values()))
    @app_commands.choices(language=[Choice(name=one.name, value=code) for code, one in LANGUAGES.items()])
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        async with answering(interaction) as context:
            await preferences.language(context, language)

    @app_commands.command(
        description="Set the house rules, language and time zone here (in a server: Manage Server)"
    )
    async def settings(self, interaction: Interaction) -> None:
        await run(interaction, here(house_rules.settings), stores=True)

    @app_commands.command(description="Delete everything that the bot knows about you")
    async def forget(self, interaction: Interaction) -> None:
        async with answering(interaction) as context:
            await forgetting.ask_to_forget(context)
