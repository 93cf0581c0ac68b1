"""A press on a card, or on any other move."""

from bot.cogs.visit import Visit
from bot.delivery.posts import HandPost
from bot.engine.cards import Move
from bot.hosting.live import LiveTable
from bot.hosting.refusal import Refusal
from bot.storage.messages import Handle
from bot.ui import refusals


async def move(visit: Visit, live: LiveTable, step: int, made: Move) -> None:
    try:
        await live.play(visit.person, step, made)
    except Refusal as refusal:
        if live.table.seat_of(visit.person.id) is None or live.table.ending:
            raise
        await visit.reply.send(refusals.refusal(visit.pen, refusal))
        await _redraw(visit)
        return
    view = visit.own_view or _take_up(visit)
    if view and visit.call.message:
        await view.answer(visit.reply, visit.call.message)


async def _redraw(visit: Visit) -> None:
    """A refused move means that what the player sees is out of date."""
    if (view := visit.own_view) and view.reachable:
        view.want(afresh=True)
    elif visit.on_own_message or view:
        await visit.fresh_view()


def _take_up(visit: Visit) -> HandPost | None:
    """Makes an older view of this player's the present one, since that is the one they are using."""
    if not visit.on_own_message:
        return None
    stage, call = visit.stage, visit.call
    place = Handle(call.channel, in_dm=True) if call.guild is None else Handle()
    view = HandPost(stage, call.person.id, place)
    stage.replace_view(view)
    return view
