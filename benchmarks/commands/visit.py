"""People in one channel, who type commands and then try the buttons and menus that they are shown."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from benchmarks.commands.stopwatch import Stopwatch
from benchmarks.serving.window import eventually
from bot.demo.simulation import content
from bot.demo.simulation.modals import TEXT_INPUT
from bot.demo.simulation.payloads import Choice, Option
from bot.demo.simulation.world import Channel, Interaction, Json, Message, User
from bot.routing.routes import ROUTES, Call, Scope
from tests.loopback.players import is_move, read
from tests.loopback.server import Discord

TURN = 2.5  # seconds to wait for one: playing this fast, a hand runs into its token's rate limit


class Control(NamedTuple):
    user: User
    custom_id: str
    value: Choice | None  # to pick in a menu


def verb_of(custom_id: str) -> str:
    """What a button does, without its table, its event or its argument."""
    name = Call.of_button(custom_id).name
    parts = name.split(":")
    return "a move" if is_move(name) else ":".join(parts[: 1 + ((Scope.PAGE, ":".join(parts[:2])) in ROUTES)])


class Visit:
    def __init__(
        self, discord: Discord, stopwatch: Stopwatch, name: str, channel: Channel, users: list[User]
    ) -> None:
        """In a menu of people, the last of `users` is picked."""
        self._discord, self._stopwatch, self._name = discord, stopwatch, name
        self.channel, self._users, self._chance = channel, users, Random(len(stopwatch.timings))
        self._offered: dict[Control, Message] = {}
        self._tried: set[Control] = set()

    async def command(self, user: User, name: str, /, **options: Option) -> Interaction:
        typed = " ".join(f"{key}:" for key in options)
        event = self._discord.command(user, self.channel, name, **options)
        return await self._stopwatch.time(f"/hokm {name}", event, f"{self._name} {typed}")

    async def complete(self, user: User, name: str, option: str, typed: str) -> Interaction:
        event = self._discord.autocomplete(user, self.channel, name, option, typed)
        return await self._stopwatch.time(f"/hokm {name} {option}:", event, repr(typed))

    async def press(self, user: User, *actions: str, patience: float = 0) -> None:
        """For each in turn, the newest button whose action matches it, if one is there within `patience` seconds."""
        for action in actions:
            await eventually(find := partial(self._newest, user, action), patience)
            if found := find():
                await self._use(found)

    async def explore(self, avoid: str = "$^", *, each: int = 2) -> None:
        """Tries up to `each` controls of each verb, but none whose action matches `avoid`, and no move."""
        used: Counter[str] = Counter()
        while True:
            self._look()
            left = [
                one
                for one in self._offered
                if one not in self._tried
                and used[verb_of(one.custom_id)] < each
                and not (is_move(_action(one)) or re.match(avoid, _action(one)))
            ]
            if not left:
                return
            used[verb_of((chosen := self._chance.choice(left)).custom_id)] += 1
            await self._use(chosen)

    async def play(self, moves: int = 1000, *, until: str = "") -> None:
        """They claim whenever they can, and stop after the action `until`, or once nobody gets a move."""
        for _ in range(moves):
            await eventually(self._turn, TURN)
            if not (turn := self._turn()):
                return
            user, message, custom_id = turn
            event = self._discord.press(user, message, custom_id)
            await self._stopwatch.time(f"{self._name}: a move", event)
            if Call.of_button(custom_id).name == until:
                return

    def read(self, pattern: str) -> str:
        """The pattern's group, where the channel's messages last have it."""
        return re.findall(pattern, "\n".join(one.text for one in self.channel.messages.values()))[-1]

    def _newest(self, user: User, action: str) -> Control | None:
        self._look()
        theirs = (one for one in reversed(self._offered) if one.user is user)
        return next((one for one in theirs if re.fullmatch(action, _action(one))), None)

    def _turn(self) -> tuple[User, Message, str] | None:
        for message in reversed(self.channel.messages.values()):
            if message.viewer in self._users and (screen := read(message)) and screen.moves:
                move = "claim" if "claim" in screen.actions else self._chance.choice(screen.moves)
                return message.viewer, message, screen.actions[move]
        return None

    async def _use(self, control: Control) -> None:
        self._tried.add(control)
        (user, custom_id, value), message = control, self._offered[control]
        if value is None:
            event = self._discord.press(user, message, custom_id)
        else:
            event = self._discord.pick(user, message, custom_id, [value])
        name = f"{self._name}: {verb_of(custom_id)}"
        await self._stopwatch.time(
            name, event, f"{_action(control)} {value if isinstance(value, str) else ''}"
        )
        if event.modal:
            with suppress(ValueError):  # a field has no default
                await self._stopwatch.time(f"{name}, sent", self._discord.submit(event, _typed(event.modal)))

    def _look(self) -> None:
        """A control stays on offer after its message has changed, as it does on a screen that lags."""
        for message in self.channel.messages.values():
            for custom_id, part in content.controls(message).items():
                for user in self._users if not part.get("disabled") else ():
                    if message.viewer in (None, user):
                        for value in self._values(custom_id, part):
                            self._offered.pop(control := Control(user, custom_id, value), None)
                            self._offered[control] = message
        self._offered = {one: message for one, message in self._offered.items() if not message.deleted}

    def _values(self, custom_id: str, part: Json) -> list[Choice | None]:
        if "options" in part:
            return [one["value"] for one in part["options"]][: 1 if "language" in custom_id else None]
        if part["type"] == content.ROLE_SELECT:
            return self.channel.guild.roles[-1:]
        return {content.BUTTON: [None], content.USER_SELECT: [self._users[-1]]}.get(part["type"], [])


def _action(control: Control) -> str:
    return Call.of_button(control.custom_id).name


def _typed(modal: Json) -> dict[str, str]:
    fields = (part["component"] for part in modal["components"] if "component" in part)
    return {one["custom_id"]: "Tehran" for one in fields if one["type"] == TEXT_INPUT}
