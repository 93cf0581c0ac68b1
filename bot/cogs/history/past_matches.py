"""`/hokm history`, and Replay."""

import json

from bot.cogs.history import pages
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import number, page_button, page_number, read, table_button
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.table.results.past import OPENING, past_match
from bot.table.sought import Sought
from bot.ui.kit import ids
from bot.ui.kit.components import Choice, File, Screen
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import match_choice
from bot.ui.replay import why


@page_button("past:list", page_number)
async def list_matches(context: Context, page: int = 0) -> None:
    user = context.person.id
    matches, total = await context.archive.history(context.place, user, page * pages.PAGE, pages.PAGE)
    _, days = await context.archive.past_boards(context.place, user, 0, 0)
    await context.replace(pages.match_list(context.pen, matches, user, page, total, has_duplicate=days > 0))


async def open_named(context: Context, typed: str) -> None:
    """Opens the match that has that name, title or number. Of several, the caller picks one."""
    sought = Sought.read(typed)
    if sought.number:
        await _show(context, sought.number)
        return
    alike = await context.archive.matches_like(context.place, context.person.id, sought)
    if not (found := list(filter(sought.means, alike))):
        raise Refusal(N_("That is not one of your matches. See `/hokm history`."))
    if len(found) == 1:
        await _show(context, found[0].id)
    else:
        await context.replace(pages.match_picker(context.pen, found, context.realm_settings.value.zone))


async def offer(context: Context, pen: Pen, sought: Sought) -> list[Choice]:
    alike = await context.archive.matches_like(context.place, context.person.id, sought)
    zone = context.realm_settings.value.zone
    return [match_choice(pen, table, zone) for table in alike if sought.suggests(table)]


@page_button("past:open", str)
@page_button("past:hand", str)
@page_button("past:trick", str)
async def step_through(context: Context, named: str) -> None:
    """The id holds the first few of table, hand and trick. A pick from a menu supplies the next one."""
    table, *place = [*filter(None, named.split(":")), *context.request.values] or [""]
    await _show(context, read(number, table), *(read(int, one) for one in place[:2]))


def _trick(text: str) -> tuple[str, int, int]:
    table, hand, trick, *_ = text.split(":")
    return table, int(hand), int(trick)


@page_button("past:why", _trick)
async def say_why(context: Context, named: tuple[str, int, int]) -> None:
    table, hand, trick = named
    state = await context.archive.match_to_replay(context.place, context.person.id, read(number, table))
    replay = ids.of_page("past:trick", state.table.id, hand)
    await context.replace(why.page(context.pen, past_match(state), hand, trick, replay))


@table_button("replay", takes_seat_back=Back.NEVER)
async def replay(at: TableContext) -> None:
    """Opens a new message, so that a last view keeps its Rematch button."""
    await at.reply.send(await _screen(at, at.table.id))


@page_button("past:export", str)
async def export(context: Context, table: str) -> None:
    state = await context.archive.own_match(context.place, context.person.id, read(number, table))
    record = state.export(finished_only=True)
    file = File(f"hokm-{record['table']}.json", json.dumps(record, ensure_ascii=False).encode())
    await context.reply.send(pages.exported(context.pen, state.table, file))


async def _show(context: Context, table: int, *place: int) -> None:
    await context.replace(await _screen(context, table, *place))


async def _screen(context: Context, table: int, hand: int = 0, trick: int = OPENING) -> Screen:
    user, archive, page = context.person.id, context.archive, None
    match = past_match(await archive.match_to_replay(context.place, user, table))
    if match.table.has_played(user):
        page = await archive.place_in_history(context.place, user, match.table) // pages.PAGE
    return pages.hand_screen(context.pen, match, hand, trick, page)
