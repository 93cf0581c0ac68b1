"""`/hokm stats`, `/hokm history` and `/hokm void`."""

import asyncio
import json

from bot.cogs.context import Context
from bot.cogs.handlers.finding import table_number
from bot.locales.voice import N_
from bot.storage import boards, ratings, results, tables
from bot.storage.boards import Board
from bot.table import past
from bot.table.model import Person
from bot.table.refusal import Refusal
from bot.table.state import TableState
from bot.ui.kit.components import File
from bot.ui.pages import history, stats
from bot.ui.pages.stats import ALL, PERIODS, Showing


async def open_stats(context: Context, player: Person | None) -> None:
    showing = Showing(*await context.host.database.read(boards.best_board, context.guild))
    await (_profile(context, player, showing) if player else _board(context, showing))


async def press_stats(context: Context, fields: list[str]) -> None:
    control, *rest = fields
    if control in ("board", "period", "game"):
        picked, place = context.request.values[0].split(":"), {"board": 0, "period": 2, "game": 3}[control]
        rest = [*rest[:place], *picked, *rest[place + len(picked) : -1], "0"]
    showing = Showing.parse(rest)
    await (_profile(context, context.person, showing) if control == "profile" else _board(context, showing))


async def list_matches(context: Context, page: int = 0) -> None:
    user, page = context.person.id, max(page, 0)
    stored, total = await context.host.database.read(
        tables.history, context.guild, user, page * history.PAGE, history.PAGE
    )
    matches = await asyncio.to_thread(past.past_matches, stored)
    await context.replace(history.match_list(context.pen, matches, user, page, total))


async def press_history(context: Context, fields: list[str]) -> None:
    match [*fields, *context.request.values]:
        case ["list", page]:
            await list_matches(context, int(page))
        case ["export", table]:
            record = (await _own_match(context, table)).export(finished_only=True)
            file = File(f"hokm-{record['table']}.json", json.dumps(record, ensure_ascii=False).encode())
            await context.reply.send(history.exported(context.pen, file))
        case ["open" | "hand" | "trick", table, *place]:
            hand, trick = map(int, [*place, "0", "0"][:2])
            finished = past.past_match(await _own_match(context, table))
            await context.replace(history.hand_screen(context.pen, finished, hand, trick))
        case _:
            raise ValueError(fields)


async def void(context: Context, number: str) -> None:
    if not context.request.moderator:
        raise Refusal(N_("Only a moderator, with Manage Messages, can void a result."))
    table = table_number(number)
    if await context.host.database.read(ratings.is_buried, table, context.guild):
        raise Refusal(
            N_("That result is too old to void: over {n} rated matches have followed it."),
            n=ratings.MOST_RERATED,
        )
    if not await context.host.database.write(results.void, table, context.guild):
        raise Refusal(N_("No result in this server has that number, or it is void already."))
    pen = context.delivery.pen(context.server.value.language or context.preferences.value.language)
    said = pen.t(
        "{name} voided the result of table {number}. It no longer counts.",
        name=pen.name(context.person),
        number=f"`{table}`",
    )
    await context.reply.send(pen.say(said), private=not await context.reply.can_be_public())


async def _board(context: Context, showing: Showing) -> None:
    read, span = context.host.database.read, PERIODS[showing.period][1]
    since = context.host.time.now() - span if span else None
    board = Board(
        context.guild,
        showing.measure,
        showing.computers,
        since,
        None if showing.game == ALL else showing.game,
    )
    page = await read(boards.page, board, showing.page, context.person.id)
    profile = await read(boards.profile, context.guild, context.person.id)
    await context.replace(stats.board(context.pen, showing, page, context.person, profile))


async def _profile(context: Context, player: Person, back: Showing) -> None:
    profile = await context.host.database.read(boards.profile, context.guild, player.id)
    drawn = profile.chart and context.request.may_attach
    chart = await context.delivery.painter.chart(profile.chart, context.t.language.digits) if drawn else None
    await context.replace(stats.profile_screen(context.pen, player, profile, chart, back))


async def _own_match(context: Context, number: str) -> TableState:
    stored = await context.host.database.read(tables.load, table_number(number))
    state = (
        await asyncio.to_thread(TableState.read, stored) if stored and stored.guild == context.guild else None
    )
    if state is None or all(tenure.person.id != context.person.id for tenure in state.table.tenures):
        raise Refusal(N_("That is not one of your matches. See `/hokm history`."))
    return state
