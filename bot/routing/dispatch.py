"""Finds the table or event that a request names, checks that the person may reach it, and calls the handler."""

from contextlib import suppress
from dataclasses import replace

from bot.events.duplicate import BOARDS
from bot.hosting.events.live_event import LiveEvent
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.routing import routes
from bot.routing.context import Context, TableContext
from bot.routing.routes import Call, Scope
from bot.storage.errors import StorageError
from bot.table import removal
from bot.table.play import cover
from bot.table.refusal import BANNED, CLOSED, Banned, BeingForgotten, Refusal
from bot.ui.kit.pen import when
from bot.ui.kit.refusals import UNKNOWN_BUTTON


async def run(context: Context) -> None:
    try:
        await _run(context)
    except Banned as ban:
        if ban.user != context.person.id:
            raise
        raise Refusal(BANNED, when=when(ban.until, "f")) from None
    except BeingForgotten as leaver:
        if leaver.user != context.person.id:
            raise
        raise Refusal(N_("The bot is still deleting your data. Try again in a minute.")) from None


async def _run(context: Context) -> None:
    call = context.request.call
    table, event = await _find_table(context, call), await _find_event(context, call)
    route, arguments = routes.find(_scope(call, event), call.name)
    if table:
        context = await _go_to_table(context, table)
    if table and call.is_button:
        if cover.comes_back(table.table, context.person, route.takes_seat_back):
            await table.change(cover.come_back, context.person)
        await table.note_visit(context.person)
    if event:
        await _go_to_event(context, event)
        arguments = (event, *arguments)
    request = context.request
    pressed = None if table and not table.table.ending else request.message
    with context.delivery.farewells.pressing(context.person.id, pressed, request.token):
        await route.handler(context, *arguments, **call.arguments or {})


def _scope(call: Call, event: LiveEvent | None) -> Scope:
    if not call.is_button:
        return Scope.CALL
    if event:
        return Scope.DUPLICATE if event.event.format in BOARDS else Scope.TOURNAMENT
    return Scope.PAGE if call.table is None else Scope.TABLE


async def _find_table(context: Context, call: Call) -> LiveTable | None:
    if call.table is None:
        return None
    live = await context.host.find(call.table)
    if live is None or (call.is_button and not _could_show_its_buttons(context, live)):
        raise Refusal(UNKNOWN_BUTTON if call.is_button else CLOSED)
    return live


async def _find_event(context: Context, call: Call) -> LiveEvent | None:
    if call.event is None:
        return None
    live = await context.events.find(call.event)
    if live is None or not (live.event.realm == context.realm or context.person.id in live.event.named):
        raise Refusal(UNKNOWN_BUTTON)
    return live


def _could_show_its_buttons(context: Context, live: LiveTable) -> bool:
    """Whether any of the table's buttons could be where this one was pressed."""
    table = live.table
    nearby = context.realm == table.realm or context.place.private
    return context.person.id in table.named or (nearby and table.kind.allows_spectators)


async def _go_to_table(context: Context, live: LiveTable) -> TableContext:
    """A moderator's powers reach only their own server's tables."""
    at = await context.at(live)
    if not (removal.is_moderated(live.table) and live.table.realm == context.realm):
        at.request = replace(at.request, moderator=False, manager=False)
    return at


async def _go_to_event(context: Context, live: LiveEvent) -> None:
    request, event = context.request, live.event
    with suppress(StorageError):  # what is in memory can still be read, and any entry is checked again
        await context.host.admission.need_allowed(event.realm, context.person)
    if event.realm != context.realm:
        request = replace(request, moderator=False, manager=False, runs_events=False)
    messages = context.delivery.events.messages.get(event.id)
    if messages and request.place.channel == event.place.channel:
        messages.observe(request.permissions)
        if request.on_event and request.message:
            await messages.pressed(context.reply, request.message)
    # Even in the bot's DM it is the event's message, and no page may take its place.
    context.request = replace(request, private=False) if request.on_event else request
    context.at_event = event.id
