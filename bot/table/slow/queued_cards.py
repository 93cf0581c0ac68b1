"""Which cards are worth queueing, and whether a press on one still means what its player meant."""

from bot.engine.cards import Card
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.play import moves
from bot.table.slow.queued import Queued, standing
from bot.table.snapshot import Snapshot
from bot.table.state import TableState


def may_queue(snapshot: Snapshot, view: SeatView) -> bool:
    table, waiting = snapshot.table, snapshot.turn not in (None, view.seat)
    here = view.seat is not None and table.seats[view.seat].present
    return table.tempo.queues_cards and here and waiting and view.phase is Phase.PLAY


def possible(view: SeatView) -> list[Card]:
    """The cards that may yet be legal at this seat's next turn."""
    if view.turn == view.seat:
        return [card for card in view.hand if card in view.legal]
    suit, has_played = view.rules.suit, any(one.seat == view.seat for one in view.trick)
    if has_played or view.led is None or all(suit(card) != view.led for card in view.hand):
        return list(view.hand)
    return [card for card in view.hand if suit(card) in (view.led, None)]


def still_meant(state: TableState, pressed: Queued) -> bool:
    """A view can be days old, so its queue button counts only if the seat has not moved since."""
    match = moves.match_of(state)
    return pressed.step <= match.step and standing(state.table, match, pressed)
