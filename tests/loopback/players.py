"""People at one table. They know only what their screens show, and act only through Discord."""

import asyncio
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from bot.demo.simulation.world import DEFERRED_UPDATE, EPHEMERAL, UPDATE, Channel, Interaction, Message, User
from bot.engine.cards import Malformed, parse_move
from tests.loopback.places import place
from tests.loopback.progress import PATIENCE, Stuck, Watchdog
from tests.loopback.server import Discord

NAMES = ("Ali", "Bahar", "Cyrus", "دریا")
CODE = re.compile(r"/hokm join code:(\w+)")
RETRY = 1.5  # before a person who saw nothing happen tries again


class Screen(NamedTuple):
    """What a message's buttons say."""

    table: int
    step: int
    actions: dict[str, str]  # each enabled button's action, with its custom id
    moves: tuple[str, ...]


class Turn(NamedTuple):
    user: User
    view: Message
    screen: Screen


class Press(NamedTuple):
    step: int
    move: str
    interaction: Interaction


class Sighting(NamedTuple):
    step: int
    at: float


@cache
def is_move(action: str) -> bool:
    try:
        parse_move(action)
    except Malformed:
        return False
    return True


def read(message: Message) -> Screen | None:
    table, step, actions = None, 0, {}
    for custom_id, enabled in message.buttons.items():
        parts = custom_id.split(":", 3)
        if len(parts) == 4 and parts[0] == "hokm" and parts[1].isdigit():
            table, step = int(parts[1]), max(step, int(parts[2]))
            if enabled:
                actions[parts[3]] = custom_id
    if table is None or message.deleted:
        return None
    return Screen(table, step, actions, tuple(sorted(filter(is_move, actions))))


