"""What people do before Start. Each function returns the next table or raises a `Refusal`."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from bot.engine.rules import Value
from bot.engine.shuffle import Shuffle
from bot.locales.voice import N_
from bot.table import kinds
from bot.table.lobby.computer_names import cast_for
from bot.table.model import End, Ending, Person, Seat, Series, Start, Table, Tenure
from bot.table.refusal import NO_SEAT_OPEN, Refusal, need_lobby, need_own_table, seat_of
from bot.table.setup import Setup

LONGEST_CUT = 32
COMPUTERS_AFTER = 60  # seconds of waiting for whoever comes, after which the table may start with computers


def anyone_starts_at(table: Table) -> float:
    if table.lobby.open_since is not None:
        return table.lobby.open_since + COMPUTERS_AFTER
    return table.opened_at + (COMPUTERS_AFTER if table.kind.runs_itself else table.tempo.anyone_starts_after)


def newcomer_is_alone(table: Table) -> bool:
    """Someone who has never played need not wait a minute for their first cards."""
    return table.lobby.by_newcomer and table.solo


def joined_by_play(table: Table) -> bool:
    """Whether Play has seated someone in this lobby, who need not know its opener."""
    return any(seat.back_at is not None for seat in table.seats)


def holds_end_at(table: Table, now: float) -> float:
    return now + table.tempo.hold_seconds


def sit(table: Table, now: float, person: Person, number: int) -> Table:
    need_lobby(table)
    if number not in range(len(table.seats)):
        raise Refusal(N_("That seat is no longer at the table. Pick another."))
    wanted, old = table.seats[number], table.seat_of(person.id)
    if old == number:
        return table
    if wanted.person:
        raise Refusal(N_("{name} has that seat. Pick another."), name=wanted.person)
    if not table.kind.admits_strangers and (wanted.held_for and wanted.held_for.id) != person.id:
        raise Refusal(NO_SEAT_OPEN)
    if wanted.held_for and wanted.held_for.id != person.id:
        raise Refusal(
            N_("That seat is held for {name} a little longer. Pick another.")
            if wanted.held_for in table.expected
            else N_("That seat is held for {name}. Pick another."),
            name=wanted.held_for,
        )
    before = Seat() if old is None else table.seats[old]
    return vacate(table, person.id).put(number, replace(before, person=person))


def seat_for(table: Table, person: Person) -> int:
    """The seat held for the person, else the one that they had in the match before, else the lowest free one."""
    free = table.free_seats
    held = [n for n, seat in enumerate(table.seats) if seat.held_for and seat.held_for.id == person.id]
    old = [
        n for n, before in enumerate(table.series.lineup) if before and before.id == person.id and n in free
    ]
    if not (held or free):
        raise Refusal(N_("Every seat is taken or held. Open another table with `/hokm new`."))
    return [*held, *old, *free][0]


def leave(table: Table, now: float, person: Person) -> Table:
    need_lobby(table)
    number = seat_of(table, person)
    if not table.kind.admits_strangers:
        return table.put(number, Seat(held_for=person))
    table = vacate(table, person.id)
    members_first = sorted(table.seats, key=lambda seat: seat.guest_from is not None)
    heir = next((seat.person for seat in members_first if seat.person), None)
    if table.opener.id != person.id:
        return table
    if heir is None:
        return replace(table, end=End(Ending.CANCELLED, now))
    return replace(table, opener=heir, title="")  # `/hokm forget` finds a title only by the table's opener


def nobody_came(table: Table) -> bool:
    """Whether it is a lobby that ended with nobody seated but its opener. Its message is then deleted."""
    if table.ending is None or table.start.at is not None or not table.kind.run_by_players:
        return False
    return all(seat.person is None or seat.person.id == table.opener.id for seat in table.seats)


def cut(table: Table, now: float, person: Person, word: str) -> Table:
    need_lobby(table)
    need_friends(table)
    # The word is shown to all and goes into the shuffle, so nothing in it may be invisible.
    seen = "".join(c for c in " ".join(word.split()) if unicodedata.category(c)[0] != "C" or c == "\u200c")
    if not 0 < len(seen.strip()) <= LONGEST_CUT:
        raise Refusal(N_("Type a word of up to {n} letters."), n=LONGEST_CUT)
    return table.with_seat(seat_of(table, person), cut=seen.strip())


def change_rules(table: Table, now: float, person: Person, changes: Mapping[str, Value]) -> Table:
    need_opener(table, person)
    changed = configured(table, table.setup.changed(changes))
    if changed == table:
        return table
    return changed.with_lobby(amended=table.lobby.amended or bool(table.occupants - {person.id}))


def configured(table: Table, setup: Setup) -> Table:
    table, rules = replace(table, setup=setup), setup.rules
    if rules.players == len(table.seats):
        return table
    taken = [seat for seat in table.seats if seat.person]
    if len(taken) > rules.players:
        raise Refusal(
            N_("{n} people are seated. Someone must leave before the table can shrink."), n=len(taken)
        )
    invitations = [
        n for n, seat in enumerate(table.seats) if seat.held_for and seat.held_for not in table.expected
    ]
    kept = {n: seat for n, seat in enumerate(table.seats) if seat.person}
    kept |= {n: table.seats[n] for n in invitations[: rules.players - len(taken)]}
    seats = (*(kept[n] for n in sorted(kept)), *[Seat()] * (rules.players - len(kept)))
    return replace(table, seats=seats, series=Series())


def need_start(table: Table, now: float, person: Person) -> None:
    need_lobby(table)
    need_own_table(table)
    early = now < anyone_starts_at(table) and not all(seat.person for seat in table.seats)
    if table.lobby.open_since is not None or table.kind.runs_itself:
        seat_of(table, person)
        if early and not newcomer_is_alone(table):
            raise Refusal(N_("Computers are offered after a minute of waiting for people."))
    elif table.opener.id != person.id:
        seat_of(table, person)
        invited = person.id in {one.id for one in table.lobby.invited}
        if table.awaited != table.expected and not (invited or joined_by_play(table)):
            raise Refusal(
                N_("{name} is holding a seat for someone, so starting is up to them."), name=table.opener
            )
        if early:
            raise Refusal(
                N_("{name} starts this table. You can too, once the seats are full or after a day.")
                if table.tempo.anyone_starts_after == kinds.DAY
                else N_("{name} starts this table. You can too, once the seats are full or after 3 minutes."),
                name=table.opener,
            )
    if not table.occupants:
        raise Refusal(N_("At least one person must sit down first."))


def start(table: Table, now: float, person: Person, secret: str, speaks: str | None = None) -> Table:
    need_start(table, now, person)
    return begin(table, now, secret, speaks)


def begin(table: Table, now: float, secret: str, speaks: str | None = None) -> Table:
    """Starts the match. `speaks` is the language of the public messages, if it may not be `table.language`."""
    full = all(seat.person for seat in table.seats)
    cuts = tuple(seat.cut for seat in table.seats if seat.cut)
    return replace(
        table,
        lobby=table.lobby.closed(),
        start=Start(
            at=now,
            rated=full and table.could_be_rated,
            replayable=table.conditions.reveals_deals,
            cuts=cuts,
            draw=Shuffle(secret, cuts).draw(table.rules),
            cast=cast_for(table.rules.tradition, speaks or table.language),
        ),
        seats=tuple(
            replace(seat, held_for=None, back_at=None, asked_until=None, wants_to_start=False)
            for seat in table.seats
        ),
        tenures=tuple(
            Tenure(seat.person, n, guest=seat.guest_from is not None)
            for n, seat in enumerate(table.seats)
            if seat.person
        ),
        series=Series(table.series.tally if _same_sides(table) else ()),
    )


def rematch(old: Table, fresh: Table, now: float) -> Table:
    """Makes the new lobby `fresh` a rematch of `old`, with its opener seated and the other seats held."""
    lineup = tuple(seat.occupant if seat.occupant and seat.occupant.id > 0 else None for seat in old.seats)
    series = replace(old.series.counting(old.winners, old.rules.sides), lineup=lineup)
    seats = tuple(Seat(held_for=person) for person in lineup)
    fresh = replace(fresh, seats=seats, series=series, language=old.language)
    draws = old.drawn and fresh.conditions.rated_if_drawn  # the same partners again would be a choice
    fresh = fresh.with_lobby(held_until=holds_end_at(fresh, now), draws_partners=draws)
    seat = seat_of(old, fresh.opener)
    return sit(fresh, now, fresh.opener, seat).with_seat(seat, guest_from=old.seats[seat].guest_from)


def without_win(table: Table, void: Table) -> Table:
    """Takes a voided earlier match out of the series' tally."""
    return replace(table, series=table.series.counting(void.winners, table.rules.sides, -1))


