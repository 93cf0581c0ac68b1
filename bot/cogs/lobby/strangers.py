"""Finding a table among strangers from every server, and opening a lobby to them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from bot.cogs.lobby.pages.dialogs import confirm_opening
from bot.hosting.tables.host import Host
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import (
    Redirect,
    Scope,
    at_table,
    centrally,
    handler_of,
    page_button,
    routable,
    table_button,
)
from bot.routing.shared import bars_guests
from bot.table.lobby import strangers
from bot.table.model import Table
from bot.table.play import cover
from bot.table.refusal import Refusal

NO_GUESTS = N_("This server has turned guests off, so its tables cannot be opened to anyone.")

_choosing: WeakKeyDictionary[Host, asyncio.Lock] = WeakKeyDictionary()


@routable
async def find(context: Context, tried: Sequence[int] = ()) -> None:
    """Picks an open table, skipping the `tried` ones. Runs on shard 0 under a lock, so that two who ask at once meet."""
    await context.host.admission.need_allowed(context.realm, context.person)
    async with _choosing.setdefault(context.host, asyncio.Lock()):
        table = await _choose(context, tried)
    raise at_table(table.id, sit, tried=[*tried, table.id])


@routable
async def sit(at: TableContext, tried: Sequence[int]) -> None:
    if at.seated or not await bars_guests(at):
        with suppress(Refusal):  # it has filled or closed meanwhile, or begun with them in it
            await at.live.change(strangers.sit, at.person, at.request.place.realm)
    if not at.seated or at.table.ending:
        raise Redirect(centrally(find, tried=tried))
    await at.live.change(cover.come_back, at.person)
    await at.show_view()


@page_button("anyone")
async def find_another(context: Context) -> None:
    raise Redirect(centrally(find))


@table_button("wait")
async def keep_waiting(at: TableContext) -> None:
    if strangers.waits_alone(at.table, at.person.id):
        await find_another(at)
    await at.live.change(strangers.wait_on, at.person)
    await (handler_of(Scope.TABLE, "hand")(at) if at.seated and not at.table.ending else find_another(at))


@table_button("anyone", bool)
async def open_to_anyone(at: TableContext, confirmed: bool) -> None:
    if await bars_guests(at):
        raise Refusal(NO_GUESTS)
    if not confirmed:
        await at.show_panel(lambda pen, snapshot, _: confirm_opening(pen, snapshot), strangers.need_openable)
        return
    await at.live.change(strangers.open_up, at.person)
    await at.conclude(at.t("The table is open to anyone."))
    await at.fresh_view()


async def _choose(context: Context, tried: Sequence[int]) -> Table:
    person, directory = context.person, context.directory
    own = strangers.own((one.table for one in await directory.naming(person.id)), person.id)
    if own and own.id in tried:
        own = None
    if own and not strangers.waits_alone(own, person.id):
        return own
    untried = [one.table for one in await directory.open_to_anyone() if one.table.id not in tried]
    others = await context.host.admission.open_to(person.id, untried)
    best = strangers.best(
        (one for one in others if not own or one.id != own.id), context.delivery.outbox.time.now()
    )
    if own and best and (live := await context.host.find(own.id)):
        await live.change(strangers.give_up, person)
        return best if live.table.ending else own
    return own or best or (await context.lobbies.open_to_anyone(person, context.request.place.realm)).table
