"""The commands for a table that is already open."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.play import listing, table_commands
from bot.routing.interactions import Interaction, run
from bot.routing.routes import here

_WHICH = "The number at the foot of the table's message, if it is not your own"


class PlayCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Show your cards, at any of your tables")
    async def hand(self, interaction: Interaction) -> None:
        await run(interaction, here(table_commands.hand))

    @app_commands.command(description="Post the table again, at the bottom of this channel")
    @app_commands.describe(table=_WHICH)
    async def table(self, interaction: Interaction, table: Range[str, 1, 30] | None = None) -> None:
        await run(interaction, here(table_commands.run, command="table", number=table))

    @app_commands.command(description="Leave your table; a computer takes your seat")
    async def leave(self, interaction: Interaction) -> None:
        await run(interaction, here(table_commands.run, command="leave"))

    @app_commands.command(name="tables", description="List the tables that are open here")
    async def list_tables(self, interaction: Interaction) -> None:
        await run(interaction, here(listing.list_tables))

    @app_commands.command(description="Concede, cancel or close a table")
    @app_commands.describe(table=_WHICH)
    async def end(self, interaction: Interaction, table: Range[str, 1, 30] | None = None) -> None:
        await run(interaction, here(table_commands.run, command="end", number=table))

    @app_commands.command(description="The rules in force, how to play, and tips")
    async def rules(self, interaction: Interaction) -> None:
        await run(interaction, here(table_commands.rules))
