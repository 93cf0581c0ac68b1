"""Tables in mid-match, put straight into a stopped bot's database, since playing that far takes many minutes."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing
from itertools import islice
from random import Random
from typing import Any, TypeVar

from sqlalchemy import Connection

from benchmarks.serving import crowd
from bot.delivery.tables.categories import TABLE, VIEW
from bot.demo.simulation import installs
from bot.demo.simulation.world import COMMAND, COMPONENTS_V2, EPHEMERAL, REPLY, Interaction, Message, User
from bot.storage import schema
from bot.storage.database import Database, put
from bot.storage.matches import messages, states, tables
from bot.table.clocks import ALERTS
from bot.table.model import Mover, Person, Seat
from bot.table.place import Place
from bot.table.play import moves as play
from bot.table.setup import Clock, Setup
from bot.table.spec import TableSpec
from bot.table.state import TableState
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.progress import Watchdog

Found = TypeVar("Found")

MOVES = 400  # about a whole match
TARGET, MOST_POINTS = 7, 5  # no stored side has more, so that few matches end during a run
FIRST_TABLE = 5 * 10**11


def _is_drawn(party: Party) -> bool:
    return len(party.views) == len(party.users) and not party.behind


async def resume(
    bot: Bot, count: int, most_moves: int | None = MOVES, ready: Callable[[Party], object] = _is_drawn
) -> list[Party]:
    """Starts the bot with that many tables, each with its own deals and from none to `most_moves` made.

    With no limit they are spread over the whole of a match, so they end at the rate of a real evening.
    """
    await bot.start()  # a first start's work would outlast the turn clocks
    await crowd.quiet(bot)
    await bot.kill()
    parties = crowd.seat(bot.discord, count)
    await _write(bot, _lay, parties, most_moves)
    await bot.start()

    def undrawn() -> int:
        return sum(not ready(party) for party in parties)

    began = time.monotonic()
    watchdog = Watchdog(undrawn, lambda: f"{undrawn()} tables are not drawn:\n{bot.log[-2000:]}")
    while undrawn():
        watchdog.check()
        await asyncio.sleep(0.5)
    if (waited := time.monotonic() - began) > ALERTS[Clock.NORMAL]:
        print(f"WARNING: the turn clocks ran for {waited:.0f} s before anybody played", flush=True)
    return parties


async def read(bot: Bot, *, move_on: bool) -> dict[int, TableState]:
    """Every live table. `move_on` first commits one more move at each, which nobody has been shown."""
    await asyncio.sleep(0.2)  # the killed bot's last requests are still on their way
    return await _write(bot, _read, move_on)


async def _write(bot: Bot, work: Callable[..., Found], *given: Any) -> Found:
    async with aclosing(Database(bot.environment["DATABASE_URL"])) as database:
        database.create_file()
        return await database.write(work, *given)


def _read(connection: Connection, move_on: bool) -> dict[int, TableState]:
    found = (states.read(one) for one in tables.load_unsettled(connection) if one.live)
    return {
        state.table.id: _store(
            connection, state, list(islice(_moves(state, Random(state.table.id)), move_on))
        )
        for state in list(found)
    }


def _lay(connection: Connection, parties: Sequence[Party], most_moves: int | None) -> None:
    setup, chance = Setup().changed({"target": TARGET, "clock": "normal"}), Random(0)
    for number, party in enumerate(parties, FIRST_TABLE):
        place = Place.in_server(party.channel.guild.id, party.channel.id)
        seats = tuple(Seat(Person(user.id, user.name, f"user{user.id}")) for user in party.users)
        spec = TableSpec(
            place.realm, place, seats[0].person, setup, chance.randbytes(32).hex(), seats, started=True
        )
        states.create(connection, state := spec.make(number, time.time()), None)
        if most_moves is None:
            whole = list(_moves(state, chance))
            _store(connection, state, whole[: chance.randrange(len(whole))])
        else:
            some = islice(_moves(state, chance, MOST_POINTS), chance.randint(0, most_moves))
            _store(connection, state, list(some))
        put(connection, *messages.row(number, TABLE, 0, _message(party, place, None)))
        for user in party.users:
            put(connection, *messages.row(number, VIEW, user.id, _message(party, place, user)))


def _moves(state: TableState, chance: Random, most: int = TARGET) -> Iterator[tuple[TableState, play.Moved]]:
    """It stops short of the match's last move, and of one that gives a side over `most` points."""
    while True:
        move = chance.choice(play.match_of(state).legal)
        state, moved = play.make(state, time.time(), move, Mover.PERSON)
        if state.table.ending or (moved.deal and max(state.match.score) > most):
            return
        yield state, moved


def _store(connection: Connection, old: TableState, made: list[tuple[TableState, play.Moved]]) -> TableState:
    if not made:
        return old
    state = made[-1][0]
    connection.execute(schema.moves.insert(), [states.move_row(old.table.id, moved) for _, moved in made])
    if state.table is not old.table:
        states.save(connection, old, state)
    return state


def _message(party: Party, place: Place, viewer: User | None) -> messages.Handle:
    """A blank one, with a fresh token of its own."""
    user, channel = viewer or party.users[0], party.channel
    cause = Interaction(user, channel, None, COMMAND, {}, installs.of_command([], user, channel))
    cause.original = message = Message(channel, viewer, COMPONENTS_V2 | (EPHEMERAL if viewer else 0), cause)
    cause.answer_type = REPLY
    channel.messages[message.id], party.discord.api.interactions[cause.token] = message, cause
    return messages.Handle(place, bool(viewer), message.id, cause.token, time.time(), original=True, posts=1)
