"""The command that opens a tournament."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.cogs.tournaments import opening
from bot.cogs.tournaments.start import start_choices
from bot.engine.presets import OPTIONS, PRESETS
from bot.events.formats import TOURNAMENTS
from bot.events.tournaments import repeating
from bot.events.tournaments.swiss import MOST_ROUNDS
from bot.routing.interactions import Interaction, router_of, run
from bot.routing.routes import here
from bot.routing.slash import choices, preset_choices
from bot.table.lobby.titles import LONGEST_TITLE
from bot.table.setup import Clock


class TournamentsCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(
        description="Open a tournament here (in a server: Manage Events or Manage Messages)"
    )
    @app_commands.rename(kind="format")
    @app_commands.describe(
        kind="Knockout (default), Swiss, or a league in which everyone meets everyone",
        rounds="Swiss: how many rounds (default: enough to leave one unbeaten)",
        name="A name for the tournament",
        start="Such as: in 30m, 20:00, tomorrow 19:30 (default: when you press Start)",
        preset="Which game of the family (default: the house rules here, else Hokm)",
        players="Hokm: 4 for pairs, 2 for one against one",
        target="Points that win a match",
        clock="Time for a move: fast 20 s, normal 60 s, daily 24 hours (a league's default), or off",
        days="League: how many days a round lasts (default: 7)",
        repeat="Hold it again every day or every week, at the time of start",
    )
    @app_commands.choices(
        kind=choices(TOURNAMENTS),
        preset=preset_choices(PRESETS),
        players=choices(OPTIONS["players"].values),
        clock=choices(Clock),
        repeat=choices(repeating.DAYS),
    )
    async def tournament(
        self,
        interaction: Interaction,
        kind: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        name: Range[str, 1, LONGEST_TITLE] | None = None,
        start: Range[str, 1, start_choices.LONGEST] | None = None,
        preset: str | None = None,
        players: int | None = None,
        target: Range[int, 1, 99] | None = None,
        clock: str | None = None,
        days: Range[int, 1, 60] | None = None,
        repeat: str | None = None,
    ) -> None:
        rules = {"preset": preset, "players": players, "target": target, "clock": clock}
        given = {option: value for option, value in rules.items() if value is not None}
        call = here(
            opening.tournament,
            given=given,
            kind=kind,
            rounds=rounds,
            days=days,
            name=name,
            start=start,
            repeat=repeat,
        )
        await run(interaction, call, stores=True)

    @tournament.autocomplete("start")
    async def show_start(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        router = router_of(interaction)
        return await start_choices.answer(
            router.app.delivery.preferences, router.request_of(interaction), typed
        )
