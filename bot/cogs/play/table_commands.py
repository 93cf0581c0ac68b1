"""The commands that act on one table. Each finds its candidates, asks if there are several, and runs at the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.cogs.play import ending, views
from bot.cogs.play.finding import (
    awaits,
    is_public_here,
    is_theirs,
    own_or_here,
    own_or_visible,
    own_tables,
    to_end,
    to_explain,
    to_leave,
    to_view,
)
from bot.cogs.play.leaving import leave_by_command
from bot.cogs.play.pages import table_lists
from bot.delivery.sync.reply import Answer
from bot.hosting.tables.directory import Listed
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.moderating import record
from bot.routing.routes import Scope, at_table, handler_of, page_button, page_number, routable
from bot.storage.errors import StorageError
from bot.storage.people.mod_log import Action
from bot.table import acts
from bot.table.play import cover
from bot.table.refusal import Refusal, need_open
from bot.table.sought import Sought
from bot.table.whereabouts import sees_public_table
from bot.ui.kit.components import Choice, link
from bot.ui.kit.paging import MOST_CHOICES
from bot.ui.kit.pen import Pen
from bot.ui.table.lobby import pickup

_NO_SEAT = N_(
    "You have no seat here. Open a table with `/hokm new`. In a DM with me, `/hokm hand` finds your tables everywhere."
)
_NO_SEAT_ANYWHERE = N_("You have no seat at any table. Open one with `/hokm new`.")
_NO_TABLE = N_(
    "There is no table of yours, and none in this channel. See `/hokm tables`, or open one with `/hokm new`."
)
_NO_SUCH_TABLE = N_("No open table here has that name. See `/hokm tables`.")


@dataclass(frozen=True)
class TableCommand:
    """A command's handler, and how it finds its table."""

    handler: Callable[[TableContext], Awaitable[None]]
    candidates: Callable[[Context], Awaitable[list[Listed]]]
    by_name: Callable[[Context], Awaitable[list[Listed]]]  # the tables that its `table:` option offers
    if_none: str  # the refusal when there is no candidate
    at_board: Callable[[TableContext], Awaitable[None]] | None = (
        None  # used at a duplicate board, if there is no other table
    )


@routable
async def run(context: Context, command: str, typed: str | None = None) -> None:
    """Runs a command at the table that was typed, or at the caller's only candidate. Of several, they pick one."""
    found = await (_candidates(context, command) if typed is None else _meant(context, command, typed))
    await _choose(context, command, found)


async def offer(command: str, context: Context, pen: Pen, sought: Sought) -> list[Choice]:
    found = [one for one in await _known_by_name(context, command) if sought.suggests(one.table)]
    return table_lists.choices(pen, found[:MOST_CHOICES], context.person.id, context.request.at)


@routable
async def run_at(at: TableContext, command: str) -> None:
    known = _COMMANDS[command]
    await ((at.table.kind.duplicate and known.at_board) or known.handler)(at)


@routable
async def rules(context: Context) -> None:
    """The rules of the table that the caller must mean, else the house rules."""
    found = []
    with suppress(StorageError):
        found = await to_explain(context)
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


async def _meant(context: Context, command: str, typed: str) -> list[Listed]:
    """A name finds only tables that the caller may know of. A number cannot be guessed, so it finds any here."""
    sought = Sought.read(typed)
    if not sought.number:
        found = [one for one in await _known_by_name(context, command) if sought.means(one.table)]
    elif one := await context.directory.numbered(sought.number):
        found = [one] if is_theirs(context, one.table) or is_public_here(context, one.table) else []
    else:
        found = []
    if not found:
        raise Refusal(_NO_SUCH_TABLE)
    return found[:MOST_CHOICES]  # a second page would list the candidates instead


async def _known_by_name(context: Context, command: str) -> list[Listed]:
    known = _COMMANDS[command]
    return await known.by_name(context) + (
        await own_tables(context, at_boards=True) if known.at_board else []
    )


async def _choose(context: Context, command: str, found: list[Listed]) -> None:
    if len(found) == 1:
        raise at_table(found[0].table.id, run_at, command=command)
    await _offer(context, command, found)


async def _offer(context: Context, command: str, found: list[Listed], page: int = 0) -> None:
    now = context.request.at
    await context.show_picker(
        table_lists.table_picker(context.pen, found, command, context.person.id, now, page)
    )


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
    if is_public_here(at, at.table) and not (at.table.posted or at.seated):
        await at.reply.send(pickup.seat_offer(at.pen, at.snapshot))
        return
    if not (is_public_here(at, at.table) and sees_public_table(at.table, at.person.id)):
        await _hand(at)
        return
    thread_is_gone = at.messages.audience.channels[at.table.place.channel].blocked
    if at.table.place.parent == at.place.channel and at.homes.is_home(at.place) and not thread_is_gone:
        await _point_to_thread(at)
        return
    if at.place.channel != at.table.place.channel:
        at.need_home()
    at.need_permissions()
    at.need_public_answers()
    with at.causing_noise(messages=1):
        if at.request.place.channel != at.table.place.channel:
            await at.live.change(acts.move_to, at.person, at.request.place, moderator=at.request.moderator)
            if not at.seated:
                await record(at, at.table, Action.MOVED)
            at = await at.at(at.live)  # to learn what the bot may do in this channel
        need_open(at.table)
        await at.messages.post_table(at.reply)
    if at.reply.given is Answer.THINKING:
        await at.say(at.t("Done."))
    view = at.messages.views.get(at.person.id)
    if at.table.counts_on(at.person.id) and not (view and view.handle.in_dm):
        await at.fresh_view()


async def _point_to_thread(at: TableContext) -> None:
    """A table in a thread of the home stays there, so that it does not bury the panel."""
    await at.reply.send(
        at.pen.say(at.t("That table has a thread of its own."), link(at.messages.url, at.t("Watch")))
    )
    if at.table.counts_on(at.person.id):
        await _hand(at)


def _register_picker(command: str) -> None:
    page_button(f"pick:{command}")(lambda context: run(context, command, context.request.value))


_COMMANDS = {
    "hand": TableCommand(_hand, to_view, own_tables, _NO_SEAT, _hand),
    "leave": TableCommand(leave_by_command, to_leave, to_leave, _NO_SEAT, handler_of(Scope.TABLE, "giveup")),
    "table": TableCommand(_repost, own_or_here, own_or_visible, _NO_TABLE),
    "end": TableCommand(
        ending.offer_ways, to_end, own_or_visible, _NO_TABLE, handler_of(Scope.TABLE, "giveup")
    ),
    "rules": TableCommand(handler_of(Scope.TABLE, "help"), to_explain, own_or_visible, _NO_TABLE),
}
for _command in _COMMANDS:
    _register_picker(_command)
