"""`/hokm history`."""

import json

from bot.cogs.actions import control
from bot.cogs.context import Context
from bot.cogs.handlers.finding import table_number
from bot.table.past import past_match
from bot.table.state import TableState
from bot.ui.kit.components import File
from bot.ui.pages import history


@control("past:list", int)
async def list_matches(context: Context, page: int = 0) -> None:
    user, page = context.person.id, max(page, 0)
    matches, total = await context.archive.history(context.realm, user, page * history.PAGE, history.PAGE)
    await context.replace(history.match_list(context.pen, matches, user, page, total))


@control("past:open", str)
@control("past:hand", str)
@control("past:trick", str)
async def step_through(context: Context, named: str) -> None:
    """The id gives what it knows of the table, the hand and the trick, and a pick the next of them."""
    table, *place = *filter(None, named.split(":")), *context.request.values
    hand, trick = map(int, [*place, "0", "0"][:2])
    match = past_match(await _own(context, table))
    page = await context.archive.place_in_history(context.person.id, match.table) // history.PAGE
    await context.replace(history.hand_screen(context.pen, match, hand, trick, page))


@control("past:export", str)
async def export(context: Context, table: str) -> None:
    record = (await _own(context, table)).export(finished_only=True)
    file = File(f"hokm-{record['table']}.json", json.dumps(record, ensure_ascii=False).encode())
    await context.reply.send(history.exported(context.pen, file))


async def _own(context: Context, number: str) -> TableState:
    return await context.archive.own_match(context.realm, context.person.id, table_number(number))
