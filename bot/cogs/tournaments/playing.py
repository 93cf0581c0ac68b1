"""`/hokm tournament`, and what its entrants press."""

from collections.abc import Mapping

from bot.cogs.tournaments.pages import entering, lists, panel
from bot.cogs.tournaments.start import start_time
from bot.delivery.sync.reply import Answer
from bot.engine.rules import Value
from bot.events import export
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Fixture, Format
from bot.events.tournaments import entries, organising, progress, substitutes
from bot.hosting.events.live_event import LiveEvent
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import number, read, step, tournament_button
from bot.table.lobby import titles
from bot.table.model import Person
from bot.table.play import cover
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.table.setup import Clock, Setup
from bot.ui.events.display import pictured
from bot.ui.events.wording import Wording
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import when

MOST_OPEN = 10  # in one realm
MOST_EACH_IN_SERVER, MOST_EACH_IN_CHAT = 5, 3  # of those, opened by one person
MOST_OFFERED = 10  # of someone's open matches in a league


@step
async def tournament(
    context: Context,
    given: Mapping[str, Value],
    *,
    kind: str | None = None,
    rounds: int | None = None,
    days: int | None = None,
    name: str | None = None,
    start: str | None = None,
    another: bool = False,
) -> None:
    request, settings = context.request, context.realm_settings.value
    running = [
        one
        for one in context.events.in_realm(context.realm)
        if one.event.format in TOURNAMENTS and not one.event.over
    ]
    if not (another or given or kind or rounds or days or name or start) and await _answered_with_existing(
        context, running
    ):
        return
    _need_right_to_open(context)
    _need_room(context, running)
    chosen = _format(kind, rounds, days)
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
        starts_at=start_time.read(start, request.at, settings.zone) if start else None,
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
            await live.move_to(context.place)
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


@tournament_button("enter")
async def enter(context: Context, live: LiveEvent) -> None:
    await live.change(entries.enter, context.person)
    await _show_entry(context, live)


@tournament_button("ask")
async def ask(context: Context, live: LiveEvent) -> None:
    with context.causing_noise(pings=1, messages=1):
        await live.change(entries.ask, context.person, picked_person(context))
    await _show_entry(context, live)


@tournament_button("accept", number)
async def accept(context: Context, live: LiveEvent, asker: int) -> None:
    await live.change(entries.answer, context.person, asker, yes=True)
    await _show_entry(context, live)


@tournament_button("decline", number)
async def decline(context: Context, live: LiveEvent, asker: int) -> None:
    await live.change(entries.answer, context.person, asker, yes=False)
    await context.replace(context.pen.say(context.t("Done.")))


@tournament_button("take", number)
async def take_place(context: Context, live: LiveEvent, entrant: int) -> None:
    await live.take_place(context.person, entrant)
    await (_show_entry(context, live) if live.event.taking_entries else my_table(context, live, 0))


@tournament_button("pass", number)
async def decline_place(context: Context, live: LiveEvent, entrant: int) -> None:
    await live.change(substitutes.decline, context.person, entrant)
    await context.replace(context.pen.say(context.t("Done.")))


@tournament_button("withdraw", bool)
async def withdraw(context: Context, live: LiveEvent, sure: bool) -> None:
    event, person = live.event, context.person
    own = event.entrant_of(person.id)
    if event.over or own is None or own.withdrawn or progress.knocked_out(event, own):
        await context.replace(entering.no_table(Wording(context.pen, event), person.id))
    elif sure:
        await live.change(organising.withdraw, person, person.id)
        await context.replace(context.pen.say(context.t("You have withdrawn.")))
    elif event.taking_entries:
        await live.change(entries.leave, person.id)  # which refuses if it has started meanwhile
        await context.replace(context.pen.say(context.t("You have withdrawn.")))
    else:
        await context.replace(entering.confirm_withdrawal(Wording(context.pen, event), own))


@tournament_button("stay")
async def stay(context: Context, _: LiveEvent) -> None:
    await context.replace(context.pen.say(context.t("Nothing changed.")))


