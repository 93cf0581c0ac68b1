"""Removing a player from a table for good. `results/figures.py` says what that does to the result."""

from dataclasses import replace

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.marks import mark
from bot.table.model import Ending, Person, Presence, Table
from bot.table.play import cover, endings
from bot.table.refusal import Outdated, Refusal, need_open
from bot.table.results import fairness

_BY_OPENER = "opener:"  # begins the mark of someone whom an invitation lets back in


def is_moderated(table: Table) -> bool:
    """Whether a server's moderators have a say at it. A board is played alone and in private."""
    return table.place.server is not None and table.kind.allows_spectators


def is_kept_out(table: Table, user: int) -> bool:
    return bool(table.kept_out) and any(one.endswith(mark(table.id, user)) for one in table.kept_out)


def removable(table: Table) -> list[Person]:
    """Everyone who has a seat, is awaited, has asked for one or runs the lobby."""
    seated = (seat.person or seat.held_for for seat in table.seats if not seat.removed)
    people = (
        *seated,
        *(ask.person for ask in table.asks),
        table.opener if table.is_run_by(table.opener.id) else None,
    )
    return [] if table.ending else list({one.id: one for one in people if one and one.id > 0}.values())


def by_opener(table: Table, now: float, person: Person, user: int) -> Table:
    """Freeing a seat that is only held keeps nobody out."""
    seating.need_opener(table, person)
    if user != person.id and table.seat_of(user) is not None:
        table = replace(table, kept_out=(*table.kept_out, _BY_OPENER + mark(table.id, user)))
    return seating.vacate(table, user)


def invited_back(table: Table, people: list[Person]) -> Table:
    """The opener's invitation undoes an opener's removal, and not a moderator's."""
    undone = {_BY_OPENER + mark(table.id, one.id) for one in people}
    return replace(table, kept_out=tuple(one for one in table.kept_out if one not in undone))


def carried_over(old: Table, rematch: Table) -> Table:
    """Whoever lost their seat in the match stays out of its rematch, until the opener invites them."""
    out = (seat.person.id for seat in old.seats if seat.person and seat.removed)
    return replace(rematch, kept_out=tuple(_BY_OPENER + mark(rematch.id, user) for user in out))


def need_right(table: Table, moderator: Person, user: int) -> None:
    need_open(table)
    if user == moderator.id:
        raise Refusal(N_("To give up your own seat, type `/hokm leave`."))
    if user not in {one.id for one in removable(table)}:
        raise Outdated
    if table.in_lobby and not table.kind.run_by_players:
        raise Refusal(N_("This is a tournament's table. Press **Organise** to replace or withdraw a player."))
    fairness.need_no_stake(table, moderator, user)


def by_moderator(table: Table, now: float, moderator: Person, user: int, *, in_lobby: bool) -> Table:
    """`in_lobby` is what the moderator was shown, so that a Start meanwhile costs nobody their match."""
    need_right(table, moderator, user)
    if in_lobby != table.in_lobby:
        raise Outdated
    table = put_out(table, now, user)
    return table if table.ending else replace(table, kept_out=(*table.kept_out, mark(table.id, user)))


def put_out(table: Table, now: float, user: int) -> Table:
    """Takes the user from whatever place they have at the table. An event sees to its own lobbies."""
    if table.in_lobby:
        return _from_lobby(table, now, user) if table.kind.run_by_players else table
    if not table.in_play:
        return table
    table = replace(table, asks=tuple(ask for ask in table.asks if ask.person.id != user))
    if (number := table.seat_of(user)) is None:
        return table
    return endings.end(table, now, Ending.CANCELLED) if table.solo else _from_match(table, now, number)


def _from_lobby(table: Table, now: float, user: int) -> Table:
    table = seating.vacate(table, user)
    if table.opener.id != user:
        return table
    members_first = sorted(table.seats, key=lambda seat: seat.guest_from is not None)
    heir = next((seat.person for seat in members_first if seat.person), None)
    return replace(table, opener=heir, title="") if heir else endings.end(table, now, Ending.CANCELLED)


def _from_match(table: Table, now: float, number: int) -> Table:
    """Whoever had already gone stays as they were, so that the match counts as it would have."""
    seat, earned = table.seats[number], fairness.has_earned_loss(table, now, number)
    if not earned:
        table = fairness.excusing(table, number)
    if seat.present or not earned:
        table = cover.step_away(table, now, number, Presence.COVERED).with_seat(
            number, presence=Presence.LEFT
        )
    return endings.lapse(table, number).with_seat(number, removed=True, missed=None, said=None)
