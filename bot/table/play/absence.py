"""Who went away before whom. That decides who may take the win, and whose loss an unfinished match is.

Each absence stores the opponents who went before it, as the seats have no one order: a player who returns and
goes again is still ahead of an opponent who stayed away, and behind one who went meanwhile.
"""

from dataclasses import replace

from bot.table.model import Absence, Presence, Table

COVERED_FOR = 5 * 60  # before the others may take the win


def opponents(table: Table, number: int) -> list[int]:
    side = table.rules.side
    return [other for other in range(len(table.seats)) if side(other) != side(number)]


def begin(table: Table, now: float, number: int, presence: Presence) -> Table:
    """Marks the seat as away. A player who is covered and then leaves counts as gone since the cover began."""
    seat = table.seats[number]
    absence = seat.absence or Absence(now, _gone_before(table, number), would_be_stranded(table, number))
    walked_out = seat.walked_out or (presence is Presence.LEFT and not absence.after)
    return table.with_seat(number, presence=presence, absence=absence, walked_out=walked_out)


def would_be_stranded(table: Table, number: int) -> bool:
    """Whether every opponent has left first, so that going now would cost this seat nothing."""
    before = [table.seats[other] for other in _gone_before(table, number)]
    left = sum(seat.presence is Presence.LEFT or seat.walked_out for seat in before)
    return left == len(opponents(table, number))


def side_is_stranded(table: Table) -> bool:
    """Whether some side was left with nobody to play against, and has nobody at the table."""
    sides = (table.rules.seats_of(side) for side in range(table.rules.sides))
    return any(
        all(table.seats[n].away for n in side) and any(table.seats[n].stranded for n in side)
        for side in sides
    )


def played_on(table: Table, mover: int) -> Table:
    """Clears the mover's returned opponents of having gone first. Returning is not enough: play must go on."""
    if not any(seat.absence or seat.walked_out for seat in table.seats) or side_is_stranded(table):
        return table
    back = {number for number in opponents(table, mover) if table.seats[number].present}
    for number, seat in enumerate(table.seats):
        if seat.walked_out and number in back:
            table = table.with_seat(number, walked_out=False)
        elif seat.absence and back & {*seat.absence.after}:
            after = tuple(other for other in seat.absence.after if other not in back)
            table = table.with_seat(number, absence=replace(seat.absence, after=after))
    return table


def went_after(table: Table, number: int) -> tuple[int, ...]:
    """The opponents who had gone when this seat's player went."""
    return absence.after if (absence := table.seats[number].absence) else ()


def went_first(table: Table, number: int) -> bool:
    """Whether every opponent is away, and one of them went only after this seat had."""
    theirs = opponents(table, number)
    return all(table.seats[other].away for other in theirs) and any(
        number in went_after(table, other) for other in theirs
    )


def win_opens_at(table: Table, heard_since: float) -> float | None:
    """When those present may take the win. Cover counts only since players could last reach the bot."""
    present = next((number for number, seat in enumerate(table.seats) if seat.present), None)
    if present is None or not table.in_play or not table.tempo.covers:
        return None
    theirs = [table.seats[other] for other in opponents(table, present)]
    if not all(seat.away for seat in theirs):
        return None
    covered = [seat for seat in theirs if seat.presence is Presence.COVERED]
    since = (max(heard_since, seat.absence.since if seat.absence else 0) for seat in covered)
    return max((moment + COVERED_FOR for moment in since), default=0)


def outlasted(table: Table, number: int) -> bool:
    """Whether, at a slow table, that seat's side is there and every other has gone or has a player overdue."""

    def lost(side: int) -> bool:
        seats = [table.seats[other] for other in table.rules.seats_of(side)]
        return all(seat.away for seat in seats) or any(seat.overdue for seat in seats)

    seat, own = table.seats[number], table.rules.side(number)
    here = seat.present and not (seat.overdue or table.paused or went_first(table, number))
    theirs = opponents(table, number)
    alone = all(table.seats[other].away for other in theirs)
    return here and (alone or all(lost(side) == (side != own) for side in range(table.rules.sides)))


def _gone_before(table: Table, number: int) -> tuple[int, ...]:
    return tuple(
        other
        for other in opponents(table, number)
        if (table.seats[other].away or table.seats[other].walked_out)
        and number not in went_after(table, other)
    )