@tournament_button("play", lambda text: number(text or "0"))
async def my_table(context: Context, live: LiveEvent, wanted: int) -> None:
    person, tables = context.person, await _open_tables(context, live, wanted)
    if not tables:
        await _without_table(context, live)
        return
    fixture = max(tables, key=lambda one: (one.id == wanted, tables[one].snapshot.mover == person.id))
    table = tables.pop(fixture)
    at = await context.at(table)
    await table.arrive(person)
    if cover.comes_back(table.table, person, Back.ALWAYS):
        await table.change(cover.come_back, person)
    await table.look_in(person)
    if tables and not (wanted or at.own_view):
        await at.reply.send(entering.other_matches(Wording(at.pen, live.event), list(tables)))
    if not (at.own_view or table.table.slow) and (
        other := context.host.seated_at(live.event.realm, person.id)
    ):
        await at.reply.send(entering.also_seated(at.pen, other.snapshot))
    await at.show_view()


@tournament_button("list")
async def full_list(context: Context, live: LiveEvent) -> None:
    await context.reply.send(await _page(context, live, lists.own_spot(live.event, context.person.id)))


@tournament_button("round")
async def pick_round(context: Context, live: LiveEvent) -> None:
    spot = lists.own_spot(live.event, context.person.id, picked_number(context))
    await context.replace(await _page(context, live, spot))


@tournament_button("page", lambda text: lists.ListPosition(*numbers(text, 2)))
async def turn_page(context: Context, live: LiveEvent, spot: lists.ListPosition) -> None:
    await context.replace(await _page(context, live, spot))


@tournament_button("csv")
async def spreadsheet(context: Context, live: LiveEvent) -> None:
    if not context.request.may_attach:
        raise Refusal(N_("I need **Attach Files** here to send that. Ask a moderator to allow it."))
    await context.reply.send(
        lists.spreadsheet(Wording(context.pen, live.event), export.spreadsheet(live.event))
    )


def numbers(text: str, count: int) -> list[int]:
    if len(found := text.split(":")) != count:
        raise ValueError(text)
    return list(map(number, found))


def picked_number(context: Context) -> int:
    return read(int, context.request.value)


def picked_person(context: Context) -> Person:
    if not (picked := context.request.picked) or picked[0].bot:
        raise Refusal(N_("Pick a person, not a bot."))
    return picked[0].person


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


def _need_public_place(context: Context) -> None:
    context.need_permissions()
    if not context.request.permissions.may_post:
        raise Refusal(N_("This server shows my answers only to you. Ask a moderator to invite me as a bot."))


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


async def _show_entry(context: Context, live: LiveEvent) -> None:
    w, user = Wording(context.pen, live.event), context.person.id
    await context.replace(
        entering.entry(w, user) if live.event.entrant_of(user) else entering.no_table(w, user)
    )


async def _open_tables(context: Context, live: LiveEvent, wanted: int) -> dict[Fixture, LiveTable]:
    own, tables = live.event.entrant_of(context.person.id), {}
    fixtures = progress.to_play(live.event, own) if own and not own.withdrawn else []
    for fixture in sorted(fixtures, key=lambda one: one.id != wanted)[:MOST_OFFERED]:
        # A second try is for a number that was taken, and for a table that has just been closed.
        for _ in range(2):
            if (table := await live.table_of(fixture)) and not table.table.ending:
                tables[fixture] = table
                break
            await live.take_in(fixture)
    return tables


async def _without_table(context: Context, live: LiveEvent) -> None:
    """Tells a player why they have no table, ends their absence, and shows a decided match that is still playing on."""
    user, own = context.person.id, live.event.entrant_of(context.person.id)
    if came_back := bool(
        own in entries.left_out(live.event)
        and live.event.round < progress.rounds(live.event)
        and not live.event.over
    ):
        await live.change(entries.come_back, user)
    await context.reply.send(entering.no_table(Wording(context.pen, live.event), user, came_back=came_back))
    last = progress.latest(live.event, own) if own else None
    table = await context.host.find(last.table) if last and last.table else None
    if table and table.table.in_play and table.table.seat_of(user) is not None:
        at = await context.at(table)
        await table.change(cover.come_back, context.person)
        await at.say(at.t("Your match plays on as an ordinary table."))
        await at.show_view()


async def _page(context: Context, live: LiveEvent, spot: lists.ListPosition) -> Screen:
    screen, drawing = lists.page(Wording(context.pen, live.event), spot)
    painter = context.delivery.painter
    if drawing and context.request.may_attach and painter.spares_one(context.request.at):
        return pictured(screen, drawing, await painter.event(drawing.draw))
    return screen
