"""The commands that act on one table. Each finds its candidates, asks if there are several, and runs at the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.cogs.play import ending, views
from bot.cogs.play.finding import (
    awaits,
    is_posted_here,
    is_theirs,
    own_or_here,
    own_tables,
    to_end,
    to_leave,
    to_view,
)
from bot.cogs.play.leaving import leave_by_command
from bot.cogs.play.pages import table_lists
from bot.delivery.sync.reply import Answer
from bot.hosting.tables.directory import Listed
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import Scope, at_table, handler_of, page_button, page_number, routable
from bot.routing.shared import table_number
from bot.storage.errors import StorageError
from bot.table import acts
from bot.table.play import cover
from bot.table.refusal import Refusal, need_open
from bot.table.whereabouts import sees_public_table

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


@routable
async def run(context: Context, command: str, number: str | None = None) -> None:
    """Runs a command at the numbered table, or at the caller's only candidate. Of several, the caller picks one."""
    if number is None:
        await _choose(context, command, await _candidates(context, command))
        return
    found = await context.directory.numbered(table_number(number))
    if found is None or not (is_theirs(context, found.table) or is_posted_here(context, found.table)):
        raise Refusal(_NO_SUCH_TABLE)
    raise at_table(found.table.id, run_at, command=command)


@routable
async def run_at(at: TableContext, command: str) -> None:
    known = _COMMANDS[command]
    await ((at.table.kind.duplicate and known.at_board) or known.handler)(at)


@routable
async def hand(context: Context) -> None:
    await run(context, "hand")


@routable
async def rules(context: Context) -> None:
    """The rules of the table that the caller must mean, else the house rules."""
    found = []
    with suppress(StorageError):
        found = await own_or_here(context)
    await (_choose(context, "rules", found) if found else handler_of(Scope.PAGE, "book")(context, "rules"))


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
    if known.at_board and (found := await own_tables(context, at_boards=True)):
        return found[:1]
    raise Refusal(_NO_SEAT_ANYWHERE if context.place.private else known.if_none)


async def _choose(context: Context, command: str, found: list[Listed]) -> None:
    if len(found) == 1:
        raise at_table(found[0].table.id, run_at, command=command)
    await _offer(context, command, found)


async def _offer(context: Context, command: str, found: list[Listed], page: int = 0) -> None:
    now = context.request.at
    await context.replace(table_lists.table_picker(context.pen, found, command, context.person.id, now, page))


async def _hand(at: TableContext) -> None:
    if (
        at.table.in_lobby
        and not at.table.kind.run_by_players
        and (at.seated or awaits(at.table, at.person.id))
    ):
        await at.live.arrive(at.person)
    await at.live.change(cover.come_back, at.person)
    await at.live.note_visit(at.person)
    await views.hand(at)


async def _repost(at: TableContext) -> None:
    if not (is_posted_here(at, at.table) and sees_public_table(at.table, at.person.id)):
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
    "hand": TableCommand(_hand, to_view, _NO_SEAT, _hand),
    "leave": TableCommand(leave_by_command, to_leave, _NO_SEAT, handler_of(Scope.TABLE, "giveup")),
    "table": TableCommand(_repost, own_or_here, _NO_TABLE),
    "end": TableCommand(ending.offer_ways, to_end, _NO_TABLE, handler_of(Scope.TABLE, "giveup")),
    "rules": TableCommand(handler_of(Scope.TABLE, "help"), own_or_here, _NO_TABLE),
}
for _command in _COMMANDS:
    _register_picker(_command)
