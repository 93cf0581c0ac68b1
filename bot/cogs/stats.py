"""`/hokm stats`, `/hokm history` and `/hokm void`."""

import asyncio
import json

from bot.cogs.tables import table_number
from bot.cogs.visit import Visit
from bot.hosting import archive
from bot.hosting.refusal import Refusal
from bot.hosting.sitting import Sitting
from bot.hosting.table import Person
from bot.i18n import N_
from bot.storage import boards, ratings, results, tables
from bot.storage.boards import Board
from bot.ui import history, stats
from bot.ui.parts import File
from bot.ui.stats import ALL, PERIODS, Showing


async def open_stats(visit: Visit, player: Person | None) -> None:
    showing = Showing(*await visit.host.database.read(boards.best_board, visit.guild))
    await (_profile(visit, player, showing) if player else _board(visit, showing))


async def press_stats(visit: Visit, fields: list[str]) -> None:
    control, *rest = fields
    if control in ("board", "period", "game"):
        picked, place = visit.call.values[0].split(":"), {"board": 0, "period": 2, "game": 3}[control]
        rest = [*rest[:place], *picked, *rest[place + len(picked) : -1], "0"]
    showing = Showing.parse(rest)
    await (_profile(visit, visit.person, showing) if control == "profile" else _board(visit, showing))


async def list_matches(visit: Visit, page: int = 0) -> None:
    user, page = visit.person.id, max(page, 0)
    stored, total = await visit.host.database.read(
        tables.history, visit.guild, user, page * history.PAGE, history.PAGE
    )
    matches = await asyncio.to_thread(archive.past_matches, stored)
    await visit.replace(history.match_list(visit.pen, matches, user, page, total))


async def press_history(visit: Visit, fields: list[str]) -> None:
    match [*fields, *visit.call.values]:
        case ["list", page]:
            await list_matches(visit, int(page))
        case ["export", table]:
            record = (await _own_match(visit, table)).export(finished_only=True)
            file = File(f"hokm-{record['table']}.json", json.dumps(record, ensure_ascii=False).encode())
            await visit.reply.send(history.exported(visit.pen, file))
        case ["open" | "hand" | "trick", table, *place]:
            hand, trick = map(int, [*place, "0", "0"][:2])
            past = archive.past_match(await _own_match(visit, table))
            await visit.replace(history.hand_screen(visit.pen, past, hand, trick))
        case _:
            raise ValueError(fields)


async def void(visit: Visit, number: str) -> None:
    if not visit.call.moderator:
        raise Refusal(N_("Only a moderator, with Manage Messages, can void a result."))
    table = table_number(number)
    if await visit.host.database.read(ratings.is_buried, table, visit.guild):
        raise Refusal(
            N_("That result is too old to void: over {n} rated matches have followed it."),
            n=ratings.MOST_RERATED,
        )
    if not await visit.host.database.write(results.void, table, visit.guild):
        raise Refusal(N_("No result in this server has that number, or it is void already."))
    pen = visit.courier.pen(visit.server.value.language or visit.preferences.value.language)
    said = pen.t(
        "{name} voided the result of table {number}. It no longer counts.",
        name=pen.name(visit.person),
        number=f"`{table}`",
    )
    await visit.reply.send(pen.say(said), private=not await visit.reply.can_be_public())


async def _board(visit: Visit, showing: Showing) -> None:
    read, span = visit.host.database.read, PERIODS[showing.period][1]
    since = visit.host.time.now() - span if span else None
    board = Board(
        visit.guild, showing.measure, showing.computers, since, None if showing.game == ALL else showing.game
    )
    page = await read(boards.page, board, showing.page, visit.person.id)
    profile = await read(boards.profile, visit.guild, visit.person.id)
    await visit.replace(stats.board(visit.pen, showing, page, visit.person, profile))


async def _profile(visit: Visit, player: Person, back: Showing) -> None:
    profile = await visit.host.database.read(boards.profile, visit.guild, player.id)
    drawn = profile.chart and visit.call.may_attach
    chart = await visit.courier.painter.chart(profile.chart, visit.t.language.digits) if drawn else None
    await visit.replace(stats.profile_screen(visit.pen, player, profile, chart, back))


async def _own_match(visit: Visit, number: str) -> Sitting:
    stored = await visit.host.database.read(tables.load, table_number(number))
    sitting = (
        await asyncio.to_thread(Sitting.read, stored) if stored and stored.guild == visit.guild else None
    )
    if sitting is None or all(tenure.person.id != visit.person.id for tenure in sitting.table.tenures):
        raise Refusal(N_("That is not one of your matches. See `/hokm history`."))
    return sitting
