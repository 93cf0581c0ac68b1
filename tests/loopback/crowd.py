"""People who press anything that they can see, and type any command."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from bot.demo.simulation import content
from bot.demo.simulation.world import LOADING, Channel, Interaction, Json, Message, User
from tests.loopback.inside import Inside
from tests.loopback.players import CODE, is_move

WORDS = ("سلام", "**x** @everyone", "1", "<@1>")
WAITS = {2: 80, 25: 8, 70: 6, 16 * 60: 2, 25 * 3600: 1}  # seconds, each with its weight


class Control(NamedTuple):
    message: Message
    part: Json

    @property
    def action(self) -> str:
        name = self.part["custom_id"]
        return name.split(":", 2 if name.startswith("hokm-event:") else 3)[-1]


class Crowd:
    def __init__(self, inside: Inside, users: list[User], channels: list[Channel], seed: int):
        self.inside, self.discord, self.chance = inside, inside.discord, Random(seed)
        self.users, self.channels = users, list(dict.fromkeys([*channels, *(user.dm for user in users)]))
        self.deeds: list[str] = []
        self.code = ""
        self.numbers: Callable[[], list[int]] = list  # of the tables that people could name
        self._written: dict[Message, None] = {}  # the latest last
        self._pressed: Counter[str] = Counter()
        self._ever: list[Control] = []
        self.readers: list[Callable[[Message], None]] = [self._see]  # of every message, in new threads too
        for channel in self.channels:
            self._watch(channel)

    async def step(self) -> None:
        user, roll = self.chance.choice(self.users), self.chance.random()
        offered = [(one, control) for one in self.users for control in self.controls(one, 6)]
        moves = [(one, control) for one, control in offered if is_move(control.action.removeprefix("queue:"))]
        stale = [control for control in self._ever if self._sees(user, control.message)]
        if roll < 0.4 and moves:
            await self.touch(*self.chance.choice(moves))
        elif roll < 0.72 and offered:
            pairs = [pair for pair in offered if pair not in moves] or offered
            rarity = [
                1 / (1 + self._pressed[control.action]) ** 2 for _, control in pairs
            ]  # to reach deep screens
            await self.touch(*self.chance.choices(pairs, rarity)[0])
        elif roll < 0.82 and stale:
            await self.touch(user, self.chance.choice(stale))
        elif roll < 0.94:
            await self._type_any(user)
        else:
            await self.wait(self.chance.choices([*WAITS], [*WAITS.values()])[0])

    def controls(self, user: User, messages: int = 30) -> Iterator[Control]:
        """What is enabled on the messages that last changed before their eyes."""
        for message in [one for one in reversed(self._written) if self._sees(user, one)][:messages]:
            yield from (
                Control(message, one) for one in content.controls(message).values() if not one.get("disabled")
            )

    async def press(self, user: User, action: str) -> bool:
        if found := next((one for one in self.controls(user) if one.action.startswith(action)), None):
            await self.touch(user, found)
        return found is not None

    async def type(self, user: User, channel: Channel, name: str, /, **options) -> None:
        await self._did(self.discord.command(user, channel, name, **options), f"/hokm {name} {options}")

    async def touch(self, user: User, control: Control) -> None:
        message, part = control
        self._pressed[control.action] += 1
        if part["type"] == content.BUTTON:
            values, event = "", self.discord.press(user, message, part["custom_id"])
        else:
            offered = self._offered(part, message.channel)
            if len(offered) < (least := part.get("min_values", 1)):
                return
            values = self.chance.sample(
                offered, self.chance.randint(least, min(part.get("max_values", 1), len(offered)))
            )
            event = self.discord.pick(user, message, part["custom_id"], values)
        await self._did(event, f"{part['custom_id']} {values}")
        if event.modal:
            fields = [one["component"] for one in event.modal["components"] if "component" in one]
            filled = {one["custom_id"]: self._fill(one, message.channel) for one in fields}
            await self._did(self.discord.submit(event, filled), f"the form {filled}")

    def _fill(self, field: dict, channel: Channel) -> str:
        if field["type"] not in content.SELECTS:
            return self.chance.choice(WORDS)
        picked = self.chance.choice(self._offered(field, channel))
        return picked if isinstance(picked, str) else str(picked.id)

    async def wait(self, seconds: float) -> None:
        self.deeds.append(f"{seconds} s pass")
        await self.inside.skip(seconds)

    async def _did(self, event: Interaction, what: str) -> None:
        where = "the bot's DM" if event.channel.recipient else f"place {self.channels.index(event.channel)}"
        self.deeds.append(f"{event.user.name}, in {where}: {what}")
        assert await event.outcome(), "This interaction failed"
        await asyncio.sleep(0)
        await self.inside.skip(1.1)
        assert not (event.original and event.original.flags & LOADING and not event.original.deleted), (
            "it thinks for ever"
        )

    async def _type_any(self, user: User) -> None:
        places = [
            one for one in self.channels if one.admits(user) and self.discord.offers_commands(user, one)
        ]
        channel, command = (
            self.chance.choice(places),
            self.chance.choice(self.discord.api.commands[0]["options"]),
        )
        options = command.get("options", [])
        wanted = [
            one for one in options if one.get("required") or self.chance.random() < 1 / (1 + len(options))
        ]
        await self.type(
            user, channel, command["name"], **{one["name"]: self._value(one, channel) for one in wanted}
        )

    def _value(self, option: Json, channel: Channel) -> object:
        meant = {"code": [self.code or "x"] * 9, "table": list(map(str, self.numbers()))}.get(
            option["name"], []
        )
        by_type = {
            3: [*meant, self.chance.choice(WORDS)],
            4: [option.get("min_value", 1)],
            5: [True, False],
            6: [user for user in self.users if channel.admits(user)],
        }
        return self.chance.choice(
            [one["value"] for one in option.get("choices", [])] or by_type[option["type"]]
        )

    def _offered(self, select: Json, channel: Channel) -> list:
        if select["type"] == content.USER_SELECT:
            return [user for user in self.users if channel.admits(user)]
        if select["type"] == content.ROLE_SELECT:
            return channel.guild.roles if channel.guild else []
        if select["type"] == content.CHANNEL_SELECT:
            return [one for one in channel.guild.channels if not (one.parent or one.voice)]
        return [option["value"] for option in select["options"]]

    def _watch(self, channel: Channel) -> None:
        channel.watchers.append(lambda message: [read(message) for read in self.readers])
        channel.thread_watchers += [self.channels.append, self._watch]

    def _sees(self, user: User, message: Message) -> bool:
        return not message.deleted and message.viewer in (None, user) and message.channel.admits(user)

    def _see(self, message: Message) -> None:
        self._written.pop(message, None)
        self._written[message] = None
        self._ever += [
            Control(message, one) for one in content.controls(message).values() if not one.get("disabled")
        ]
        if found := CODE.search(message.text):
            self.code = found[1]
