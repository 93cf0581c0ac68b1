"""Routes every press by its id.

discord.py's views and dynamic items are not used: they drop a press whose id has left its message,
and a table's ids change at every move.
"""

from bot.cogs.context import Context
from bot.cogs.handlers import finding, leaderboards, moves, preferences
from bot.cogs.handlers.buttons import ACTIONS
from bot.engine.cards import Malformed, parse_move
from bot.engine.presets import BadRules
from bot.table import cover
from bot.table.model import Presence, Table
from bot.table.refusal import Refusal
from bot.ui.kit import ids
from bot.ui.kit.ids import ButtonId
from bot.ui.pages.refusals import UNKNOWN_BUTTON


async def press(context: Context) -> None:
    if pressed := ids.parse(context.request.custom_id):
        await _at_table(context, pressed)
        return
    try:
        await _elsewhere(context)
    except BadRules:
        raise
    except (ValueError, IndexError, OverflowError):  # an id or a pick that no screen of ours offers
        raise Refusal(UNKNOWN_BUTTON) from None


async def _at_table(context: Context, pressed: ButtonId) -> None:
    live = await context.host.find(pressed.table)
    if live is None or context.request.guild not in (None, live.table.guild):
        raise Refusal(UNKNOWN_BUTTON)
    verb, _, rest = pressed.action.partition(":")
    try:
        move = None if verb in ACTIONS else parse_move(pressed.action)
    except Malformed:
        raise Refusal(UNKNOWN_BUTTON) from None
    await context.enter(live)
    if _comes_back(context, live.table, verb):
        await live.change(cover.come_back, context.person)
    await (moves.move(context, live, pressed.step, move) if move else ACTIONS[verb](context, live, rest))


def _comes_back(context: Context, table: Table, verb: str) -> bool:
    """Any press takes a covered seat back, unless it is plainly made from afar."""
    seat = table.seat_of(context.person.id)
    if seat is None or table.seats[seat].present or verb in ("leave", "quit", "close"):
        return False
    if verb in ("concede", "cancel"):
        return not table.paused
    reading = verb in ("stay", "help", "language") and not context.own_view
    return not (reading and table.seats[seat].presence is Presence.LEFT)


async def _elsewhere(context: Context) -> None:
    match context.request.custom_id.split(":"):
        case ["stats", *fields]:
            await leaderboards.press_stats(context, fields)
        case ["past", *fields]:
            await leaderboards.press_history(context, fields)
        case ["tables", page]:
            await finding.listing(context, int(page))
        case ["book", page]:
            await finding.rules(context, page)
        case ["pick", command]:
            await finding.run(context, command, context.request.values[0])
        case ["language", code]:
            await preferences.language(context, code)
        case ["house", control]:
            await preferences.settings(context, control)
        case ["forget", answer]:
            await preferences.forget(context, answer)
        case _:
            raise Refusal(UNKNOWN_BUTTON)
