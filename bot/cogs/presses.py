"""Routes every press by its id.

discord.py's views and dynamic items are not used: they drop a press whose id has left its message,
and a table's ids change at every move.
"""

from bot.cogs import choices, moves, stats, tables
from bot.cogs.actions import ACTIONS
from bot.cogs.visit import Visit
from bot.engine.cards import Malformed, parse_move
from bot.engine.presets import BadRules
from bot.hosting import seating
from bot.hosting.refusal import Refusal
from bot.hosting.table import Presence, Table
from bot.ui import ids
from bot.ui.ids import ButtonId
from bot.ui.refusals import UNKNOWN_BUTTON


async def press(visit: Visit) -> None:
    if pressed := ids.parse(visit.call.custom_id):
        await _at_table(visit, pressed)
        return
    try:
        await _elsewhere(visit)
    except BadRules:
        raise
    except (ValueError, IndexError, OverflowError):  # an id or a pick that no screen of ours offers
        raise Refusal(UNKNOWN_BUTTON) from None


async def _at_table(visit: Visit, pressed: ButtonId) -> None:
    live = await visit.host.find(pressed.table)
    if live is None or visit.call.guild not in (None, live.table.guild):
        raise Refusal(UNKNOWN_BUTTON)
    verb, _, rest = pressed.action.partition(":")
    try:
        move = None if verb in ACTIONS else parse_move(pressed.action)
    except Malformed:
        raise Refusal(UNKNOWN_BUTTON) from None
    await visit.enter(live)
    if _comes_back(visit, live.table, verb):
        await live.change(seating.come_back, visit.person)
    await (moves.move(visit, live, pressed.step, move) if move else ACTIONS[verb](visit, live, rest))


def _comes_back(visit: Visit, table: Table, verb: str) -> bool:
    """Any press takes a covered seat back, unless it is plainly made from afar."""
    seat = table.seat_of(visit.person.id)
    if seat is None or table.seats[seat].present or verb in ("leave", "quit", "close"):
        return False
    if verb in ("concede", "cancel"):
        return not table.paused
    reading = verb in ("stay", "help", "language") and not visit.own_view
    return not (reading and table.seats[seat].presence is Presence.LEFT)


async def _elsewhere(visit: Visit) -> None:
    match visit.call.custom_id.split(":"):
        case ["stats", *fields]:
            await stats.press_stats(visit, fields)
        case ["past", *fields]:
            await stats.press_history(visit, fields)
        case ["tables", page]:
            await tables.listing(visit, int(page))
        case ["book", page]:
            await tables.rules(visit, page)
        case ["pick", command]:
            await tables.run(visit, command, visit.call.values[0])
        case ["language", code]:
            await choices.language(visit, code)
        case ["house", control]:
            await choices.settings(visit, control)
        case ["forget", answer]:
            await choices.forget(visit, answer)
        case _:
            raise Refusal(UNKNOWN_BUTTON)
