"""What a player is told at a table that counts in days: their deadline, their queued card and their misses."""

from bot.engine.cards import card_of
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table import rights
from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.play import absence
from bot.table.slow import pause, queued_cards
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen, when
from bot.ui.table.viewer import Viewer


def line(pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer) -> str | None:
    """The line just above the cards, which says what a tap does. During play it is never missing, so no card shifts."""
    t = pen.t
    if view.seat is None:
        return None
    own_turn, queued = snapshot.turn == view.seat, snapshot.queued_by(view.seat)
    if queued and view.phase is Phase.PLAY:
        card = pen.card(queued)
        if queued not in queued_cards.possible(view):
            # Translators: To queue is to pick a card before one's turn. One line of about 46 letters.
            return "⚠️ " + t("Queued {card} is dropped: not allowed now", card=card)
        if own_turn:
            return t("**Queued:** {card} · or tap another now", card=card)
        return t("**Queued:** {card} · tap it to take it back", card=card)
    if queued_cards.may_queue(snapshot, view):
        return t("Tap a card to **queue** it for your turn")
    if own_turn and Due.EXPIRY in snapshot.due:  # they may take the win, so no clock runs against them
        # Translators: One line of about 46 letters.
        return t("Unless you act, the table closes {when}", when=when(snapshot.due[Due.EXPIRY]))
    forced = len(view.legal) == 1 < len(view.hand) and card_of(view.legal[0])
    if own_turn and forced and not viewer.preferences.auto_play:
        return t("An only card can play itself: see **More**")
    if own_turn and Due.TIMEOUT in snapshot.due:
        # Translators: The deadline for a move. {time} is a date and a time.
        return t("Move by {time}", time=when(snapshot.due[Due.TIMEOUT], "f"))
    return t("Each move may take 24 hours") if view.phase is Phase.PLAY else None


def all_away(pen: Pen, snapshot: Snapshot) -> str | None:
    if not snapshot.table.paused or Due.EXPIRY not in snapshot.due:
        return None
    return pen.t(
        "Nothing moves while everyone is away. Press **I'm back** to play on, or the table closes {when}.",
        when=when(snapshot.due[Due.EXPIRY]),
    )


def missed(pen: Pen, snapshot: Snapshot, seat: int) -> str | None:
    """What happened when the player missed their last deadline, and what missing the next would cost."""
    t, table, own = pen.t, snapshot.table, snapshot.table.seats[seat]
    if own.missed is None:
        return None
    cost = "⏱ " + t("You missed your deadline, so a computer chose {move}.", move=words.move(pen, own.missed))
    if own.misses == 1 and any(table.seats[other].present for other in absence.opponents(table, seat)):
        return f"{cost} " + t("Miss the next one too, and your opponents may take the win.")
    return cost


def why_overdue(pen: Pen, table: Table, seat: int) -> str:
    """Follows the name of a player who is at the table, but overdue."""
    # Translators: Both follow a player's name.
    return pen.t("back late") if pause.overstayed(table, seat) else pen.t("missed two moves")


def at_risk(pen: Pen, snapshot: Snapshot, seat: int) -> str | None:
    """A warning, if this player's opponents may take the win."""
    t, table = pen.t, snapshot.table
    if not any(rights.may_take_win(snapshot, other) for other in absence.opponents(table, seat)):
        return None
    if table.seats[seat].away:
        return "🏳️ " + t("While you are away, your opponents may take the win.")
    if pause.overstayed(table, seat):
        return "🏳️ " + t(
            "You came back after the pause ended. Until you make a move, your opponents may take the win."
        )
    if table.seats[seat].overdue:
        return "🏳️ " + t("You missed two moves in a row. Until you make one, your opponents may take the win.")
    return "🏳️ " + t("Until your partner plays again, your opponents may take the win.")
