"""The `/hokm` command group, and the door through which every press comes in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.ai import Level
from bot.cogs.duplicate import playing
from bot.cogs.history import past_matches
from bot.cogs.learn import lesson
from bot.cogs.lobby import joining, opening, strangers
from bot.cogs.play import finding
from bot.cogs.settings import forgetting, house_rules, preferences
from bot.cogs.stats import leaderboards, voiding
from bot.cogs.tournaments import playing as tournaments
from bot.cogs.tournaments.start import start_choices
from bot.delivery.sync.reply import Answer
from bot.engine.presets import OPTIONS, PRESETS
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event
from bot.events.tournaments.swiss import MOST_ROUNDS
from bot.locales.voice import LANGUAGES, N_
from bot.routing import router
from bot.routing.calls import Call, centrally, here
from bot.routing.context import App, Context
from bot.routing.processes.relay import Relay
from bot.routing.request import Request
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.storage.ownership import Ownership, Shards
from bot.table.lobby.titles import LONGEST_TITLE
from bot.table.model import Person, Table
from bot.table.play.lesson import TAUGHT
from bot.table.refusal import Refusal
from bot.table.setup import Clock, Pace
from bot.ui.kit import words

Interaction: TypeAlias = discord.Interaction[Any]

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_TAUGHT = dict.fromkeys(rules.preset for rules in TAUGHT.values())
_WHICH = "The number at the foot of the table's message, if it is not your own"


def _named(values: Any) -> list[Choice[Any]]:
    return [
        Choice(name=str(value), value=value if isinstance(value, int) else str(value)) for value in values
    ]


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.allowed_installs(guilds=True, users=True)
class Hokm(
    commands.GroupCog, group_name="hokm", group_description="Play Hokm, Court Piece (Rung) and Troefcall"
):
    def __init__(self, app: App, time: Time, ownership: Ownership, shards: Shards) -> None:
        self._app, self._time = app, time
        self.requests = Tasks()
        self.relay = Relay(ownership, shards, self.requests, self._relayed, self._do_chore)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES and not self._app.delivery.outbox.closed:
            async with self._context(interaction) as context:
                await router.route(context, self.relay)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._app.host.leave_server(guild.id)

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
        preset=[Choice(name=words.KNOWN_AS[preset], value=preset) for preset in PRESETS],
        clock=_named(Clock),
        level=_named(Level),
        pace=_named(Pace),
        **{name: _named(OPTIONS[name].values) for name in ("players", "kot", "first_pickup")},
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
        await self._run(interaction, here(opening.new, given=given, sit=sit, title=title), stores=True)

    @app_commands.command(description="Join a friend's table by its code, or play with anyone")
    @app_commands.describe(code="From a table's Invite. Leave it out to play with anyone")
    async def join(self, interaction: Interaction, code: Range[str, 1, 100] | None = None) -> None:
        errand = centrally(joining.by_code, code=code) if code else centrally(strangers.find)
        await self._run(interaction, errand, stores=True)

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
    )
    @app_commands.choices(
        kind=_named(TOURNAMENTS),
        preset=[Choice(name=words.KNOWN_AS[preset], value=preset) for preset in PRESETS],
        players=_named(OPTIONS["players"].values),
        clock=_named(Clock),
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
    ) -> None:
        rules = {"preset": preset, "players": players, "target": target, "clock": clock}
        given = {option: value for option, value in rules.items() if value is not None}
        errand = here(
            tournaments.tournament, given=given, kind=kind, rounds=rounds, days=days, name=name, start=start
        )
        await self._run(interaction, errand, stores=True)

    @tournament.autocomplete("start")
    async def show_start(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        request = Request.of(interaction, self._time.now())
        return await start_choices.answer(self._app.delivery.preferences, request, typed)

    @app_commands.command(description="Play today's four deals, and compare with everyone here")
    async def daily(self, interaction: Interaction) -> None:
        await self._run(interaction, here(playing.daily), stores=True)

    @app_commands.command(
        description="Open eight deals to this chat for three days, and see who plays them best"
    )
    async def challenge(self, interaction: Interaction) -> None:
        await self._run(interaction, here(playing.challenge), stores=True)

    @app_commands.command(description="New to the game? Learn by playing one guided hand, in three minutes")
    @app_commands.describe(preset="Which game to learn (default: that of your table, or of the house rules)")
    @app_commands.choices(preset=[Choice(name=words.KNOWN_AS[preset], value=preset) for preset in _TAUGHT])
    async def learn(self, interaction: Interaction, preset: str | None = None) -> None:
        await self._run(interaction, here(lesson.learn, preset=preset), stores=True)

    @app_commands.command(description="Show your cards, at any of your tables")
    async def hand(self, interaction: Interaction) -> None:
        await self._run(interaction, here(finding.hand))

    @app_commands.command(description="Post the table again, at the bottom of this channel")
    @app_commands.describe(table=_WHICH)
    async def table(self, interaction: Interaction, table: Range[str, 1, 30] | None = None) -> None:
        await self._run(interaction, here(finding.run, command="table", number=table))

    @app_commands.command(description="Leave your table; a computer takes your seat")
    async def leave(self, interaction: Interaction) -> None:
        await self._run(interaction, here(finding.run, command="leave"))

    @app_commands.command(name="tables", description="List the tables that are open here")
    async def list_tables(self, interaction: Interaction) -> None:
        await self._run(interaction, here(finding.listing))

    @app_commands.command(description="Concede, cancel or close a table")
    @app_commands.describe(table=_WHICH)
    async def end(self, interaction: Interaction, table: Range[str, 1, 30] | None = None) -> None:
        await self._run(interaction, here(finding.run, command="end", number=table))

    @app_commands.command(description="The rules in force, how to play, and tips")
    async def rules(self, interaction: Interaction) -> None:
        await self._run(interaction, here(finding.rules))

    @app_commands.command(name="stats", description="The leaderboard, or one player's figures")
    @app_commands.describe(player="Whose profile to show")
    async def show_stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with self._context(interaction) as context:
            await leaderboards.open_stats(context, Person(player.id, player.display_name) if player else None)

    @app_commands.command(description="Step through your matches, and export them")
    async def history(self, interaction: Interaction) -> None:
        async with self._context(interaction) as context:
            await past_matches.list_matches(context)

    @app_commands.command(description="Choose your language | زبان خود را انتخاب کنید")
    @app_commands.describe(language=" | ".join(one.name for one in LANGUAGES.values()))
    @app_commands.choices(language=[Choice(name=one.name, value=code) for code, one in LANGUAGES.items()])
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        async with self._context(interaction) as context:
            await preferences.language(context, language)

    @app_commands.command(
        description="Set the house rules, language and time zone here (in a server: Manage Server)"
    )
    async def settings(self, interaction: Interaction) -> None:
        await self._run(interaction, here(house_rules.settings), stores=True)

    @app_commands.command(description="Moderators: take a result out of the statistics and ratings")
    @app_commands.describe(table="The number at the foot of the result")
    async def void(self, interaction: Interaction, table: Range[str, 1, 30]) -> None:
        await self._run(interaction, here(voiding.void, number=table))

    @app_commands.command(description="Delete everything that the bot knows about you")
    async def forget(self, interaction: Interaction) -> None:
        async with self._context(interaction) as context:
            await forgetting.ask_to_forget(context)

    async def unknown_command(self, interaction: Interaction, _: app_commands.AppCommandError) -> None:
        """Answers a command that never reached its handler, such as one from an outdated list."""
        async with self._context(interaction):
            raise Refusal(N_("I do not know that command. Restart Discord to refresh its list."))

    async def _run(self, interaction: Interaction, errand: Call, *, stores: bool = False) -> None:
        """For a command that needs what only one process has in memory. `stores` if it may keep the chat's id."""
        async with self._context(interaction) as context:
            if stores:
                await forgetting.note_own_dm(context)
            context.request = replace(context.request, errand=errand)
            await router.route(context, self.relay)

    async def _relayed(self, request: Request, given: Answer | None) -> None:
        def sees(table: Table | Event) -> bool:  # the permissions in other channels did not come with it
            return table.place.channel == request.place.channel or request.person.id in table.named

        context = Context(self._app, request, given=given, sees=sees)
        async with context.answered():
            await context.members.see(request)
            await router.route(context, self.relay)

    async def _do_chore(self, request: Request) -> None:
        await router.do_chore(Context(self._app, request))

    @asynccontextmanager
    async def _context(self, interaction: Interaction) -> AsyncIterator[Context]:
        context = Context(
            self._app, Request.of(interaction, self._time.now()), sees=partial(_sees, interaction)
        )
        self.requests.follow(asyncio.current_task())
        async with context.answered():
            await context.members.see(context.request)
            yield context


def _sees(interaction: Interaction, table: Table | Event) -> bool:
    """Where the bot cannot tell who sees the table's channel, moderators are taken to."""
    user, guild = interaction.user, interaction.guild
    if table.place.channel == interaction.channel_id or user.id in table.named:
        return True
    channel = guild and guild.get_channel_or_thread(table.place.channel)
    if (
        not (guild and guild.me and channel and isinstance(user, discord.Member))
        or (isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None))
        or not channel.permissions_for(guild.me).view_channel  # Discord then hides its real overwrites
    ):
        return interaction.permissions.manage_messages
    return channel.permissions_for(user).view_channel
