"""A press on a card, or on any other move."""

from bot.cogs.context import Context
from bot.delivery.kinds import HandPost
from bot.engine.cards import Move
from bot.hosting.live import LiveTable
from bot.storage.messages import Handle
from bot.table.refusal import Refusal
from bot.ui.pages import refusals


async def move(context: Context, live: LiveTable, step: int, made: Move) -> None:
    try:
        await live.play(context.person, step, made)
    except Refusal as refusal:
        if live.table.seat_of(context.person.id) is None or live.table.ending:
            raise
        await context.reply.send(refusals.refusal(context.pen, refusal))
        await _redraw(context)
        return
    view = context.own_view or _take_up(context)
    if view and context.request.message:
        await view.answer(context.reply, context.request.message)


async def _redraw(context: Context) -> None:
    """A refused move means that what the player sees is out of date."""
    if (view := context.own_view) and view.reachable:
        view.want(afresh=True)
    elif context.on_own_message or view:
        await context.fresh_view()


def _take_up(context: Context) -> HandPost | None:
    """Makes an older view of this player's the present one, since that is the one they are using."""
    if not context.on_own_message:
        return None
    stage, request = context.stage, context.request
    place = Handle(request.channel, in_dm=True) if request.guild is None else Handle()
    view = HandPost(stage, request.person.id, place)
    stage.replace_view(view)
    return view
