"""A rating moves only by what its holder did at the table.

Every power that an organiser or a moderator has over a match or its result is limited here. `figures.py` works out
what each player's own play, leaving or conceding has earned.
"""

from dataclasses import replace

from bot.engine.match import Match
from bot.locales.voice import N_
from bot.table.model import Ending, Mover, Person, Presence, Table
from bot.table.play import absence, endings
from bot.table.refusal import Refusal
from bot.table.setup import Clock
from bot.table.snapshot import Snapshot

FORGOTTEN_LOSER = N_("Someone who lost that match has been forgotten, so its result stands.")


def has_forgotten_player(table: Table) -> bool:
    """A forgotten player has seen cards and has a stake, and any newcomer could be that player."""
    return any(tenure.person.id < 0 for tenure in table.tenures)


def need_replaceable(table: Table, now: float, seat: int, comer: Person) -> None:
    """Checks a substitution in mid-match. Being replaced is a loss, so the player must have gone, and gone first."""
    player = table.seats[seat]
    assert player.person is not None
    if has_forgotten_player(table):
        raise Refusal(N_("A player of this match has been forgotten, so nobody can join in."))
    if any(tenure.person.id == comer.id and tenure.seat != seat for tenure in table.tenures):
        raise Refusal(
            N_("{name} has seen another seat's cards in this match. Pick someone else."), name=comer
        )
    if not _has_gone(table, now, seat):
        raise Refusal(
            N_(
                "{name} is in the middle of a match. They can be replaced once they leave it, are covered for 5 minutes, or miss two daily moves."
            ),
            name=player.person,
        )
    if player.stranded or absence.went_after(table, seat):
        raise Refusal(
            N_("{name} went only after an opponent had, so they keep their seat."), name=player.person
        )


def never_came(table: Table, match: Match, movers: str) -> set[int]:
    """The seats whose players have made no move at a tournament's daily table, which starts without them."""
    if table.kind.run_by_players or table.setup.clock is not Clock.DAILY:
        return set()
    seats = (seat for hand in match.hands for seat in hand.movers)
    replaced_at = {one.seat: one.step for one in reversed(table.tenures) if one.late}
    moved = {
        seat
        for step, (seat, mover) in enumerate(zip(seats, movers, strict=True))
        if mover in (Mover.PERSON, Mover.CLAIM) and step < replaced_at.get(seat, match.step)
    }
    return set(range(len(table.seats))) - moved


def without_no_shows(table: Table, match: Match, movers: str) -> Table:
    """An ended match is not rated if someone who never came to it would lose by it, or could have."""
    absent = never_came(table, match, movers)
    if table.ending is Ending.CONCEDED:
        by = table.end.by and table.seat_of(table.end.by.id)
        absent = {seat for seat in absent if seat != by and table.rules.side(seat) not in table.winners}
    return replace(table, start=replace(table.start, rated=False)) if table.start.rated and absent else table


def overtaken(table: Table, now: float, *, plays_on: bool) -> Table:
    """Ends a match that its event no longer waits for. With `plays_on` it goes on, detached from the event."""
    if table.kind.run_by_players or table.ending:
        return table
    if table.in_play and plays_on:
        return replace(table, event=None, title="")
    return endings.end(table, now, Ending.OVERTAKEN)


def why_not_close(table: Table, moderator: Person) -> str | None:
    if not table.kind.run_by_players and moderator.id in table.named:
        return N_("This is your own tournament match, so another moderator must close it.")
    if table.start.rated and table.has_played(moderator.id):
        return N_("You play in this rated match, so another moderator must close it.")
    if table.start.rated and has_forgotten_player(table):
        return N_("A player of this rated match has been forgotten, so only its players can end it.")
    return None


def need_no_stake(table: Table, moderator: Person, user: int) -> None:
    """Taking the user's seat can stop a match from counting, so it is not for a moderator who could gain by that."""
    at_stake = table.start.rated or not table.kind.run_by_players
    if table.in_play and at_stake and table.has_played(moderator.id) and table.seat_of(user) is not None:
        raise Refusal(N_("You are playing a match with them that counts, so another moderator must do that."))


def has_earned_loss(table: Table, now: float, seat: int) -> bool:
    """Whether the seat's player has gone by their own act, so that losing the seat changes nothing for anyone."""
    return _has_gone(table, now, seat) or table.seats[seat].walked_out or table.waited_for == seat


def is_substitute(table: Table, seat: int) -> bool:
    player = table.seats[seat].person
    return all(one.late for one in table.tenures if player and one.person.id == player.id)


def excusing(table: Table, seat: int) -> Table:
    """Follows the removal of a player who had not gone. The match then counts only against others who had.

    A substitute had no stake of their own, so their removal excuses nobody else.
    """
    player = table.seats[seat].person
    assert player is not None
    if is_substitute(table, seat):
        return replace(table, excused=(*table.excused, player))
    blameless = [
        one.person
        for number, one in enumerate(table.seats)
        if one.person and not (one.away or one.walked_out or one.overdue or number == table.waited_for)
    ]
    excused = {one.id: one for one in (*table.excused, player, *blameless)}
    table = replace(table, excused=tuple(excused.values()))
    if any(one.person.id not in excused for one in table.tenures):
        return table
    return replace(
        table, start=replace(table.start, rated=False), conditions=replace(table.conditions, counts=False)
    )


def need_voidable(ended: Snapshot, user: int) -> None:
    """Nobody may void their own loss. This reads the table, since the statistics leave out guests."""
    table = ended.table
    beaten = {one.person.id for one in table.tenures if table.rules.side(one.seat) not in table.winners}
    losers = ended.abandoners | (beaten if table.winners else set())
    if user in losers:
        raise Refusal(N_("That is your own loss, so someone else must void it."))
    if any(loser < 0 for loser in losers):
        raise Refusal(FORGOTTEN_LOSER)


def _has_gone(table: Table, now: float, seat: int) -> bool:
    player = table.seats[seat]
    if player.presence is Presence.LEFT:
        return True
    if not table.tempo.covers:
        return player.overdue and not table.paused
    return player.absence is not None and now >= player.absence.since + absence.COVERED_FOR
