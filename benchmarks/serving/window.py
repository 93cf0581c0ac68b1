"""What the tables and the bot did between two moments."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from benchmarks.serving import crowd
from bot.demo.simulation.world import REPLY, Interaction, Message
from tests.loopback.players import Party, Sighting
from tests.loopback.process import Bot


class Edit(NamedTuple):
    """Of a public table."""

    step: int
    at: float
    pictured: bool


class Delays(NamedTuple):
    """From a move's first press until a screen shows that move or a later one. Infinite if it never did."""

    next_hand: list[float]
    waiting_hands: list[float]
    table: list[float]
    own_hand: list[float]

    @property
    def fresh(self) -> float:
        """The share of all hands that showed a move within a second of it."""
        hands = self.own_hand + self.next_hand + self.waiting_hands
        return sum(delay <= 1 for delay in hands) / len(hands) if hands else math.nan


@dataclass
class Window:
    parties: Sequence[Party]
    start: float = 0
    end: float = math.inf
    moves: int = 0
    requests: int = 0
    bot_cpu: float = 0
    bot_waited: float = 0  # for a core
    own_cpu: float = 0
    megabytes: float = 0
    pictured: int = 0  # tables, at its end
    lags: list[float] = field(default_factory=list)  # how late the simulation's own timers were
    errors: Counter[tuple[int, int]] = field(default_factory=Counter)
    ended: int = 0  # matches
    begun: int = 0
    edits: dict[Party, list[Edit]] = field(
        default_factory=dict
    )  # of the tables at its start; also after its end

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def cpu_a_move(self) -> float:
        return self.bot_cpu / self.moves if self.moves else math.inf

    @property
    def presses(self) -> list[Interaction]:
        made = (press.interaction for party in self.parties for press in party.presses)
        return [event for event in made if self.has(event.created)]

    def has(self, moment: float) -> bool:
        return self.start <= moment < self.end

    def delays(self) -> Delays:
        delays = Delays([], [], [], [])
        for party in self.parties:
            movers = {step: user for step, user, _ in party.offers}
            firsts = {press.step: press.interaction for press in reversed(party.presses)}
            for step, event in firsts.items():
                if not self.has(event.created) or (party.over and step == max(firsts)):
                    continue
                # After a computer, or a card that plays itself, the presser is the one who watches.
                mover = movers.get(step + 1, event.user if party.step > step else None)
                until = partial(until_shown, step + 1, event.created)
                waiting = (user for user in party.users if user not in (event.user, mover))
                delays.next_hand.append(until(party.sightings.get(mover, ())))
                delays.waiting_hands.extend(until(party.sightings[user]) for user in waiting)
                if mover is not event.user:
                    delays.own_hand.append(until(party.sightings[event.user]))
                if party in self.edits:
                    delays.table.append(until(self.edits[party]))
        return delays

    def note(self, party: Party, message: Message) -> None:
        if message is party.public and (screen := party.screen(message)):
            self.edits[party].append(Edit(screen.step, time.monotonic(), message.has_picture))


def until_shown(step: int, since: float, seen: Iterable[Sighting | Edit]) -> float:
    return next((one.at for one in seen if one.step >= step and one.at >= since), math.inf) - since


@asynccontextmanager
async def watching(bot: Bot, parties: Sequence[Party]) -> AsyncIterator[Window]:
    window, front = Window(parties), bot.discord.front

    def totals() -> tuple[float, ...]:
        steps = sum(party.step for party in parties)
        counts = steps, sum(party.over for party in parties), len(parties), front.requests
        return *counts, crowd.cpu_seconds(bot), crowd.waiting_seconds(bot), time.process_time()

    async def sample() -> None:
        while True:
            window.megabytes = max(window.megabytes, crowd.megabytes(bot))
            for _ in range(40):
                due = time.monotonic() + 0.05
                await asyncio.sleep(0.05)
                window.lags.append(time.monotonic() - due)

    for party in parties:
        window.edits[party] = []
        party.channel.watchers.append(partial(window.note, party))
    before, errors, window.start = totals(), front.errors.copy(), time.monotonic()
    async with crowd.meanwhile([sample()]):
        yield window
    window.end, window.errors = time.monotonic(), front.errors - errors
    changes = (now - then for now, then in zip(totals(), before, strict=True))
    window.moves, window.ended, window.begun, window.requests, *seconds = changes
    window.bot_cpu, window.bot_waited, window.own_cpu = seconds
    window.pictured = sum(bool(party.public and party.public.has_picture) for party in parties)


async def observe(bot: Bot, parties: Sequence[Party], seconds: float) -> Window:
    async with watching(bot, parties) as window:
        await asyncio.sleep(seconds)
    return window


async def eventually(holds: Callable[[], object], seconds: float) -> None:
    """It gives up quietly, so that a miss is reported with the other figures."""
    last = time.monotonic() + seconds
    while not holds() and time.monotonic() < last:  # noqa: ASYNC110
        await asyncio.sleep(0.25)


def answers(events: Iterable[Interaction]) -> list[float]:
    return [(event.answered or math.inf) - event.created for event in events]


def unanswered(events: Iterable[Interaction]) -> int:
    return sum(event.answer_type is None for event in events)


def refused(presses: Iterable[Interaction]) -> int:
    return sum(event.answer_type == REPLY for event in presses)
