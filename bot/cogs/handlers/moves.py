"""A press on a card, or on any other move."""

from bot.cogs.context import TableContext
from bot.engine.cards import Move
from bot.table.refusal import Refusal
from bot.ui.pages import refusals


async def move(at: TableContext, step: int, made: Move) -> None:
    try:
        await at.live.play(at.person, step, made)
    except Refusal as refusal:
        if not at.seated or at.table.ending:
            raise
        await at.reply.send(refusals.refusal(at.pen, refusal))
        await _redraw(at)
        return
    view = at.own_view
    if view is None and at.on_own_message:  # an older view, but the one that they are using
        view = at.messages.take_up_view(at.person.id, at.request.place)
    if view and at.request.message:
        await view.answer(at.reply, at.request.message)


async def _redraw(at: TableContext) -> None:
    """A refused move means that what the player sees is out of date."""
    if (view := at.own_view) and view.reachable:
        view.want(afresh=True)
    elif at.on_own_message or view:
        await at.fresh_view()
