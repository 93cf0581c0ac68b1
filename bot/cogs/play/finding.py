"""Finds the tables that a command could mean, including those asleep or in another process."""

from bot.hosting.tables.directory import Listed
from bot.routing.context import Context
from bot.table.model import Table


def is_theirs(context: Context, table: Table) -> bool:
    """Whether it is the caller's table. A chat sees those that are there or played from there, the bot's DM all."""
    user = context.person.id
    here = context.place.private or context.realm in (table.realm, table.realm_of(user))
    return here and (table.counts_on(user) or table.has_asked(user) or awaits(table, user))


def awaits(table: Table, user: int) -> bool:
    """Whether it is the user's tournament match, and they have not arrived yet."""
    reserved = table.in_lobby and not table.kind.run_by_players
    return reserved and any(one.id == user for one in table.awaited)


def is_public_here(context: Context, table: Table) -> bool:
    """Whether this realm's people may know of it. A lobby of Play's is open to them even without a message."""
    return (table.posted or (table.in_lobby and table.kind.runs_itself)) and table.realm == context.realm


async def own_tables(context: Context, *, at_boards: bool = False) -> list[Listed]:
    """The caller's tables: first those that wait on them, by deadline, then their seats, live before slow."""
    user = context.person.id

    def urgency(one: Listed) -> tuple[object, ...]:
        waits, table = one.waits_on(user), one.table
        due = one.deadline or float("inf") if waits and table.tempo.sleeps else 0
        return not waits, due, user not in table.occupants, table.tempo.sleeps, -table.active_at

    found = await context.directory.naming(user, or_in_memory=True)
    sought = (one for one in found if one.table.kind.duplicate == at_boards)
    return sorted((one for one in sought if is_theirs(context, one.table)), key=urgency)


async def public_here(context: Context) -> list[Listed]:
    found = await context.directory.in_realm(context.realm)
    public = (one for one in found if is_public_here(context, one.table))
    return sorted(public, key=lambda one: -one.table.opened_at)


def _seated(context: Context, theirs: list[Listed]) -> list[Listed]:
    return [one for one in theirs if context.person.id in one.table.occupants]


async def to_leave(context: Context) -> list[Listed]:
    user = context.person.id
    return [
        one for one in await own_tables(context) if user in one.table.occupants or one.table.has_asked(user)
    ]


async def to_view(context: Context) -> list[Listed]:
    """The tables for `/hokm hand`. A player in a live match is not offered the ones that they left."""
    seated = _seated(context, theirs := await own_tables(context))
    busy = not context.place.private and any(one.table.takes_live_seat for one in seated)
    awaited = [one for one in theirs if awaits(one.table, context.person.id)]
    return seated + awaited if busy else theirs


async def _nearby(context: Context, theirs: list[Listed]) -> list[Listed]:
    """The caller's own tables, and then this channel's. A home's threads count as the home."""
    own = {one.table.id: one for one in theirs if one.table.counts_on(context.person.id)}
    channel, at_home = context.place.channel, context.homes.is_home(context.place)
    there = [
        one
        for one in await public_here(context)
        if one.table.place.channel == channel or (at_home and one.table.place.parent == channel)
    ]
    return [*own.values(), *(one for one in there if one.table.id not in own)]


async def own_or_here(context: Context) -> list[Listed]:
    theirs = await own_tables(context)
    return _seated(context, theirs) or await _nearby(context, theirs)


async def to_explain(context: Context) -> list[Listed]:
    """The tables for `/hokm rules`. At home, someone with no seat means the house rules."""
    if context.homes.is_home(context.place):
        theirs = await own_tables(context)
        return _seated(context, theirs) or [one for one in theirs if one.table.counts_on(context.person.id)]
    return await own_or_here(context)


async def own_or_visible(context: Context) -> list[Listed]:
    """The caller's own tables, and then the others in channels that they can see, this channel's first."""
    theirs = {one.table.id: one for one in await own_tables(context)}
    others = [one for one in await public_here(context) if one.table.id not in theirs]
    others.sort(key=lambda one: one.table.place.channel != context.place.channel)
    return [*theirs.values(), *(one for one in others if context.sees(one.table))]


async def to_end(context: Context) -> list[Listed]:
    if context.request.moderator:
        return await _nearby(context, await own_tables(context)) or await public_here(context)
    return await own_or_here(context)
