"""The commands that open or join a table."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.ai import Level
from bot.cogs.lobby import joining, opening, pickup, strangers
from bot.engine.presets import OPTIONS, PRESETS
from bot.routing.interactions import Interaction, run
from bot.routing.routes import centrally, here
from bot.routing.slash import choices, preset_choices
from bot.table.lobby.titles import LONGEST_TITLE
from bot.table.setup import Clock, Pace


class LobbyCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(
        preset="Which game of the family (default: the house rules here, else Hokm)",
        target="Points that win the match",
        clock="Time for a move: fast 20 s, normal 60 s, daily 24 hours, or off",
        level="How well the computers play",
        hints="Give everyone a Hint button; the match is then not rated",
        pace="Quick halves the pauses (default: quick when you play alone with computers)",
        players="Hokm: 2, 3 or 4 players",
        bam="After 7-0 the sweepers may go on for the match (Hokm: bam; Court Piece: bavney)",
        no_trump="Hokm: adds the calls saras, naras and tak-naras",
        redeal="With no ace or picture card in the first five, ask for a new deal",
        blind_call="The caller may let their last card choose trump",
        kot="Court Piece: what counts as a court",
        seven_hands="A side's seventh hand in a row is a court",
        scoring="Score every hand (points), or only courts",
        first_pickup="The first trick at which the pile can be collected",
        pickup_at_twelve="Whether the pile can be collected at trick 12",
        ace_rule="Two wins in a row with aces do not collect the pile",
        title="A name for the table",
        sit="Moderators: False opens the table without taking a seat",
    )
    @app_commands.choices(
        preset=preset_choices(PRESETS),
        clock=choices(Clock),
        level=choices(Level),
        pace=choices(Pace),
        **{name: choices(OPTIONS[name].values) for name in ("players", "kot", "first_pickup")},
        scoring=[Choice(name="points", value="points"), Choice(name="courts", value="kots")],
    )
    async def new(
        self,
        interaction: Interaction,
        preset: str | None = None,
        target: Range[int, 1, 99] | None = None,
        players: int | None = None,
        clock: str | None = None,
        title: Range[str, 1, LONGEST_TITLE] | None = None,
        level: str | None = None,
        hints: bool | None = None,
        pace: str | None = None,
        bam: bool | None = None,
        no_trump: bool | None = None,
        redeal: bool | None = None,
        blind_call: bool | None = None,
        kot: str | None = None,
        seven_hands: bool | None = None,
        scoring: str | None = None,
        first_pickup: int | None = None,
        pickup_at_twelve: bool | None = None,
        ace_rule: bool | None = None,
        sit: bool = True,
    ) -> None:
        given = {name: value for name, value in interaction.namespace if name not in ("sit", "title")}
        await run(interaction, here(opening.new, given=given, sit=sit, title=title), stores=True)

    @app_commands.command(description="Join a friend's table by its code, or play with anyone")
    @app_commands.describe(
        code="From a table's Invite. Leave it out to play with anyone",
        anywhere="True skips the lobbies here, and looks for players in every server",
    )
    async def join(
        self, interaction: Interaction, code: Range[str, 1, 100] | None = None, anywhere: bool = False
    ) -> None:
        anyone = centrally(strangers.find) if anywhere else here(pickup.find_seat, opens=False)
        await run(interaction, centrally(joining.by_code, code=code) if code else anyone, stores=True)