class Party:
    """Up to four people with a channel to themselves. Those in the seats `in_dms` play in DMs.

    A place is a channel, or the name of a kind in `PLACES`. `guests` has the place of each seat that joins by code.
    """

    def __init__(
        self,
        discord: Discord,
        channel: Channel | str,
        *,
        people: int | Sequence[User] = 4,
        guests: Mapping[int, Channel | str] | None = None,
        in_dms: Iterable[int] = (),
        seed=0,
        **options,
    ):
        self.discord, self.seed = discord, seed
        self.options = {"target": 1, "clock": "off", **options}
        self.users = [discord.user(name) for name in NAMES[:people]] if isinstance(people, int) else [*people]
        self.guests = {
            self.users[seat]: self._place(at, [self.users[seat]]) for seat, at in (guests or {}).items()
        }
        self.channel = self._place(channel, [user for user in self.users if user not in self.guests])
        self.code: str | None = None
        self.dm_users = [self.users[seat] for seat in in_dms]
        self.table: int | None = None
        self.step = 0  # the highest that anybody has seen
        self.public: Message | None = None
        self.views: dict[User, Message] = {}
        self.mores: dict[User, Message] = {}
        self.results: list[Message] = []
        self.presses: list[Press] = []
        self.offers: set[tuple[int, User, tuple[str, ...]]] = set()  # every choice of moves ever shown
        self.sightings: dict[User, list[Sighting]] = defaultdict(list)
        self.alerts_heeded = 0
        self._screens: dict[Message, Screen | None] = {}
        self._copies: dict[User | None, dict[Message, tuple[int, int]]] = defaultdict(dict)
        self._changed = asyncio.Event()
        for watched in {self.channel, *self.guests.values(), *(user.dm for user in self.users)}:
            watched.watchers.append(self._see)

    def __repr__(self) -> str:
        shown = [(message, self.screen(message)) for message in (self.public, *self.views.values())]
        lines = [
            f"{m.viewer and m.viewer.name}: {s and (s.step, *s.actions)} {m.text[:60]!r}"
            for m, s in shown
            if m
        ]
        return "\n  ".join([f"table {self.table} in channel {self.channel.id} at step {self.step}", *lines])

    def screen(self, message: Message | None) -> Screen | None:
        return self._screens.get(message)

    @property
    def lobby(self) -> Message | None:
        """Where nothing can be public, the opener has it to themselves."""
        if self.public or self._is_public:
            return self.public
        theirs = ((m, s) for m, s in reversed(self._screens.items()) if m.viewer is self.users[0])
        return next((message for message, screen in theirs if screen and "start" in screen.actions), None)

    @property
    def over(self) -> bool:
        return bool(self.results)

    @property
    def _is_public(self) -> bool:
        guild = self.channel.guild
        return not self.channel.recipient and (not guild or guild.has_commands or guild.external_apps)

    @property
    def turn(self) -> Turn | None:
        """Whoever is offered a move. Nobody replays a step, so a move that the bot loses stops the table."""
        for user, view in self.views.items():
            if (screen := self.screen(view)) and screen.moves and screen.step == self.step:
                return Turn(user, view, screen)
        return None

    @property
    def behind(self) -> list[Message]:
        """The views, and the public table, that show less than the newest step."""
        screens = {message: self.screen(message) for message in self.views.values()}
        if self._is_public:
            screens = {self.public: self.screen(self.public), **screens}
        if self.over:
            return [message for message, screen in screens.items() if screen and screen.step < self.step]
        return [message for message, screen in screens.items() if not screen or screen.step < self.step]

    @property
    def copies(self) -> list[Message]:
        """The lobbies and tables that still offer a hand, besides the one in use. An ended one does not."""
        others = (message for message in self._copies[None] if message is not self.public)
        return [message for message in others if "hand" in self.screen(message).actions]

    def choose(self, step: int, moves: Iterable[str]) -> str:
        return random.Random(self.seed * 10_000 + step).choice(sorted(moves))

    def press(self, user: User, message: Message, action: str) -> Interaction:
        screen = self.screen(message)
        event = self.discord.press(user, message, screen.actions[action])
        if is_move(action):
            self.presses.append(Press(screen.step, action, event))
        return event

    def press_move(self) -> Interaction:
        user, view, screen = self.turn
        return self.press(user, view, self.choose(screen.step, screen.moves))

    async def until(self, holds: Callable[[], object], seconds: float = PATIENCE) -> None:
        """The seconds start again at each move."""
        try:
            async with asyncio.timeout(seconds) as patience:
                while not holds():
                    step = self.step
                    self._changed.clear()
                    await self._changed.wait()
                    if self.step > step and not patience.expired():
                        patience.reschedule(asyncio.get_running_loop().time() + seconds)
        except TimeoutError:
            if not holds():
                raise Stuck(f"nothing happened for {seconds} s at {self!r}") from None

    async def open(self) -> None:
        """Opens the lobby. A person whose command failed may have a table all the same."""
        opener = self.users[0]
        await self._insist(
            lambda: self.lobby,
            lambda: self.discord.command(opener, self.channel, "new", **self.options),
            lambda: self.discord.command(opener, self.channel, "table"),
        )

    async def gather(self) -> None:
        """From `/hokm new` until the cards are dealt."""
        await self.open()
        for seat, user in enumerate(self.users):
            await (self._join(user) if user in self.guests else self._sit(seat, user))
        await self._insist(
            lambda: self.step or self.turn, lambda: self._try(self.users[0], self.lobby, "start")
        )
        for user in self.dm_users:
            await self._move_to_dms(user)

    async def invite(self) -> str:
        """The lobby's code."""
        await self._insist(lambda: self.code, lambda: self._try(self.users[0], self.lobby, "invite"))
        return self.code

    async def move(self) -> None:
        """Waits for a person's turn and presses once. The press may be lost or refused."""
        await self.until(lambda: self.turn or self.over)
        if self.over:
            return
        step = self.step
        outcome = await self.press_move().outcome()
        with suppress(Stuck):
            await self.until(
                lambda: self.step > step or self.over, RETRY if outcome in (UPDATE, DEFERRED_UPDATE) else 0.2
            )

    async def play(self, to_step: float = float("inf")) -> None:
        """Plays on to that step, or to the result."""
        watchdog = Watchdog(lambda: self.step, lambda: f"no press is accepted at {self!r}")
        while self.step < to_step and not self.over:
            await self.move()
            watchdog.check()

    async def ask_for_hand(self, user: User) -> None:
        old = self.views[user]
        await self._insist(
            lambda: self.views[user] is not old or self.over,
            lambda: self._ask(user),
        )

    def _place(self, at: Channel | str, users: Sequence[User]) -> Channel:
        return place(self.discord, at, users) if isinstance(at, str) else at

    def _ask(self, user: User) -> Interaction | None:
        """For their hand. Someone who has not installed the app may have only the table's button."""
        if self.discord.offers_commands(user, at := self.guests.get(user, self.channel)):
            return self.discord.command(user, at, "hand")
        return self._try(user, self.public, "hand")

    async def _join(self, user: User) -> None:
        code = await self.invite()
        await self._insist(
            lambda: user in self.views,
            lambda: self.discord.command(user, self.guests[user], "join", code=code),
            lambda: self._ask(user),
        )

    async def _sit(self, seat: int, user: User) -> None:
        with suppress(Stuck):
            await self.until(lambda: user in self.views, RETRY if seat == 0 else 0)
        await self._insist(
            lambda: user in self.views,
            lambda: self._try(user, self.public, f"sit:{seat}") if seat else None,
            lambda: self._ask(user),
        )

    async def _move_to_dms(self, user: User) -> None:
        await self._insist(
            lambda: user in self.mores,
            lambda: self._try(user, self.views[user], "more"),
            lambda: self._ask(user),
        )
        await self._insist(
            lambda: self.views[user].channel is user.dm,
            lambda: self._try(user, self.mores[user], "dm"),
            lambda: self._try(user, self.views[user], "more"),  # it closes even if the DM fails
            lambda: self._ask(user),
        )

    def _try(self, user: User, message: Message, action: str) -> Interaction | None:
        screen = self.screen(message)
        return self.press(user, message, action) if screen and action in screen.actions else None

    async def _insist(self, done: Callable[[], object], *ways: Callable[[], Interaction | None]) -> None:
        for way in ways * int(PATIENCE / RETRY):
            await asyncio.wait_for(self.discord.gateway.online(), PATIENCE)
            if done():
                return None
            if event := way():
                await event.outcome()
            with suppress(Stuck):
                return await self.until(done, RETRY if event or len(ways) == 1 else 0)
        raise Stuck(f"no answer helps at {self!r}")

    def _see(self, message: Message) -> None:
        screen = read(message)
        if screen and self.table is None:
            self.table = screen.table
        is_new = message not in self._screens
        screen = self._screens[message] = screen if screen and screen.table == self.table else None
        if screen:
            self.step = max(self.step, screen.step)
        if screen and len(message.buttons) == 1 and "hand" in screen.actions:
            if is_new and not message.flags & EPHEMERAL:
                self._heed(message, tries=20)
            screen = None
        if message.viewer:
            self._see_private(message, screen)
        elif is_new and screen and "rematch" in screen.actions and "hand" not in screen.actions:
            self.results.append(message)
        elif message not in self.results:
            self.public = self._freshest(message, screen) or self.public
        self._changed.set()

    def _see_private(self, message: Message, screen: Screen | None) -> None:
        user = message.viewer
        if found := CODE.search(message.text):
            self.code = found[1]
            if not (screen and "start" in screen.actions):
                return
        if screen and "rematch" in screen.actions and not self._is_public and not self.results:
            self.results.append(message)  # there is no public result to wait for
        if screen and "more:close" in screen.actions:
            self.mores[user], screen = message, None
        # An earlier release's view has How to play and Leave in place of More.
        is_view = screen and ("more" in screen.actions or {"help", "leave"} <= screen.actions.keys())
        if screen and "hand" in screen.actions and not is_view:
            screen = None  # a refusal, or what a bystander is shown
        if view := self._freshest(message, screen):
            self.views[user] = view
        if screen:
            self.sightings[user].append(Sighting(screen.step, time.monotonic()))
        if screen and screen.moves:
            self.offers.add((screen.step, user, screen.moves))

    def _freshest(self, message: Message, screen: Screen | None) -> Message | None:
        """Of several copies of a view or of the table, people use the one that is furthest on."""
        copies = self._copies[message.viewer]
        copies.pop(message, None)
        if screen:
            copies[message] = screen.step, message.id
        return max(copies, key=copies.get, default=None)

    def _heed(self, alert: Message, tries: int) -> None:
        """Whoever is called to a turn that they cannot see presses the alert's button."""
        user = next((user for user in self.users if user is alert.viewer or str(user.id) in alert.text), None)
        if user and tries and self.screen(alert):
            if not self.turn:
                self.alerts_heeded += 1
                self.press(user, alert, "hand")
            asyncio.get_running_loop().call_later(2 * RETRY, self._heed, alert, tries - 1)
