"""What sleeping tables add to start-up and memory: `python -m benchmarks.serving.sleepers`."""

import argparse
import asyncio
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil
from sqlalchemy import Connection, select

from benchmarks.serving import crowd
from bot.runtime.memory import MB
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.matches import states
from bot.storage.migrate import upgrade
from bot.table.clocks import DAILY_REMINDER
from bot.table.model import Person, Seat
from bot.table.place import Place
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.loopback.process import Bot
from tests.loopback.server import Discord

CHUNK = 5000


def store(connection: Connection, count: int) -> None:
    """Copies of one real daily table, each with four people, a public table and four views of its own."""
    now, place, people = time.time(), Place.in_server(1 << 40, 1), [Person(n, "Player") for n in range(4)]
    setup = Setup().changed({"clock": "daily"})
    spec = TableSpec(place.realm, place, people[0], setup, "0" * 64, tuple(map(Seat, people)), started=True)
    states.create(connection, state := spec.make(1, now), None)
    model = dict(connection.execute(select(schema.tables)).one()._mapping)
    for table in (schema.tables, schema.players):
        connection.execute(table.delete())
    handle = {
        "place": "null",
        "ephemeral": True,
        "token": "t" * 200,
        "token_at": now,
        "original": True,
        "posts": 0,
    }
    for first in range(1, count + 1, CHUNK):
        rows: dict[Any, list[dict[str, Any]]] = {schema.tables: [], schema.players: [], schema.messages: []}
        for number in range(first, min(first + CHUNK, count + 1)):
            text, users = replace(state.table, id=number).to_json(), range(4 * number, 4 * number + 4)
            wake_at = now + DAILY_REMINDER * (1 + number / count) / 2
            rows[schema.tables].append(model | {"id": number, "state": text, "wake_at": wake_at})
            rows[schema.players] += [
                {"table_id": number, "user_id": u, "guild_id": place.realm} for u in users
            ]
            rows[schema.messages] += [
                handle | {"table_id": number, "kind": "hand" if user else "table", "user_id": user}
                for user in (0, *users)
            ]
        for table, batch in rows.items():
            connection.execute(table.insert(), batch)


async def measure(count: int, times: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, Bot(discord, Path(folder)) as bot:
            database = Database(bot.environment["DATABASE_URL"])
            database.create_file()
            await database.write(upgrade)
            await database.write(store, count)
            await database.close()
            seconds, memory = [], []
            for run in range(1, times + 1):
                began = time.monotonic()
                await bot.start()
                seconds.append(time.monotonic() - began)
                await bot.says("Ready as", run)
                await crowd.quiet(bot)
                memory.append(psutil.Process(bot.process.pid).memory_info().rss / MB)
                await bot.kill()
            stored = bot.database.stat().st_size / MB
            print(
                f"{count:8}{stored:11.0f}{statistics.median(seconds):12.2f}{statistics.median(memory):13.0f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100_000)
    parser.add_argument("--times", type=int, default=3, help="starts, of which the median is given")
    given = parser.parse_args()
    print(f"{'asleep':>8}{'MB stored':>11}{'start-up s':>12}{'resident MB':>13}")
    for count in (0, given.tables):
        asyncio.run(measure(count, given.times))


if __name__ == "__main__":
    main()