def release_holds(table: Table, now: float) -> Table:
    return replace(
        table, seats=tuple(Seat() if seat.held_for in table.expected else seat for seat in table.seats)
    )


def _same_sides(table: Table) -> bool:
    def sides(people: list[Person | None]) -> set[tuple[int, int]]:
        return {(person.id, table.rules.side(seat)) for seat, person in enumerate(people) if person}

    return sides([seat.person for seat in table.seats]) == sides(list(table.series.lineup))


def vacate(table: Table, user: int) -> Table:
    def theirs(seat: Seat) -> bool:
        return any(person and person.id == user for person in (seat.person, seat.held_for))

    return replace(table, seats=tuple(Seat() if theirs(seat) else seat for seat in table.seats))


def is_among_friends(table: Table) -> bool:
    """Whether its people may shape the lobby, with rules, invitations and cuts."""
    return table.lobby.open_since is None and not table.kind.runs_itself


def need_friends(table: Table) -> None:
    if not is_among_friends(table):
        raise Refusal(N_("This table is open to anyone, so nobody can change it or remove a player."))


def need_opener(table: Table, person: Person) -> None:
    need_lobby(table)
    need_friends(table)
    need_own_table(table)
    if table.opener.id != person.id:
        raise Refusal(N_("Only {name}, who opened this table, can change it."), name=table.opener)
