"""The command that lists a player's matches."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.history import past_matches
from bot.routing.interactions import Interaction, answering
from bot.routing.table_option import Suggestions, TableOption, complete


class HistoryCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Step through your matches, and export them")
    @app_commands.describe(table="The name of one match, to open it at once")
    async def history(self, interaction: Interaction, table: TableOption | None = None) -> None:
        async with answering(interaction) as context:
            await (past_matches.open_named(context, table) if table else past_matches.list_matches(context))

    @history.autocomplete("table")
    async def suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        return await complete(interaction, typed, past_matches.offer)
