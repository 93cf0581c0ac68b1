"""Times one interaction at a time, and reads what the probe saw meanwhile."""

import asyncio
import json
import time
from collections import defaultdict
from typing import NamedTuple, TextIO

import psutil

from benchmarks.commands import probe
from bot.demo.simulation.world import AUTOCOMPLETE, DEFERRED_REPLY, DEFERRED_UPDATE, Interaction
from bot.routing.members import QUESTIONS_A_SECOND
from tests.loopback.front import Exchange
from tests.loopback.process import PATIENCE, Bot

ASKING = " *"  # marks an answer that first asked Discord who is still in the server
CALM = 0.01  # seconds: a wait for the writer that shows the bot to be idle again


class Timing(NamedTuple):
    """In seconds."""

    answer: float  # until Discord has an answer with something in it. A deferral is none, if a screen follows
    done: float  # until its handler has ended, and any erasure too
    cpu: float  # of the bot, until the answer
    loop: float  # the longest that another table would have waited for the event loop
    writer: float  # and for its move to be committed, less the disk's own time
    collector: float  # Python's longest garbage collection
    what: str


class Stopwatch:
    def __init__(self, bot: Bot, notes: TextIO) -> None:
        self._bot, self._notes, self._unread = bot, notes, ""
        self._writes: dict[str, list[float]] = defaultdict(list)  # by token
        self._process = psutil.Process(bot.process.pid)
        self.timings: dict[str, list[Timing]] = defaultdict(list)
        self.routes: set[str] = set()
        bot.discord.front.watchers.append(self._see)

    async def time(self, name: str, event: Interaction, what: str = "") -> Interaction:
        """`event` has only just been sent. Returns once what follows from it has died down."""
        gateway = self._bot.discord.gateway
        cpu, seen, before = self._cpu(), defaultdict(list), gateway.member_requests
        assert await event.outcome(), f"{name} went unanswered:\n{self._bot.log[-3000:]}"
        cpu = self._cpu() - cpu
        handled = event.answered if event.kind == AUTOCOMPLETE else None
        async with asyncio.timeout(5 * PATIENCE):
            while not (handled and _is_calm(seen["writer"], handled)):
                await asyncio.sleep(CALM)
                for kind, value, at in self._read():
                    if at > event.created:
                        seen[kind].append((value, at))
                ended = seen["erased"] if probe.ERASE in dict(seen["route"]) else seen["handled"]
                handled = handled or next((at for one, at in ended if one in (None, event.id)), None)
        self.routes |= {route for route, _ in seen["route"]}
        writes = [at for at in self._writes.pop(event.token, ()) if event.answered < at < handled]
        deferred = event.answer_type in (DEFERRED_REPLY, DEFERRED_UPDATE)
        shown = writes[0] if deferred and writes else event.answered
        waits = (max((wait for wait, _ in seen[kind]), default=0) for kind in ("loop", "writer", "gc"))
        asked = gateway.member_requests - before
        name += ASKING * bool(asked)
        self.timings[name].append(Timing(shown - event.created, handled - event.created, cpu, *waits, what))
        await asyncio.sleep(asked / QUESTIONS_A_SECOND)  # or the bot would stop asking, and seem faster
        return event

    def _cpu(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def _read(self) -> list[list]:
        *lines, self._unread = (self._unread + self._notes.read()).split("\n")
        return list(map(json.loads, lines))

    def _see(self, exchange: Exchange) -> None:
        if exchange.route.path.startswith("/webhooks/"):
            self._writes[exchange.request.match_info["token"]].append(exchange.began)


def _is_calm(waits: list[tuple[float, float]], since: float) -> bool:
    """Whether the last two writes were quick. A machine that is busy with other work gets half a second."""
    later = [wait for wait, at in waits if at > since]
    return len(later) > 1 and (max(later[-2:]) < CALM or time.monotonic() > since + 0.5)
