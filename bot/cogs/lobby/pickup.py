"""Play, and `/hokm join` with no code: one press to a seat among the people of this server or chat."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.cogs.lobby import opening, strangers
from bot.events.formats import TOURNAMENTS
from bot.hosting.tables.live_table import LiveTable
from bot.routing.context import Context, TableContext
from bot.routing.routes import (
    Call,
    Redirect,
    Scope,
    at_table,
    centrally,
    handler_of,
    here,
    page_button,
    routable,
    table_button,
)
from bot.routing.shared import open_lobby, view_below_table
from bot.table.lobby import pickup, seating
from bot.table.lobby.strangers import give_up, waits_alone
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.table.refusal import Refusal, need_lobby
from bot.table.setup import Clock

# One for each realm, held from choosing a lobby until the seat is committed, so that those who press together meet.
_choosing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@page_button("home:play")
async def play(context: Context) -> None:
    await find_seat(context, opens=True)


@routable
async def find_seat(context: Context, *, opens: bool) -> None:
    """With no lobby to join, it opens one if `opens`, and otherwise turns to strangers."""
    user, realm = context.person.id, context.realm
    await context.host.admission.need_allowed(realm, context.person)
    theirs = [one.table for one in await context.directory.naming(user, or_in_memory=True)]
    theirs.sort(key=lambda table: table.kind.run_by_players)  # a tournament's match cannot wait
    own = next((table for table in theirs if _is_theirs(context, table)), None)
    among_people = not context.place.private
    if own and waits_alone(own, user) and among_people and (opens or await _open_lobbies(context)):
        raise at_table(own.id, stop_waiting_for_strangers, opens=opens)
    if (own and own.lobby.open_since) or not (opens or among_people):
        raise Redirect(centrally(strangers.find))
    if own:
        raise _to_own(own)
    if not among_people:
        # Nobody else comes here, so it is an ordinary lobby, with Start and Invite.
        await (await open_lobby(context, opening.house_for_opener(context))).fresh_view()
        return
    async with _choosing.setdefault(realm, asyncio.Lock()):
        for live in context.host.in_realm(realm):  # an earlier press may have just seated them
            if _is_theirs(context, live.table):
                raise _to_own(live.table)
        joined = await _join(context)
        if not (joined or opens):
            raise Redirect(centrally(strangers.find))
        at = await context.at(joined or await _open(context))
    await (view_below_table(at) if at.table.posted and not joined else at.fresh_view())


@routable
async def stop_waiting_for_strangers(at: TableContext, opens: bool) -> None:
    await at.live.change(give_up, at.person)
    raise Redirect(here(find_seat, opens=opens))


@table_button("here")
async def still_here(at: TableContext) -> None:
    if pickup.asks_the_silent(at.table) and at.seated:
        with suppress(Refusal):  # it has started or closed meanwhile, which their view will say
            await at.live.change(pickup.still_here, at.person)
    elif _is_called_to(at, at.table):
        await at.live.arrive(at.person)
    await handler_of(Scope.TABLE, "hand")(at)


@table_button("elsewhere")
async def try_strangers(at: TableContext) -> None:
    need_lobby(at.table)
    await at.live.change(seating.leave, at.person)
    raise Redirect(centrally(strangers.find))


def _is_theirs(context: Context, table: Table) -> bool:
    if table.in_lobby and not table.kind.run_by_players:
        return _is_called_to(context, table)
    return pickup.is_theirs(table, context.person.id, context.realm, daily=context.house.clock is Clock.DAILY)


def _is_called_to(context: Context, table: Table) -> bool:
    """Whether it is their tournament match, and is due now. A league's can wait for days."""
    live = context.events.live.get(table.event or 0)
    rules = TOURNAMENTS.get(live.event.format) if live and table.realm == context.realm else None
    due = rules is not None and not rules.in_days and table.in_lobby and table.tempo.watched
    return due and context.person.id in {*table.occupants, *(one.id for one in table.awaited)}


def _to_own(table: Table) -> Redirect:
    return Redirect(Call("here", table=table.id))


async def _open_lobbies(context: Context) -> list[Table]:
    tables = (one.table for one in await context.directory.in_realm(context.realm))
    found = pickup.fullest_first(tables, daily=context.house.clock is Clock.DAILY)
    seen = [
        table for table in found if context.person.id not in table.occupants and _sees(context, table.place)
    ]
    return await context.host.admission.open_to(context.person.id, seen)


async def _join(context: Context) -> LiveTable | None:
    for table in await _open_lobbies(context):
        if live := await context.host.find(table.id):
            with suppress(Refusal):
                await live.change(pickup.sit, context.person, context.realm)
            if context.person.id in live.table.occupants:
                return live
    return None


async def _open(context: Context) -> LiveTable:
    """At the home, the lobby is a line of the panel. Anywhere else, only a message would tell anyone of it."""
    channel, place = context.realm_settings.value.home, context.place
    home = Place.in_server(context.realm, channel) if channel and not place.tokens_only else None
    if home and context.delivery.outbox.api.may_post(home) and _sees(context, home):
        place, posted = home, False
    else:
        context.need_home()
        context.need_permissions()
        posted = context.request.permissions.may_post
    with context.causing_noise(messages=int(posted)):
        return await context.lobbies.open_pickup(
            place,
            context.person,
            opening.house_for_opener(context),
            posted=posted,
            by_newcomer=context.preferences.value.first_time,
            language=context.pen_for(public=True).t.code,
        )


def _sees(context: Context, place: Place) -> bool:
    """Whether they can surely see that channel. `Context.sees` trusts moderators, and whomever a table names."""
    if place.channel == context.place.channel:
        return True
    place = replace(place, channel=place.parent or place.channel)  # a table's thread may have been archived
    nameless = Table(0, place.realm, place, Person(0, ""), context.house, (), "", 0, 0)
    return context.delivery.outbox.api.knows_viewers(place) and context.sees(nameless)
