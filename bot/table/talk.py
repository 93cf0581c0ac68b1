"""Who may say a phrase and how often, when the others get to read it, and for how long. Times are in seconds."""

from dataclasses import replace

from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.kinds import DAY, MINUTE
from bot.table.model import Person, Table
from bot.table.phrases import Phrase, Said
from bot.table.refusal import Refusal, seat_of
from bot.table.state import TableState

IN_A_ROW = 3  # phrases, after which a player must rest before each
REST, SLOW_REST = 30, 10 * MINUTE
# A phrase stays for both of these. Two tricks give everyone a turn, and so a look at the table.
STAY_MOVES, STAY, SLOW_STAY = 8, 20, DAY
FAREWELL = 5 * MINUTE  # for which the players can still talk after a match
_DOUBLE_TAP = 3

ENOUGH = N_("That is enough phrases for now. Try again a little later.")
DISPERSED = N_("This match is over, and the others can no longer hear you.")


def has_company(table: Table, seat: int) -> bool:
    """Whether a person holds the seat, and there is another to talk to."""
    seated = [number for number, one in enumerate(table.seats) if one.occupant]
    return seat in seated and len(seated) > 1


def disperses_at(table: Table) -> float:
    """When talk stops at a table that has ended. Only a match with a winner has a farewell."""
    return (table.end.at or 0) + (FAREWELL if table.winner is not None else 0)


def must_wait(table: Table, view: SeatView) -> bool:
    """Whether a phrase from the view's seat could be a signal, at a table where the result matters to others.

    Whoever has not yet been shown any of the new cards has nothing to signal.
    """
    strict = table.start.rated or not table.kind.run_by_players
    return strict and table.in_play and (bool(view.hand) or view.phase not in (Phase.CALL, Phase.HIDE))


def must_rest(table: Table, seat: int, now: float) -> bool:
    said = table.seats[seat].said
    return said is not None and said.rested_at - now > (IN_A_ROW - 1) * _rest(table)


def need_voice(table: Table, now: float, person: Person) -> int:
    """The seat from which the person may talk."""
    if table.ending and now >= disperses_at(table):
        raise Refusal(DISPERSED)
    seat = seat_of(table, person)
    if not has_company(table, seat):
        raise Refusal(N_("Phrases are for people who sit at a table together."))
    return seat


def say(state: TableState, now: float, person: Person, phrase: Phrase) -> TableState:
    """A phrase that must wait changes nothing that the others see: even hiding the last one could be a signal."""
    table, match = state.table, state.match
    seat = need_voice(table, now, person)
    said = table.seats[seat].said or Said()
    waits = match is not None and must_wait(table, match.view(seat))
    if said.held is phrase if waits else said.shown is phrase and now < said.at + _DOUBLE_TAP:
        return state
    if must_rest(table, seat, now):
        raise Refusal(ENOUGH)
    said = replace(said, rested_at=max(said.rested_at, now) + _rest(table))
    said = replace(said, held=phrase) if waits else _showing(said, phrase, state, now)
    return state._replace(table=table.with_seat(seat, said=said))


def moved_on(old: TableState, new: TableState, now: float) -> TableState:
    """Shows the phrases that waited, if a hand has ended, and takes down those that have had their time.

    The `Table` stays the same object if there are none, so that storage writes only the move's row.
    """
    table = new.table
    for number, seat in enumerate(new.table.seats):
        if seat.said and (said := _later(seat.said, old, new, now)) is not seat.said:
            table = table.with_seat(number, said=said)
    return new if table is new.table else new._replace(table=table)


def _later(said: Said, old: TableState, new: TableState, now: float) -> Said:
    table = new.table
    dealt = old.match and new.match and len(new.match.hands) > len(old.match.hands)
    if said.held and (dealt or table.ending):
        return _showing(said, said.held, new, now)
    if said.shown is None:
        return said
    if table.ending:  # what is left stays on the result
        stale = now >= said.at + STAY or said.shown is Phrase.ARE_YOU_THERE
    else:
        stay = STAY if table.tempo.watched else SLOW_STAY
        stale = now >= said.at + stay and len(new.movers) >= said.step + STAY_MOVES
    return replace(said, shown=None) if stale else said


def _showing(said: Said, phrase: Phrase, state: TableState, now: float) -> Said:
    return Said(phrase, len(state.movers), now, rested_at=said.rested_at)


def _rest(table: Table) -> int:
    """A slow table's messages are old, and Discord caps the edits of old messages."""
    return REST if table.tempo.watched else SLOW_REST
