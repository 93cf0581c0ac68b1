"""Which moves need no tap."""

from bot.engine.cards import Card, Move, card_of
from bot.engine.view import SeatView
from bot.table.model import Mover, Table


def move(table: Table, view: SeatView, queued: Card | None, *, auto_play: bool) -> tuple[Move, Mover] | None:
    """The move to make for the seat on turn, if any. `auto_play` is its player's option Play my only card.

    In a match's first trick the player taps even an only card: nothing is known yet of how long they take, so any
    delay could show their opponents that they had no choice.
    """
    if queued and queued in view.legal:
        return queued, Mover.PERSON
    if len(view.legal) != 1:
        return None
    last = len(view.tricks) == view.rules.tricks - 1
    can_be_timed = table.solo or view.number > 1 or bool(view.tricks)
    plays_itself = last or (auto_play and can_be_timed and card_of(view.legal[0]))
    return (view.legal[0], Mover.AUTO) if plays_itself else None
