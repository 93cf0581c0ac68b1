"""A press on a card, on any other move, on The rest are mine, or on a card to queue."""

from collections.abc import Awaitable
from contextlib import nullcontext

from bot.cogs.play import views
from bot.engine.cards import Card, Move, card_of, parse_card, parse_move
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import ANY_MOVE, table_button
from bot.table.refusal import Refusal, need_play, seat_of
from bot.table.slow import pause, queued_cards
from bot.table.slow.queued import Queued
from bot.ui.kit import refusals


@table_button(ANY_MOVE, parse_move)
async def move(at: TableContext, made: Move) -> None:
    if _is_first_of_two_taps(at, made):
        at.messages.audience.choose(at.person.id, made)
        await views.show_in_pressed(at)
    else:
        await _make(at, at.live.play(at.person, at.pressed_step, made))


def _is_first_of_two_taps(at: TableContext, made: Move) -> bool:
    """A tap that would be refused is not one, so that the player learns why at once."""
    if not (at.preferences.value.two_taps and card_of(made) and at.live.state.mover == at.person.id):
        return False
    snapshot = at.snapshot
    playable = at.pressed_step == snapshot.step and made in snapshot.view(snapshot.turn).legal
    return playable and at.messages.audience.chosen_by(at.person.id) != made


@table_button("claim")
async def claim(at: TableContext) -> None:
    await _make(at, at.live.claim(at.person, at.pressed_step))


@table_button("queue", parse_card)
async def queue(at: TableContext, card: Card) -> None:
    await _make(at, _queue_or_play(at, card))


async def _queue_or_play(at: TableContext, card: Card) -> None:
    """Queues a card, or takes it back. If the player's turn has come meanwhile, the card is played."""
    need_play(at.table)
    pause.need_unpaused(at.table)
    seat, snapshot = seat_of(at.table, at.person), at.snapshot
    if not queued_cards.still_meant(at.live.state, Queued(seat, at.pressed_step, card)):
        raise Refusal(N_("That button was from an earlier turn. Your hand is up to date now."))
    view, taking_back = snapshot.view(seat), snapshot.queued_by(seat) == card
    if snapshot.turn == seat and not taking_back:
        await at.live.play(at.person, snapshot.step, card)
    elif taking_back or card in queued_cards.possible(view):
        await at.live.queue(at.person, card)
        # A queued card is not broadcast, so that no other player's message changes.
        at.messages.audience.snapshot = at.snapshot
    else:
        raise Refusal(N_("You cannot queue that card now. Pick one of the lit buttons."))


async def _make(at: TableContext, moving: Awaitable[None]) -> None:
    try:
        with view.held() if (view := at.own_view) else nullcontext():  # the answer will bring it up to date
            await moving
            await views.show_in_pressed(at)
    except Refusal as refusal:
        if at.seated and at.table.ending and at.on_own_message:  # a view that missed the end
            await views.hand(at)
            return
        if not at.seated or at.table.ending:
            raise
        await at.reply.send(refusals.refusal(at.pen, refusal))
        await _redraw(at)


async def _redraw(at: TableContext) -> None:
    """Redraws the view after a refused move, which means that the view was out of date."""
    if (view := at.own_view) and view.reachable:
        view.want(afresh=True)
    elif at.on_own_message or view:
        await at.fresh_view()
