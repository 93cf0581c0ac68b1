"""One busy server: what is going on in it today, stored on top of its past matches."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from sqlalchemy import Connection

from benchmarks.archive import FIRST_USER, GUILD
from bot import ai
from bot.events import duplicate
from bot.events.format_rules import Seeding
from bot.events.formats import TOURNAMENTS
from bot.events.model import MOST_ENTRANTS, NUMBERS, Decision, Entrant, Event, Fixture, FixtureResult, Format
from bot.events.tournaments import organising
from bot.hosting.events.duplicate_host import daily_number
from bot.storage.matches import events, sleeping, states
from bot.storage.people import bans, blocks, mod_log
from bot.table.kinds import DAY
from bot.table.model import Person, Seat
from bot.table.place import Place
from bot.table.setup import Level, Setup
from bot.table.spec import TableSpec

PEOPLE = [Person(FIRST_USER + number, f"Player {number}") for number in range(2000)]
REGULAR, ORGANISER = PEOPLE[0], PEOPLE[999]
CHANNELS = HALL, LEAGUE, SWISS = 1, 2, 3
LEAGUE_NUMBER, SWISS_NUMBER, *_CUPS = NUMBERS[:5]
FIRST_TABLE = 5 * 10**11
PAST_DAYS = 30  # that had a daily deal


def store(connection: Connection, matches: int) -> None:
    """Everything grows with `matches`, but for the tournaments' 256 entrants and the regular's 100 blocks."""
    chance, now, many = Random(0), time.time(), max(matches // 200, 2)
    for number in _CUPS:
        _store_event(connection, _tournament(number, Format.SWISS, HALL, now - 9 * DAY, 99, chance))
    _store_event(connection, _tournament(LEAGUE_NUMBER, Format.LEAGUE, LEAGUE, now, many // 2, chance))
    _store_event(connection, _tournament(SWISS_NUMBER, Format.SWISS, SWISS, now, 7, chance))
    for ago in range(PAST_DAYS + 1):
        _store_event(connection, _daily(now - ago * DAY, PEOPLE[not ago : many], now, chance))
    for number in range(many + many // 2):
        clock, four = "daily" if number < many else "off", chance.sample(PEOPLE[300:999], 4)
        setup, seats = Setup().changed({"clock": clock}), tuple(map(Seat, four))
        spec = TableSpec(GUILD, _place(HALL), four[0], setup, chance.randbytes(32).hex(), seats, started=True)
        states.create(connection, spec.make(FIRST_TABLE + number, now), None)
        if clock == "daily":
            sleeping.put_to_sleep(connection, FIRST_TABLE + number, now + DAY / 4)
    for number, person in enumerate(PEOPLE[-many:]):
        bans.add(connection, GUILD, person.id, now + DAY)
        mod_log.add(
            connection, GUILD, number, mod_log.Entry(now, mod_log.Action.BANNED, ORGANISER, person, 1)
        )
    for blocker in (REGULAR, *PEOPLE[1000 : 1000 + many // 10]):
        for person in PEOPLE[1400 : 1399 + blocks.MOST]:
            blocks.add(connection, blocker.id, person)


def _place(channel: int) -> Place:
    return Place.in_server(GUILD, channel)


def _store_event(connection: Connection, event: Event) -> None:
    events.create(connection, event, f"{event.id:064x}")
    if event.over:
        events.settle(connection, event.id)


def _tournament(number: int, kind: Format, channel: int, now: float, played: int, chance: Random) -> Event:
    """One against one, with that many rounds decided."""
    entrants = tuple(Entrant(n, (person,)) for n, person in enumerate(PEOPLE[:MOST_ENTRANTS], 1))
    event = Event(number, kind, _place(channel), ORGANISER, {"players": 2}, now, entrants=entrants)
    seeding = Seeding({}, chance.shuffle)

    def decided(fixture: Fixture) -> Fixture:
        result = FixtureResult(Decision.PLAYED, chance.choice(fixture.sides), (7, chance.randrange(7)))
        return replace(fixture, result=result, due_at=None, table=number * 10**5 + fixture.id)

    event = organising.start(event, now, seeding)
    while not (event := TOURNAMENTS[kind].advance(event, now, seeding)).over and event.round <= played:
        event = replace(event, fixtures=tuple(one if one.result else decided(one) for one in event.fixtures))
    return event


def _daily(at: float, people: list[Person], now: float, chance: Random) -> Event:
    """All of the people have played every board. Their tables are left out."""
    day, closes_at = datetime.fromtimestamp(at, UTC).date(), (at // DAY + 1) * DAY
    level, place = Level.EXPERT if at == now else Level.NORMAL, _place(HALL)
    number = daily_number(GUILD, day)
    event = duplicate.opened(
        number, Format.DAILY, place, ORGANISER, level, ai.EDITION, at, closes_at, str(day)
    )
    entrants, fixtures = [Entrant(n, (person,)) for n, person in enumerate(people, 2)], []
    for entrant in entrants:
        for board in range(1, duplicate.BOARDS[Format.DAILY] + 1):
            result = FixtureResult(Decision.PLAYED, points=(0, 1), tricks=(chance.randrange(1, 7), 7))
            table = number * 10**5 + len(fixtures)
            fixtures.append(Fixture(len(fixtures) + 1, board, 0, (entrant.id,), table, result=result))
    event = replace(event, entrants=(*event.entrants, *entrants), fixtures=tuple(fixtures))
    return duplicate.Duplicate().advance(event, now, Seeding({}, chance.shuffle))
