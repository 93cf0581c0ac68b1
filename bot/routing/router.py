"""Routes every press by its id, and every errand by its name, in the process that it belongs to.

discord.py's views and dynamic items are not used: they drop a press whose id has left its message,
and a table's ids change at every move.
"""

import importlib
import pkgutil
from dataclasses import replace

from bot.cogs import handlers
from bot.cogs.play import moves
from bot.engine.cards import parse_move
from bot.events.duplicate import BOARDS
from bot.hosting.tables.live_table import LiveTable
from bot.routing.calls import ERRANDS, Call, Redirect
from bot.routing.context import Context, TableContext
from bot.routing.processes.relay import Relay
from bot.routing.request import Request
from bot.routing.routes import ACTIONS, BOARDS_ACTIONS, CONTROLS, EVENT_ACTIONS, read
from bot.table.model import Table
from bot.table.play import cover
from bot.table.play.cover import Back
from bot.table.refusal import CLOSED, Refusal
from bot.ui.kit import ids
from bot.ui.kit.ids import ButtonId
from bot.ui.kit.refusals import UNKNOWN_BUTTON

for _module in pkgutil.iter_modules(handlers.__path__):  # each declares its own buttons
    importlib.import_module(f"{handlers.__name__}.{_module.name}")


async def route(context: Context, relay: Relay) -> None:
    begun = False
    while not await relay.passed_on(context):
        try:
            return await _dispatch(context)
        except Redirect as redirect:
            to, chore = redirect.to, redirect.first_everywhere
        if chore:
            await relay.everywhere(replace(context.request, errand=chore), begun=begun)
            begun = True
        context.request = replace(context.request, errand=to)
    return None


async def do_chore(context: Context) -> None:
    assert context.request.errand is not None
    await _run(context, context.request.errand)


async def _dispatch(context: Context) -> None:
    if errand := context.request.errand:
        await _run(context, errand)
    elif pressed := ids.parse(context.request.custom_id):
        await _at_table(context, pressed)
    elif at_event := ids.parse_event(context.request.custom_id):
        await _at_event(context, *at_event)
    else:
        await _elsewhere(context, context.request.custom_id.split(":"))


async def _run(context: Context, errand: Call) -> None:
    if errand.table is not None:
        if (live := await context.host.find(errand.table)) is None:
            raise Refusal(CLOSED)
        context = await _go_to(context, live)
    await ERRANDS[errand.name](context, **errand.arguments)


async def _go_to(context: Context, live: LiveTable) -> TableContext:
    """A moderator's powers reach only the tables that are posted in their own server."""
    at = await context.at(live)
    if not (live.table.posted and live.table.realm == context.realm):
        at.request = replace(at.request, moderator=False, manager=False)
    return at


def _reaches(request: Request, table: Table) -> bool:
    """Whether any of the table's buttons could be where this one was pressed."""
    if table.board:
        return request.person.id in table.named
    return request.place.realm == table.realm or request.place.private or request.person.id in table.named


async def _at_table(context: Context, pressed: ButtonId) -> None:
    live = await context.host.find(pressed.table)
    if live is None or not _reaches(context.request, live.table):
        raise Refusal(UNKNOWN_BUTTON)
    verb, _, rest = pressed.action.partition(":")
    if known := ACTIONS.get(verb):
        handler, arguments, back = known.handler, known.arguments(rest), known.takes_seat_back
    else:
        handler, arguments, back = moves.move, (read(parse_move, pressed.action),), Back.ALWAYS
    at = await _go_to(context, live)
    if cover.comes_back(live.table, at.person, back):
        await live.change(cover.come_back, at.person)
    await live.look_in(at.person)
    await handler(at, *arguments)


async def _at_event(context: Context, number: int, action: str) -> None:
    verb, _, rest = action.partition(":")
    live = await context.events.find(number)
    known = (BOARDS_ACTIONS if live and live.event.format in BOARDS else EVENT_ACTIONS).get(verb)
    at_home = live is not None and live.event.realm == context.realm
    if live is None or known is None or not (at_home or context.person.id in live.event.named):
        raise Refusal(UNKNOWN_BUTTON)
    if not at_home:
        context.request = replace(context.request, moderator=False, manager=False, runs_events=False)
    arguments = known.arguments(rest)
    request, messages = context.request, context.delivery.events.messages.get(number)
    if messages and request.place.channel == live.event.place.channel:
        messages.observe(request.permissions)
        if request.on_event and request.message:
            await messages.pressed(context.reply, request.message)
    if request.on_event:  # even in the bot's DM it is the event's message, and no page may take its place
        context.request = replace(request, private=False)
    context.at_event = number
    await known.handler(context, live, *arguments)


async def _elsewhere(context: Context, parts: list[str]) -> None:
    for length in (2, 1):
        if known := CONTROLS.get(":".join(parts[:length])):
            return await known.handler(context, *known.arguments(":".join(parts[length:])))
    raise Refusal(UNKNOWN_BUTTON)
