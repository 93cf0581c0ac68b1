"""The commands that teach the game."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.learn import lesson, puzzles
from bot.routing.interactions import Interaction, answering, run
from bot.routing.routes import here
from bot.routing.slash import preset_choices
from bot.table.play.lesson import TAUGHT


class LearnCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="New to the game? Learn by playing one guided hand, in three minutes")
    @app_commands.describe(preset="Which game to learn (default: that of your table, or of the house rules)")
    @app_commands.choices(preset=preset_choices(dict.fromkeys(rules.preset for rules in TAUGHT.values())))
    async def learn(self, interaction: Interaction, preset: str | None = None) -> None:
        await run(interaction, here(lesson.learn, preset=preset), stores=True)

    @app_commands.command(description="Find the best move: one of your own past mistakes, or a computer's")
    async def puzzle(self, interaction: Interaction) -> None:
        async with answering(interaction) as context:
            await puzzles.next_puzzle(context)
