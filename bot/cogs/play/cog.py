"""The commands for a table that is already open."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cogs.play import listing, table_commands
from bot.routing.interactions import Interaction, run
from bot.routing.routes import here
from bot.routing.table_option import Suggestions, TableOption, complete

_YOURS = "The table's name, if you have several"
_WHICH = "The table's name, if you have several or it is not your own"


class PlayCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Show your cards, at any of your tables")
    @app_commands.describe(table=_YOURS)
    async def hand(self, interaction: Interaction, table: TableOption | None = None) -> None:
        await run(interaction, here(table_commands.run, command="hand", typed=table))

    @app_commands.command(description="Post the table again, at the bottom of this channel")
    @app_commands.describe(table=_WHICH)
    async def table(self, interaction: Interaction, table: TableOption | None = None) -> None:
        await run(interaction, here(table_commands.run, command="table", typed=table))

    @app_commands.command(description="Leave your table; a computer takes your seat")
    @app_commands.describe(table=_YOURS)
    async def leave(self, interaction: Interaction, table: TableOption | None = None) -> None:
        await run(interaction, here(table_commands.run, command="leave", typed=table))

    @app_commands.command(name="tables", description="List the tables that are open here")
    async def list_tables(self, interaction: Interaction) -> None:
        await run(interaction, here(listing.list_tables))

    @app_commands.command(description="Concede, cancel or close a table")
    @app_commands.describe(table=_WHICH)
    async def end(self, interaction: Interaction, table: TableOption | None = None) -> None:
        await run(interaction, here(table_commands.run, command="end", typed=table))

    @app_commands.command(description="The rules in force, how to play, and tips")
    @app_commands.describe(table=_WHICH)
    async def rules(self, interaction: Interaction, table: TableOption | None = None) -> None:
        call = here(table_commands.run, command="rules", typed=table) if table else here(table_commands.rules)
        await run(interaction, call)

    @hand.autocomplete("table")
    @table.autocomplete("table")
    @leave.autocomplete("table")
    @end.autocomplete("table")
    @rules.autocomplete("table")
    async def suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        assert interaction.command is not None
        return await complete(interaction, typed, partial(table_commands.offer, interaction.command.name))
