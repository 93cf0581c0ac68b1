"""The fault run: tables and events play on through storms of faults, and are checked in the calm after each."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.demo.simulation.world import Guild
from tests.loopback import mishaps
from tests.loopback.audit import audit, last_step, query, stored
from tests.loopback.calm import Checks
from tests.loopback.contest import BOARDS, FORMATS, Contest
from tests.loopback.event_audit import audit_events
from tests.loopback.journal import Journal
from tests.loopback.limits import peak
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.progress import PATIENCE, Stuck, Watchdog

FAULT_RATE = 0.04
BAN = 10_000  # invalid requests in ten minutes
# One table of each kind is in play at all times.
KINDS = (
    {"finalist": True},
    {"thread": True},
    {"in_dms": (1, 2)},
    {"people": 1, "level": "easy"},
    {"finalist": True, "in_dms": range(4)},
    {"people": 2, "in_dms": (0,), "target": 2},
)

Mishap = Callable[["Trial"], Awaitable[None]]


class Trial:
    def __init__(self, bot: Bot, seed: int):
        self.bot, self.discord = bot, bot.discord
        self.random = random.Random(seed)
        self.journal = Journal(bot.discord, bot.folder / "requests.log")
        self.tally: Counter[str] = Counter()
        self.parties: list[Party] = []  # those whose cards have been dealt
        self.contests: list[Contest] = []
        self._checks = Checks(bot, self.tally)
        self._moves_at_start, self._start_takes = 0, 0.0
        self._lobbies: list[Party] = []
        self._busy: set[Party] = set()
        self._racing: list[Party] = []  # all that are, or were, on their way to being finalists
        self._finalists: dict[Party, asyncio.Event] = {}  # one press from the end, and waiting for a kill
        self._may_play = asyncio.Event()
        self._closing = False

    @property
    def moves(self) -> int:
        """That anybody has seen."""
        return sum(one.step for one in self.parties) + sum(sum(one.steps.values()) for one in self.contests)

    async def run(
        self,
        storms: Sequence[Sequence[Mishap]],
        kinds: Sequence[dict] = KINDS,
        formats: Sequence[str] = FORMATS,
    ) -> None:
        await self._start()
        began, guild = time.monotonic(), self.discord.guild()
        async with asyncio.TaskGroup() as group:
            for kind in kinds:
                group.create_task(self._keep_a_table(guild, **kind))
            events = [group.create_task(self._keep_an_event(kind)) for kind in formats]
            for storm in storms:
                self._may_play.set()
                self.discord.network.fault_rate = FAULT_RATE
                coming = list(storm)
                while coming:
                    await self._let_play()
                    coming.remove(mishap := self._next(coming))
                    self.journal.note(mishap.__name__)
                    await mishap(self)
                self._closing = storm is storms[-1]
                await self._calm()
            self._may_play.set()
            for release in self._finalists.values():
                release.set()
            await self._finish(events)
        await self._calm()
        self.tally += await audit_events(self.bot, self.contests)
        self.tally["matches finished"] = sum(party.over for party in self.parties)
        self.tally["alerts heeded"] = sum(party.alerts_heeded for party in self.parties)
        # A run shorter than ten minutes is judged by its rate.
        invalid = peak(self.discord.front.invalid, 600) * max(1, 600 / (time.monotonic() - began))
        assert invalid < BAN / 5, self.discord.front.errors

    async def kill(self) -> None:
        await self._restart("kills in play")

    async def kill_starting(self) -> None:
        await self.bot.kill()
        self.tally["kills in play"] += 1
        self.bot.launch()
        await asyncio.sleep(self.random.uniform(0, self._start_takes))
        await self._restart("kills at start-up")

    async def kill_at_last_move(self) -> None:
        party = await Watchdog(
            lambda: [(party.step, len(party.views)) for party in self._racing],
            lambda: f"no table reaches its last move: {[one for one in self._racing if not one.over]}",
        ).until(self._finalist)
        party.press_move()
        # From before the press arrives until after the result is posted.
        await asyncio.sleep(self.random.uniform(0, 0.02 + 3 * self.discord.network.latency))
        await self._restart("kills at a last move")
        self._finalists.pop(party).set()

    async def kill_after_new(self) -> None:
        """Between posting a lobby and storing its id, which a kill from outside would seldom hit."""
        party = Party(self.discord, self.discord.channel(self.discord.guild()), people=1)
        await party.open()
        await self.bot.kill()
        await query(self.bot, f"DELETE FROM messages WHERE table_id = {party.table}")
        writes = party.public.writes
        await self._restart("kills after /hokm new")
        # One that was posted with a nonce, as after a late answer, is found again.
        await party.until(lambda: party.copies or party.public.writes > writes)
        self._lobbies.append(party)

    async def kill_at_a_result(self) -> None:
        """Among the commits that follow it: the result, the next round, its tables, their threads and the call."""
        await self._watch_events("no event has a table in play").until(
            lambda: any(one.give_up() for one in self.random.sample(self.contests, len(self.contests)))
        )
        await asyncio.sleep(self.random.uniform(0, 0.2 + 6 * self.discord.network.latency))
        await self._restart("kills at an event's result")

    async def kill_as_boards_close(self) -> None:
        """Their time is brought forward while the bot is down, and it dies while it ends and reveals their tables."""
        await self._close_boards()
        await asyncio.sleep(self.random.uniform(0.4, 0.9))
        await self._restart("kills as boards close")

    async def terminate(self) -> None:
        self.bot.process.terminate()
        began = time.monotonic()
        await self.bot.exit_status()
        self.tally["SIGTERMs that took over 5 s"] += time.monotonic() - began > 5
        await self._restart("SIGTERMs")

    async def drop_gateway(self) -> None:
        self.random.choice((self.discord.gateway.drop, self.discord.gateway.ask_to_reconnect))()
        await self._reconnection("gateway drops")

    async def end_session(self) -> None:
        self.discord.gateway.drop(resumable=False)
        await self._reconnection("gateway sessions lost")

    async def lock_database(self) -> None:
        async with mishaps.locked_database(self.bot):
            await asyncio.sleep(self.random.uniform(0.5, 7))
        self.tally["locked databases"] += 1

    async def fill_disk(self) -> None:
        with mishaps.full_disk(self.bot):
            await asyncio.sleep(self.random.uniform(0.5, 3))
        self.tally["full disks"] += 1

    async def wear_out_tables(self) -> None:
        """The public tables are over an hour old: no token is left, and edits are answered with 30046."""
        for party in self._live():
            self.discord.expire_tokens(party.public)
            party.public.worn = True
            self.tally["tables out of edits"] += 1

    async def archive_threads(self) -> None:
        """Whoever comes back to an archived thread asks for their hand, which reopens it."""
        for party in self._live():
            if party.channel.parent:
                party.channel.archived = True
                await asyncio.sleep(self.random.uniform(0.5, 2))
                await asyncio.gather(*map(party.ask_for_hand, party.users))
                self.tally["archived threads"] += 1

    async def remove_from_server(self) -> None:
        guild = self.discord.guild()
        party = Party(self.discord, self.discord.channel(guild), people=2, in_dms=(0, 1))
        await party.gather()
        await party.play(self.random.randrange(1, 6))
        if party.turn:
            party.press_move()
        await asyncio.sleep(self.random.uniform(0, 0.03))
        self.discord.remove_bot(guild)
        await audit(self.bot, [party])
        self.tally["removals from a server"] += 1

    def _live(self) -> list[Party]:
        return [party for party in self.parties if not party.over]

    def _finalist(self) -> Party | None:
        return next((party for party in self._finalists if party.turn), None)

    def _next(self, coming: Sequence[Mishap]) -> Mishap:
        """A kill at a last move comes when a table is there, so that the storm does not wait for one."""
        ready = self._finalist() is not None
        return next((one for one in coming if (one is Trial.kill_at_last_move) == ready), coming[0])

    def _watch_events(self, complaint: str) -> Watchdog:
        return Watchdog(
            lambda: [one.progress for one in self.contests],
            lambda: f"{complaint}: {[one for one in self.contests if not one.over]}",
        )

    async def _restart(self, cause: str) -> None:
        await self.bot.kill()
        self.journal.note(f"killed: {cause}")
        self.tally[cause] += 1
        await self._start()

    async def _start(self) -> None:
        began, self._moves_at_start = time.monotonic(), self.moves
        await self.bot.start()
        self._start_takes = time.monotonic() - began

    async def _let_play(self) -> None:
        """For a moment, and at least until a move has been made since the bot started."""

        def moved() -> bool:
            assert self.bot.running, f"the bot exited:\n{self.bot.log[-3000:]}"
            return self.moves > self._moves_at_start

        await asyncio.sleep(self.random.uniform(0, 1.5))
        await Watchdog(lambda: None, lambda: f"no move since the start: {self._live()}").until(moved)

    async def _reconnection(self, cause: str) -> None:
        await asyncio.sleep(0.2)
        await asyncio.wait_for(self.discord.gateway.online(), PATIENCE)
        self.tally[cause] += 1

    async def _close_boards(self) -> None:
        await self.bot.kill()
        for number, state in await query(self.bot, f"SELECT id, state FROM events WHERE format IN {BOARDS}"):
            due = f'"closes_at":{json.loads(state)["closes_at"]}'
            await query(
                self.bot,
                f"UPDATE events SET state = REPLACE(state, '{due}', '\"closes_at\":1.0') WHERE id = {number}".replace(
                    ":", "\\:"
                ),
            )
        await self._start()

    async def _keep_an_event(self, kind: str) -> None:
        async def may_go_on() -> None:
            await self.discord.gateway.online()
            await self._may_play.wait()

        seeds = random.Random(self.random.random())
        while not self._closing:
            self.contests.append(contest := Contest(self.discord, kind, seeds.randrange(1 << 20)))
            playing = asyncio.create_task(contest.play(may_go_on))
            try:
                while not (playing.done() or await self._is_over(contest)):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
                contest.over = True
                await playing
            finally:
                playing.cancel()

    async def _is_over(self, contest: Contest) -> bool:
        ended = await query(self.bot, f"SELECT state FROM events WHERE id = {contest.number or 0}")
        return any(json.loads(state)["ended_at"] for (state,) in ended)

    async def _finish(self, events: list[asyncio.Task]) -> None:
        """With no more faults, every event reaches its end."""

        def waits_only_for_its_time(contest: Contest) -> bool:
            # Until they have seen its number, its players would go on to the next day's deal.
            return contest.over or (contest.kind in BOARDS and bool(contest.number and contest.tables))

        await self._watch_events("an event does not end").until(
            lambda: all(map(waits_only_for_its_time, self.contests))
        )
        if not all(one.over for one in self.contests):
            await self._close_boards()
        await self._watch_events("a board does not close").until(lambda: all(one.done() for one in events))

    async def _keep_a_table(self, guild: Guild, *, finalist=False, thread=False, **options) -> None:
        chance = random.Random(self.random.random())
        while True:
            await self._may_play.wait()
            channel = self.discord.channel(guild, thread=thread)
            party = Party(self.discord, channel, seed=chance.randrange(1 << 20), **options)
            self._busy.add(party)
            self._racing += [party] * finalist
            await party.gather()
            self.parties.append(party)
            if finalist:
                await self._play(party, chance, last_step(party, *await stored(self.bot, [party])))
                if not self._closing:
                    self._finalists[party] = release = asyncio.Event()
                    await release.wait()
            await self._play(party, chance)
            if self._closing:
                return

    async def _play(self, party: Party, chance: random.Random, to_step: float = float("inf")) -> None:
        self._busy.discard(party)
        futile = 0
        while party.step < to_step and not party.over:
            await asyncio.sleep(0 if self._closing else chance.uniform(0, 0.1))
            await self.discord.gateway.online()
            await self._may_play.wait()
            step = party.step
            with suppress(Stuck):
                await party.until(lambda: party.turn or party.over, 1)
            if party.turn and party.step < to_step and self._may_play.is_set():
                self._busy.add(party)
                await party.move()
                self._busy.discard(party)
            with suppress(Stuck):  # a try lasts a second or more, and none is made while the bot is away
                await party.until(lambda: party.step > step or party.over or not party.turn, 1)  # noqa: B023
            futile = 0 if party.step > step else futile + 1
            assert futile < PATIENCE, f"stuck at {party!r}"

    async def _calm(self) -> None:
        """With no fault and no press, every screen has to reach what is stored by itself."""
        self.journal.note("calm")
        self.discord.network.fault_rate = 0
        self._may_play.clear()
        while self._busy:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await self._checks.run(list(self.parties), self._lobbies)
