"""The commands that act on a table, which must first find the one that is meant, even asleep or in another process."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.cogs.play import dialogs, ending, views
from bot.cogs.play.leaving import leave_by_command
from bot.delivery.sync.reply import Answer
from bot.hosting.tables.directory import Listed
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import (
    Scope,
    at_table,
    handler_of,
    page_button,
    page_number,
    step,
)
from bot.routing.shared import table_number
from bot.storage.errors import StorageError
from bot.table import acts
from bot.table.model import Table
from bot.table.play import cover
from bot.table.refusal import Refusal, need_open
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids

_NO_SEAT = N_(
    "You have no seat here. Open a table with `/hokm new`. In a DM with me, `/hokm hand` finds your tables everywhere."
)
_NO_SEAT_ANYWHERE = N_("You have no seat at any table. Open one with `/hokm new`.")
_NO_TABLE = N_(
    "There is no table of yours, and none in this channel. See `/hokm tables`, or open one with `/hokm new`."
)
_NO_SUCH_TABLE = N_("No open table here has that number. See `/hokm tables`.")


@dataclass(frozen=True)
class TableCommand:
    """A command's handler, and how it finds its table."""

    handler: Callable[[TableContext], Awaitable[None]]
    candidates: Callable[[Context], Awaitable[list[Listed]]]
    if_none: str  # the refusal when there is no candidate
    at_board: Callable[[TableContext], Awaitable[None]] | None = (
        None  # used at a duplicate board, if there is no other table
    )


@step
async def run(context: Context, command: str, number: str | None = None) -> None:
    """Runs a command at the numbered table, or at the caller's only candidate. Of several, the caller picks one."""
    if number is None:
        await _choose(context, command, await _candidates(context, command))
        return
    found = await context.directory.numbered(table_number(number))
    if found is None or not (_is_theirs(context, found.table) or _is_posted_here(context, found.table)):
        raise Refusal(_NO_SUCH_TABLE)
    raise at_table(found.table.id, run_at, command=command)


@step
async def run_at(at: TableContext, command: str) -> None:
    known = _COMMANDS[command]
    await ((at.table.board and known.at_board) or known.handler)(at)


@step
async def hand(context: Context) -> None:
    await run(context, "hand")


@step
async def rules(context: Context) -> None:
    """The rules of the table that the caller must mean, else the house rules."""
    found = []
    with suppress(StorageError):
        found = await _own_or_here(context)
    await (_choose(context, "rules", found) if found else handler_of(Scope.PAGE, "book")(context, "rules"))


@step
@page_button("tables", page_number)
async def listing(context: Context, page: int = 0) -> None:
    user, theirs = context.person.id, []
    with suppress(StorageError):
        theirs = [one for one in await _theirs(context) if not _is_posted_here(context, one.table)]
    found = theirs + [one for one in await _posted_here(context) if context.sees(one.table)]
    found.sort(key=lambda one: (not one.waits_on(user), not one.table.in_lobby, -one.table.opened_at))
    linked = [one.table for one in found if _may_link(context, one.table)]
    posted = await context.directory.posted_as([one.id for one in linked if one.id not in context.host.live])
    urls = {table.id: _url(context, table, posted.get(table.id)) for table in linked}
    lines = [(one.table, urls.get(one.table.id)) for one in found]
    waiting = {one.table.id for one in found if one.waits_on(user)}
    await context.replace(dialogs.table_list(context.pen, lines, page, waiting))


def _command_and_page(text: str) -> tuple[str, int]:
    command, _, page = text.partition(":")
    if command not in _COMMANDS:
        raise ValueError(text)
    return command, page_number(page)


@page_button("picks", _command_and_page)
async def turn_page(context: Context, wanted: tuple[str, int]) -> None:
    command, page = wanted
    await _offer(context, command, await _candidates(context, command), page)


async def _candidates(context: Context, command: str) -> list[Listed]:
    known = _COMMANDS[command]
    if found := await known.candidates(context):
        return found
    if known.at_board and (found := await _theirs(context, at_boards=True)):
        return found[:1]
    raise Refusal(_NO_SEAT_ANYWHERE if context.place.private else known.if_none)


async def _choose(context: Context, command: str, found: list[Listed]) -> None:
    if len(found) == 1:
        raise at_table(found[0].table.id, run_at, command=command)
    await _offer(context, command, found)


async def _offer(context: Context, command: str, found: list[Listed], page: int = 0) -> None:
    now = context.request.at
    await context.replace(dialogs.table_picker(context.pen, found, command, context.person.id, now, page))


def _is_theirs(context: Context, table: Table) -> bool:
    """Whether it is the caller's table. A chat sees only those played from there, and the bot's DM sees all."""
    user = context.person.id
    here = context.place.private or table.realm_of(user) == context.realm
    return here and (table.counts_on(user) or table.has_asked(user) or _awaits(table, user))


