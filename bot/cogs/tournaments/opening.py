"""`/hokm tournament`: opening a tournament, or bringing its message to this channel."""

from collections.abc import Mapping

from bot.cogs.tournaments.pages import panel
from bot.cogs.tournaments.start import start_time
from bot.delivery.sync.reply import Answer
from bot.engine.rules import Value
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Format, Series
from bot.events.tournaments import repeating
from bot.hosting.events import series
from bot.hosting.events.live_event import LiveEvent
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.moderating import record
from bot.routing.routes import routable, tournament_button
from bot.storage.people.mod_log import Action
from bot.table.lobby import titles
from bot.table.refusal import Refusal
from bot.table.setup import Clock, Setup
from bot.ui.kit.pen import when

MOST_OPEN = 10  # in one realm
MOST_EACH_IN_SERVER, MOST_EACH_IN_CHAT = 5, 3  # of those, opened by one person


@routable
async def tournament(
    context: Context,
    given: Mapping[str, Value],
    *,
    kind: str | None = None,
    rounds: int | None = None,
    days: int | None = None,
    name: str | None = None,
    start: str | None = None,
    repeat: str | None = None,
    another: bool = False,
) -> None:
    request, settings = context.request, context.realm_settings.value
    running = [
        one
        for one in context.events.in_realm(context.realm)
        if one.event.format in TOURNAMENTS and not one.event.over
    ]
    if not (
        another or given or kind or rounds or days or name or start or repeat
    ) and await _answered_with_existing(context, running):
        return
    _need_right_to_open(context)
    _need_room(context, running)
    chosen = _format(kind, rounds, days)
    starts_at = start_time.read(start, request.at, settings.zone) if start else None
    event = Event(
        context.events.new_number(),
        chosen,
        context.place,
        context.person,
        _setup(context.house, chosen, given).chosen(),
        request.at,
        name=titles.read(name or ""),
        language=context.preferences.value.own_language,
        rounds=rounds,
        round_days=days or Event.round_days,
        starts_at=starts_at,
        series=_series(context, repeat, starts_at) if repeat else None,
    )
    with context.causing_noise(messages=1):
        await context.events.open(event)
    await post(context, event)
    notes = []
    if start and event.starts_at and start_time.is_guess(start):
        guess = N_("I read that time as {date}. If that is wrong, call it off and add `am` or `pm`.")
        notes.append(context.t(guess, date=when(event.starts_at, "F")))
    if start and not settings.time_zone and start_time.needs_zone(start):
        notes.append(context.t("I read that time as UTC. `/hokm settings` sets the time zone here."))
    if notes:
        await context.say("\n".join(notes))


def may_organise(context: Context, event: Event) -> bool:
    """Whether the presser is the organiser, or has the permissions to open a tournament."""
    return context.request.moderator or context.request.runs_events or event.organiser.id == context.person.id


async def bring_here(context: Context, live: LiveEvent) -> None:
    """Posts the tournament's message again, moving the tournament to this channel if need be."""
    _need_public_place(context)
    with context.causing_noise(messages=1):
        if context.place.channel != live.event.place.channel:
            context.need_home()
            await live.move_to(context.place)
            await record(context, live.event, Action.MOVED_TOURNAMENT)
        await post(context, live.event)


async def post(context: Context, event: Event) -> None:
    context.at_event, messages = event.id, context.delivery.events.messages[event.id]
    messages.observe(context.request.permissions)
    await messages.post(context.reply)
    if context.reply.given is Answer.THINKING:
        await context.say(context.t("Done."))


@tournament_button("another")
async def open_another(context: Context, _: LiveEvent) -> None:
    await tournament(context, {}, another=True)


async def _answered_with_existing(context: Context, running: list[LiveEvent]) -> bool:
    """Answers a bare `/hokm tournament` if one is open already: in a lost channel, or the caller's own here."""
    delivery, here = context.delivery.events, context.place.channel
    for live in running:
        event = live.event
        if (
            event.place.channel != here
            and may_organise(context, event)
            and delivery.messages[event.id].out_of_reach
        ):
            await bring_here(context, live)
            await context.reply.send(panel.brought_here(context.pen, event))
            return True
    own = [one.event for one in running if one.event.organiser.id == context.person.id]
    # Without the bot in the server, nothing says whether another channel is still there.
    if own := [one for one in own if one.place.channel == here] or [
        one for one in own if one.place.tokens_only
    ]:
        await context.reply.send(panel.already_open(context.pen, own[-1], delivery.url(own[-1])))
    return bool(own)


def _need_room(context: Context, running: list[LiveEvent]) -> None:
    if len(running) >= MOST_OPEN:
        raise Refusal(
            N_("{n} tournaments are open here, which is the limit. Finish one, or call it off."), n=MOST_OPEN
        )
    share = MOST_EACH_IN_SERVER if context.place.server else MOST_EACH_IN_CHAT
    if sum(one.was_opened_by(context.person.id) for one in running) >= share:
        raise Refusal(
            N_("You have opened {n} tournaments here, which is your share. Finish one, or call it off."),
            n=share,
        )


def _need_right_to_open(context: Context) -> None:
    if context.place.private:
        raise Refusal(N_("A tournament needs other people. Open it in a server or a group DM."))
    if context.place.server and not (context.request.moderator or context.request.runs_events):
        raise Refusal(
            N_("Opening a tournament takes Manage Events or Manage Messages. Ask someone who has it.")
        )
    _need_public_place(context)
    context.need_home()


def _need_public_place(context: Context) -> None:
    context.need_permissions()
    if not context.request.permissions.may_post:
        raise Refusal(N_("This server shows my answers only to you. Ask a moderator to invite me as a bot."))


def _series(context: Context, repeat: str, starts_at: float | None) -> Series:
    if context.place.tokens_only:
        raise Refusal(N_("A tournament can repeat only in a server that has invited me as a bot."))
    if starts_at is None:
        # Translators: What is between backticks is typed, so it stays.
        raise Refusal(N_("A tournament that repeats needs a time. Add one, such as `start:20:00`."))
    return series.first(repeating.DAYS[repeat], starts_at, context.realm_settings.value.zone)


def _format(kind: str | None, rounds: int | None, days: int | None) -> Format:
    chosen = Format(kind) if kind else Format.SWISS if rounds else Format.LEAGUE if days else Format.KNOCKOUT
    if rounds and chosen is not Format.SWISS:
        # Translators: What is between backticks is typed, so it stays.
        raise Refusal(N_("Only a Swiss takes `rounds`. Leave it out, or pick `format:swiss`."))
    if days and chosen is not Format.LEAGUE:
        raise Refusal(N_("Only a league takes `days`. Leave it out, or pick `format:league`."))
    return chosen


def _setup(house: Setup, chosen: Format, given: Mapping[str, Value]) -> Setup:
    usual: dict[str, Value] = {"clock": Clock.DAILY.value} if chosen is Format.LEAGUE else {}
    if house.rules.sides != 2 and given.get("preset", house.rules.preset) == house.rules.preset:
        usual["players"] = 4
    setup = house.for_a_table({**usual, **given, "hints": False})
    if setup.rules.sides != 2:
        raise Refusal(N_("A tournament needs a game of two sides. Pick `players:2` or `players:4`."))
    return setup
