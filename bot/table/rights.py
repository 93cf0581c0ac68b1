"""Who may look at, ask for or end what. Each `need_` function raises a `Refusal`."""

from bot.locales.voice import N_
from bot.table.clocks import Due
from bot.table.model import Person, Table
from bot.table.play import absence
from bot.table.refusal import Refusal, need_own_table, need_play, seat_of
from bot.table.results import fairness
from bot.table.snapshot import Snapshot

NOT_YOURS_TO_END = N_("Only its players or a moderator can end this table.")


def need_view(table: Table, person: Person) -> None:
    if not (table.opener.id == person.id or table.has_asked(person.id)):
        seat_of(table, person)


def need_hint(snapshot: Snapshot, person: Person) -> None:
    need_play(snapshot.table)
    if not snapshot.table.hints_on:
        raise Refusal(N_("Hints are off at this table."))
    if seat_of(snapshot.table, person) != snapshot.turn:
        raise Refusal(N_("It is not your turn yet. Your cards light up when it is."))


def need_review(table: Table, person: Person) -> None:
    if table.ending is None:
        raise Refusal(N_("The review opens once the match is over."))
    if not table.has_played(person.id):
        raise Refusal(N_("Only this match's players have a review. Open a table with `/hokm new`."))


def staller(snapshot: Snapshot, person: Person) -> int:
    """The idle seat that this person may hand to a computer. Refuses if there is none."""
    need_play(snapshot.table)
    seat = seat_of(snapshot.table, person)
    if Due.STALL not in snapshot.passed or snapshot.turn is None or snapshot.turn == seat:
        raise Refusal(N_("A seat can go to a computer only after its player is idle for 5 minutes."))
    return snapshot.turn


def may_take_win(snapshot: Snapshot, seat: int | None) -> bool:
    table = snapshot.table
    if not table.tempo.covers:
        return seat is not None and table.in_play and absence.outlasted(table, seat)
    here = seat is not None and table.seats[seat].present and not absence.went_first(table, seat)
    return here and Due.WIN_OPENS in snapshot.passed


def need_win(snapshot: Snapshot, person: Person) -> int:
    """Returns the seat of the person, who may take the win."""
    need_play(snapshot.table)
    if may_take_win(snapshot, seat := seat_of(snapshot.table, person)):
        return seat
    if absence.went_first(snapshot.table, seat):
        raise Refusal(N_("You went away first, so the win is not yours to take."))
    if not snapshot.table.tempo.covers:
        raise Refusal(
            N_("You can take the win once an opponent misses two moves in a row, or a pause runs out.")
        )
    raise Refusal(N_("You can take the win once every opponent has left, or been covered for 5 minutes."))


def runs_lobby(table: Table, person: Person) -> bool:
    return table.is_run_by(person.id) and not table.lobby.open_since


def may_close(table: Table, person: Person, *, moderator: bool) -> bool:
    return (moderator and not fairness.why_not_close(table, person)) or runs_lobby(table, person)


def why_not_close(table: Table, person: Person, *, moderator: bool) -> str:
    return (moderator and fairness.why_not_close(table, person)) or NOT_YOURS_TO_END


def need_way_to_end(table: Table, person: Person, *, moderator: bool) -> None:
    if may_close(table, person, moderator=moderator):
        return
    if table.seat_of(person.id) is None:
        raise Refusal(why_not_close(table, person, moderator=moderator))
    if table.in_lobby and (table.lobby.open_since or table.kind.runs_itself):
        raise Refusal(N_("Only a moderator can close this lobby. You can `/hokm leave` it."))
    if table.in_lobby:
        need_own_table(table)
        raise Refusal(
            N_("Only {name} or a moderator can close this lobby. You can `/hokm leave` it."),
            name=table.opener,
        )