def _awaits(table: Table, user: int) -> bool:
    """Whether it is the user's tournament match, and they have not arrived yet."""
    return table.event is not None and table.in_lobby and any(one.id == user for one in table.awaited)


def _is_posted_here(context: Context, table: Table) -> bool:
    return table.posted and table.realm == context.realm


def _may_link(context: Context, table: Table) -> bool:
    """Whether the caller may be shown where the table is. A guest may not."""
    return _is_posted_here(context, table) or sees_public_table(table, context.person.id)


def _url(context: Context, table: Table, stored: int | None) -> str:
    awake = context.delivery.tables.get(table.id)
    return awake.url if awake else ids.jump_url(table, stored)


async def _theirs(context: Context, *, at_boards: bool = False) -> list[Listed]:
    """The caller's tables: first those that wait on them, by deadline, then their seats, live before slow."""
    user = context.person.id

    def urgency(one: Listed) -> tuple[object, ...]:
        waits, table = one.waits_on(user), one.table
        due = one.deadline or float("inf") if waits and table.slow else 0
        return not waits, due, user not in table.occupants, table.slow, -table.active_at

    found = await context.directory.naming(user, or_in_memory=True)
    sought = (one for one in found if bool(one.table.board) == at_boards)
    return sorted((one for one in sought if _is_theirs(context, one.table)), key=urgency)


async def _posted_here(context: Context) -> list[Listed]:
    found = await context.directory.in_realm(context.realm)
    return sorted((one for one in found if one.table.posted), key=lambda one: -one.table.opened_at)


def _seated(context: Context, theirs: list[Listed]) -> list[Listed]:
    return [one for one in theirs if context.person.id in one.table.occupants]


async def _to_leave(context: Context) -> list[Listed]:
    user = context.person.id
    return [one for one in await _theirs(context) if user in one.table.occupants or one.table.has_asked(user)]


async def _with_a_view(context: Context) -> list[Listed]:
    """The tables for `/hokm hand`. A player in a live match is not offered the ones that they left."""
    seated = _seated(context, theirs := await _theirs(context))
    busy = not context.place.private and any(one.table.takes_live_seat for one in seated)
    awaited = [one for one in theirs if _awaits(one.table, context.person.id)]
    return seated + awaited if busy else theirs


async def _nearby(context: Context, theirs: list[Listed]) -> list[Listed]:
    """The caller's own tables, and then this channel's."""
    own = {one.table.id: one for one in theirs if one.table.counts_on(context.person.id)}
    there = [one for one in await _posted_here(context) if one.table.place.channel == context.place.channel]
    return [*own.values(), *(one for one in there if one.table.id not in own)]


async def _own_or_here(context: Context) -> list[Listed]:
    theirs = await _theirs(context)
    return _seated(context, theirs) or await _nearby(context, theirs)


async def _to_end(context: Context) -> list[Listed]:
    if context.request.moderator:
        return await _nearby(context, await _theirs(context)) or await _posted_here(context)
    return await _own_or_here(context)


async def _hand(at: TableContext) -> None:
    if at.table.event and at.table.in_lobby and (at.seated or _awaits(at.table, at.person.id)):
        await at.live.arrive(at.person)
    await at.live.change(cover.come_back, at.person)
    await at.live.look_in(at.person)
    await views.hand(at)


async def _repost(at: TableContext) -> None:
    if not (_is_posted_here(at, at.table) and sees_public_table(at.table, at.person.id)):
        await _hand(at)
        return
    at.need_permissions()
    at.need_public_answers()
    with at.causing_noise(messages=1):
        if at.request.place.channel != at.table.place.channel:
            await at.live.change(acts.move_to, at.person, at.request.place, moderator=at.request.moderator)
            at = await at.at(at.live)  # to learn what the bot may do in this channel
        need_open(at.table)
        await at.messages.post_table(at.reply)
    if at.reply.given is Answer.THINKING:
        await at.say(at.t("Done."))
    view = at.messages.views.get(at.person.id)
    if at.table.counts_on(at.person.id) and not (view and view.handle.in_dm):
        await at.fresh_view()


def _register_picker(command: str) -> None:
    page_button(f"pick:{command}")(lambda context: run(context, command, context.request.value))


_COMMANDS = {
    "hand": TableCommand(_hand, _with_a_view, _NO_SEAT, _hand),
    "leave": TableCommand(leave_by_command, _to_leave, _NO_SEAT, handler_of(Scope.TABLE, "giveup")),
    "table": TableCommand(_repost, _own_or_here, _NO_TABLE),
    "end": TableCommand(ending.offer_ways, _to_end, _NO_TABLE, handler_of(Scope.TABLE, "giveup")),
    "rules": TableCommand(handler_of(Scope.TABLE, "help"), _own_or_here, _NO_TABLE),
}
for _command in _COMMANDS:
    _register_picker(_command)
