"""What a private view says and asks about seats, proposals and absences."""

from functools import partial

from bot.engine.view import SeatView
from bot.table import rights
from bot.table.clocks import Due
from bot.table.model import Ending, Presence, Respite, Vote
from bot.table.play import absence, endings
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Style, button
from bot.ui.kit.pen import Pen, when
from bot.ui.table import ending_words, proposals, tempo_lines


def about_seat(pen: Pen, snapshot: Snapshot, view: SeatView, user: int) -> str | None:
    """The one thing that this player most needs to know about their own seat."""
    t, table = pen.t, snapshot.table
    if view.seat is None:
        if any(seat.removed and seat.person and seat.person.id == user for seat in table.seats):
            return t("A moderator removed you from this table.")
        waiting = table.has_asked(user)
        return (
            t("You asked for a seat. Your cards appear here once a player agrees.")
            if waiting
            else t("You are watching: you have no seat in this match.")
        )
    seat, tempo = table.seats[view.seat], tempo_lines.of(table)
    if all_away := tempo.all_away(pen, snapshot):
        return all_away
    missed = tempo.missed(pen, snapshot, view.seat)
    if seat.presence is not Presence.HERE:
        away = (
            t("You left, and a computer has your seat.")
            if seat.presence is Presence.LEFT
            else t("A computer is covering your seat.")
        )
        return "\n".join(
            filter(None, [missed, f"{words.ROBOT} {away} " + t("Press **I'm back** to play on.")])
        )
    return missed


def question(pen: Pen, snapshot: Snapshot, seat: int | None) -> tuple[str | None, list[Part]]:
    """One question at a time for this player, with its answers."""
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    if seat is None:
        return None, []
    here, pending = table.seats[seat].present, table.proposals.votes or table.asks or table.proposals.dropped
    tempo = tempo_lines.of(table)
    all_quiet = table.tempo.covers and not (pending or snapshot.passed or Due.WIN_OPENS in snapshot.due)
    if here and all_quiet:  # the usual case, which must be cheap
        return None, []
    play_on = button(action("playon"), t("Play on", "keep playing"))
    for vote in table.proposals.votes:
        if seat in endings.awaited(table, vote) and (here or vote.ending is Respite.PAUSE):
            return proposals.proposal(pen, table, vote), [_agree(pen, snapshot, vote), play_on]
    if not here:
        return tempo.away_warning(pen, snapshot, seat), []
    if table.asks:
        return proposals.request(pen, table), proposals.request_buttons(pen, snapshot)
    if rights.may_take_win(snapshot, seat):
        return "🏳️ " + ending_words.win_offer(pen, table, seat), [
            button(action("takewin"), t("Take the win"), Style.GREEN)
        ]
    if Due.STALL in snapshot.passed and snapshot.turn not in (seat, None):
        idle = t("{name} has been idle for 5 minutes.", name=words.player(pen, table, snapshot.turn or 0))
        return f"💤 {idle}", [button(action("cover"), t("Let a computer cover"))]
    if own := [vote for vote in table.proposals.votes if vote.seat == seat]:
        return proposals.proposal(pen, table, own[0]), [play_on]
    if risk := tempo.present_warning(pen, snapshot, seat):
        return risk, []
    if table.proposals.dropped and seat in endings.deciders(table, table.proposals.dropped.vote):
        return proposals.dropped(pen, table, table.proposals.dropped), []
    if Due.WIN_OPENS in snapshot.due and not absence.went_first(table, seat):
        return t(
            "If no opponent comes back, you may take the win {when}.", when=when(snapshot.due[Due.WIN_OPENS])
        ), []
    return None, []


def _agree(pen: Pen, snapshot: Snapshot, vote: Vote) -> Part:
    action, label = partial(ids.of, snapshot), pen.t("Agree", "verb")
    if vote.ending is Respite.PAUSE:
        return button(action("pause", "agree"), label, Style.BLUE)
    conceding = vote.ending is Ending.CONCEDED
    return button(action("concede", "agree") if conceding else action("cancel", "agree"), label, Style.RED)
