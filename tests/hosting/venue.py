"""A host with a database and a clock of its own, and no Discord."""

import heapq
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.hosting.events.duplicate_host import DuplicateHost
from bot.hosting.events.event_host import EventHost
from bot.hosting.forgetting import Forgetting
from bot.hosting.outages.outage import Outage
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.hosting.tables.lobbies import Lobbies
from bot.runtime.strain import Strain
from bot.runtime.time import Time
from bot.storage.database import Database
from bot.storage.migrate import upgrade
from bot.table.lobby import seating
from bot.table.model import Ending, Person
from bot.table.place import Place
from bot.table.setup import Setup
from tests.hosting.quick_computers import QuickComputers

GUILD, CHANNEL = 1 << 40, 77
PLACE = Place.in_server(GUILD, CHANNEL)
PEOPLE = [Person(1000 + number, f"Player {number}") for number in range(30)]


@dataclass(order=True)
class Alarm:
    at: float
    call: object = field(compare=False)

    def cancel(self):
        self.call = None


class Venue:
    starts = -1
    overloaded = False
    heartbeat = 6 * 3600  # days pass here, and each beat is a commit

    def __init__(self, url, seed, pace=0):
        self.pace, self.auto_players = pace, set()
        self.url, self.now, self.chance, self.alarms = url, 1_800_000_000.0, random.Random(seed), []

    async def open(self):
        self.database, self.starts = Database(self.url), self.starts + 1
        self.database.create_file()
        await self.database.write(upgrade)
        computers, time = (
            QuickComputers(self.chance, Strain()),
            Time(lambda: self.now, self._call_later),
        )
        self.services = Services(
            self.database,
            time,
            computers,
            pace=self.pace,
            check_connection=lambda: self.check_connection(),
            auto_plays=self.auto_players.__contains__,
            overloaded=lambda: self.overloaded,
            chance=random.Random(self.starts),
            heartbeat=self.heartbeat,
        )
        self.outages, self.host = self.services.outages, Host(self.services)
        self.lobbies = Lobbies(self.host, self.database, self.chance)
        self.events = EventHost(self.services, self.host)
        self.duplicate = DuplicateHost(self.services, self.events)
        await self.host.restore()
        await self.events.restore()
        self.outages.end(Outage.START)

    async def check_connection(self):
        pass

    async def close(self):
        self.outages.halt()
        await self.services.tasks.idle()
        await self.services.uptime.sign_off()
        self.services.computers.close()
        await self.database.close()

    async def restart(self, after=0):
        await self.close()
        self.now += after
        await self.open()

    async def wait(self, seconds=0):
        until = self.now + seconds
        while self.alarms and self.alarms[0].at <= until:
            alarm = heapq.heappop(self.alarms)
            if alarm.call:
                self.now = max(self.now, alarm.at)
                alarm.call()
                await self.services.tasks.idle()
        self.now = until

    async def start(self, people, guild=GUILD, **options):
        live = await self.lobbies.open(Place.in_server(guild, CHANNEL), people[0], Setup().changed(options))
        for seat, person in enumerate(people[1:], 1):
            await live.change(seating.sit, person, seat)
        await live.start(people[0])
        await self.wait()
        return live

    async def move(self, live, times=1):
        for _ in range(times):
            if live.table.in_play:
                match = live.state.match
                await live.play(
                    live.table.seats[match.turn].person, match.step, self.chance.choice(match.legal)
                )
                await self.wait()

    async def play_a_hand(self, live):
        scored = len(live.state.match.outcomes)
        while len(live.state.match.outcomes) == scored:
            await self.move(live)

    async def duel(self, winner, loser, guild=GUILD):
        """A rated match of two, conceded after its first hand."""
        live = await self.start([winner, loser], guild, players=2)
        await self.play_a_hand(live)
        await live.vote(loser, Ending.CONCEDED)
        await self.wait(1)
        return live.table.id

    async def forget(self, person):
        await Forgetting(self.services, self.host).erase(person.id, ())
        await self.services.tasks.idle()

    def _call_later(self, delay, call):
        heapq.heappush(self.alarms, alarm := Alarm(self.now + delay, call))
        return alarm


@asynccontextmanager
async def open_venue(url, seed=1, pace=0):
    venue = Venue(url, seed, pace)
    await venue.open()
    try:
        yield venue
    finally:
        await venue.close()
