"""The ways in which a table ends."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales.voice import N_
from bot.table.model import EDITION, ELSEWHERE, End, Ending, Person, Presence, Respite, Table, Vote
from bot.table.play import absence
from bot.table.refusal import Refusal, need_open, need_own_table, need_play, seat_of
from bot.table.slow import pause


def end(
    table: Table, now: float, ending: Ending, *, winner: int | None = None, by: Person | None = None
) -> Table:
    need_open(table)
    seats = tuple(replace(one, guest_from=ELSEWHERE) if one.guest_from else one for one in table.seats)
    return replace(
        table,
        seats=seats,
        lobby=table.lobby.closed(),
        asks=(),
        proposals=table.proposals.closed(),
        end=End(ending, now, by, winner, edition=EDITION),
    )


def revealed(table: Table) -> Table:
    return replace(table, conditions=replace(table.conditions, reveals_deals=True))


def deciders(table: Table, vote: Vote) -> list[int]:
    """Who must agree: the people present, of the voter's side to concede and of all sides to cancel or pause."""
    side = table.rules.side
    with_a_say = [
        n
        for n, seat in enumerate(table.seats)
        if (seat.occupant if vote.of_all else seat.present and (n == vote.seat or not seat.overdue))
    ]
    return [n for n in with_a_say if vote.ending is not Ending.CONCEDED or side(n) == side(vote.seat)]


def awaited(table: Table, vote: Vote) -> list[int]:
    agreed = {other.seat for other in table.proposals.votes if other.ending is vote.ending}
    return [seat for seat in deciders(table, vote) if seat not in agreed]


def vote(
    table: Table, now: float, person: Person, ending: Ending | Respite, *, seconding: bool, scored: bool
) -> Table:
    """Proposes or seconds an ending or a pause. `scored` is whether any hand has been scored."""
    need_play(table)
    if ending is not Ending.CONCEDED:
        need_own_table(table)
    if ending is Respite.PAUSE:
        pause.need_unpaused(table)
    of_all = ending is Respite.PAUSE or (ending is Ending.CANCELLED and table.start.rated and scored)
    cast = Vote(seat_of(table, person), ending, of_all)
    _need_a_say(table, cast)
    if seconding and not any(
        other.ending is ending and cast.seat in deciders(table, other) for other in table.proposals.votes
    ):
        raise Refusal(N_("That request has already been answered."))
    return replace(table, proposals=table.proposals.with_vote(cast))


def decided(table: Table, now: float, score: Sequence[int]) -> Table:
    """Ends or pauses the match if a proposal waits for nobody."""
    for cast in table.proposals.votes:
        if awaited(table, cast):
            continue
        if cast.ending is Respite.PAUSE:
            return pause.begin(table, now)
        if cast.ending is Ending.CANCELLED:
            return end(table, now, cast.ending)
        # With three players the one further ahead wins, of those who have not left, or both if they are level.
        others = [table.rules.side(cast.seat + places) for places in range(1, table.rules.sides)]
        others = [side for side in others if not _has_left(table, side)] or others
        winner, *level = (side for side in others if score[side] == max(score[other] for other in others))
        ended = end(table, now, cast.ending, winner=winner, by=table.seats[cast.seat].person)
        return replace(ended, end=replace(ended.end, level_with_winner=next(iter(level), None)))
    return table


def play_on(table: Table, now: float, person: Person) -> Table:
    need_play(table)
    seat = seat_of(table, person)
    return lapse(table, seat, refused_by=seat)


def lapse(table: Table, seat: int | None = None, *, refused_by: int | None = None) -> Table:
    """Drops every proposal in which that seat has a say, or all of them. Silence never counts as agreement."""
    gone = [
        cast for cast in table.proposals.votes if seat in (None, cast.seat) or seat in deciders(table, cast)
    ]
    return replace(table, proposals=table.proposals.dropping(gone, refused_by)) if gone else table


def _need_a_say(table: Table, cast: Vote) -> None:
    side, cancelling = table.rules.side, cast.ending is Ending.CANCELLED
    if table.seats[cast.seat].presence is Presence.LEFT:
        others = len({tenure.person.id for tenure in table.tenures}) > 1
        partner = any(seat.occupant for n, seat in enumerate(table.seats) if side(n) == side(cast.seat))
        if cast.ending is Respite.PAUSE or (others if cancelling else partner):
            raise Refusal(
                N_("You left this match, so you have no say in it. Press **My hand** to come back.")
            )
    if cancelling and table.start.rated and _went_first(table, cast.seat):
        raise Refusal(N_("You went away first, so you cannot cancel while your opponents are away."))


def _went_first(table: Table, seat: int) -> bool:
    return absence.went_first(table, seat) or (
        absence.side_is_stranded(table) and not table.seats[seat].stranded
    )


def _has_left(table: Table, side: int) -> bool:
    seats = (table.seats[number] for number in table.rules.seats_of(side))
    return all(seat.presence is Presence.LEFT and not seat.stranded for seat in seats)
