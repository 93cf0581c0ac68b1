"""The errors with which a table refuses a player, and the commonest checks that raise them."""

from bot.engine.cards import Move
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.model import Person, Table

CLOSED = N_("This table has closed. Open a new one with `/hokm new`.")
BANNED = N_("You are banned from that server's tables, events and leaderboards until {when}.")
NO_SEAT_OPEN = N_("No seat is open to you in this match. Open a table with `/hokm new`.")


class Refusal(Exception):
    """A short sentence that tells the player what to do. Nothing has changed."""

    def __init__(self, message: str, **values: int | Person | str) -> None:
        super().__init__(message)
        self.message, self.values = message, values


class SeatedElsewhere(Refusal):
    """The person's one live seat in the realm is at `table`."""

    def __init__(self, table: Table) -> None:
        super().__init__(N_("You already have a seat here. Finish that match or leave it first."))
        self.table = table


class Outdated(Refusal):
    """The table changed between a dialog's question and its confirmation."""

    def __init__(self) -> None:
        super().__init__(N_("The table has changed since that question, so nothing was done."))


class Unavailable(Refusal):
    """Someone cannot be asked to play. It never says whether a ban, a removal or a block is why."""

    def __init__(self, person: Person) -> None:
        super().__init__(N_("{name} is not available. Pick someone else."), name=person)


class Banned(Unavailable):
    """The person is banned from the server. Only they are told so, and until when."""

    def __init__(self, person: Person, until: float) -> None:
        super().__init__(person)
        self.user, self.until = person.id, until


class BeingForgotten(Unavailable):
    """The person has asked to be forgotten, which would take away any new seat. Only they are told so."""

    def __init__(self, person: Person) -> None:
        super().__init__(person)
        self.user = person.id


class IllegalMove(Refusal):
    """The rules forbid the move. It carries the view, so that a screen can say why."""

    def __init__(self, view: SeatView, move: Move) -> None:
        super().__init__(N_("You cannot do that now. Pick one of the lit buttons."))
        self.view, self.move = view, move


def seat_of(table: Table, person: Person) -> int:
    seat = table.seat_of(person.id)
    if seat is None and table.in_play:
        raise Refusal(
            N_(
                "You have no seat in this match. Press **Join in** if the table offers it, or open one with `/hokm new`."
            )
        )
    if seat is None:
        raise Refusal(
            N_("You have no seat at this table. Take a free one, or open a table with `/hokm new`.")
        )
    return seat


def need_open(table: Table) -> None:
    if table.ending:
        raise Refusal(CLOSED)


def need_lobby(table: Table) -> None:
    need_open(table)
    if not table.in_lobby:
        raise Refusal(N_("This match has already started."))


def need_play(table: Table) -> None:
    need_open(table)
    if not table.in_play:
        raise Refusal(N_("This match has not started yet."))


def need_own_table(table: Table) -> None:
    if not table.kind.run_by_players:
        raise Refusal(N_("This table is part of an event, so that is not up to its players."))
