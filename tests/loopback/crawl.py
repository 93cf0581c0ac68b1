"""Opens every screen that some people can reach: each command, and each button and menu on what they see."""

import json
import re
from collections import deque

from bot.demo.simulation import content
from bot.demo.simulation.world import Channel, Message, User
from tests.loopback.inside import Inside
from tests.loopback.players import is_move

_CHANNEL = re.compile(r"<#(\d+)>|discord\.com/channels/[^/]+/(\d+)")
_DETAIL = re.compile(
    r"(?<!\d)\d{1,3}(?!\d)|(?<=^stats:)(\w+):\S*"
)  # a small number, or a leaderboard's filters


class Crawl:
    """`shown` gets all that the bot writes meanwhile: text, controls, files, and the name of each channel linked.

    Of the controls that differ only in a small number, such as a trick's, or in a leaderboard's filters, one is tried.
    Those whose id matches `avoid` are left alone, and so are moves.
    """

    def __init__(self, inside: Inside, channels: list[Channel], avoid: str):
        self._inside, self._discord, self._channels = inside, inside.discord, channels
        self._avoid = re.compile(avoid)
        self.shown: list[str] = []
        self.tried: set[tuple[User, str]] = set()
        self._to_try: deque[tuple[User, Message, str, list | None]] = deque()
        self._users: list[User] = []
        self._doing = ""
        for channel in channels:
            channel.watchers.append(self._read)

    async def run(self, users: list[User], commands: list[tuple[str, dict]]) -> None:
        """They start with the messages that are already there."""
        self._users, self.tried = users, set()
        for channel in self._channels:
            for message in channel.messages.values():
                self._offer(message)
        await self._try_all()
        for user in users:
            for channel in (one for one in self._channels if one.admits(user) and not one.parent):
                for name, options in commands if self._discord.offers_commands(user, channel) else ():
                    self._doing = f"{user.name}: /hokm {name}"
                    await self._done(self._discord.command(user, channel, name, **options))
                await self._try_all()
        self._users = []

    async def _try_all(self) -> None:
        while self._to_try:
            user, message, custom_id, values = self._to_try.popleft()
            if message.deleted:  # so the same control is tried where it is next seen
                self.tried.remove(_kind(user, custom_id, values and values[0]))
                continue
            self._doing = f"{user.name}: {custom_id} {values or ''}"
            press, pick = self._discord.press, self._discord.pick
            await self._done(
                pick(user, message, custom_id, values) if values else press(user, message, custom_id)
            )

    async def _done(self, event) -> None:
        assert await event.outcome(), f"This interaction failed: {self._doing}"
        await self._inside.idle()
        if event.modal:
            self.shown.append(f"{self._doing}\n{json.dumps(event.modal, ensure_ascii=False)}")

    def _read(self, message: Message) -> None:
        if message.deleted or not self._users:
            return
        text = message.content + json.dumps(message.components, ensure_ascii=False)
        linked = (self._discord.api.channels.get(int(a or b)) for a, b in _CHANNEL.findall(text))
        files = (one.name + one.data.decode(errors="ignore") for one in message.files.values())
        self.shown.append("\n".join([self._doing, text, *files, *(one.name for one in linked if one)]))
        self._offer(message)

    def _offer(self, message: Message) -> None:
        for custom_id, part in content.controls(message).items():
            if part.get("disabled") or self._avoid.search(custom_id) or is_move(custom_id.split(":", 3)[-1]):
                continue
            options = [one["value"] for one in part.get("options", [])]
            if "language" in custom_id:
                options = [one for one in options if one == "en"]
            for user in self._users:
                if message.viewer in (None, user) and message.channel.admits(user):
                    for value in [None] if part["type"] == content.BUTTON else options:
                        self._note(user, message, custom_id, value)

    def _note(self, user: User, message: Message, custom_id: str, value: str | None) -> None:
        if (kind := _kind(user, custom_id, value)) not in self.tried:
            self.tried.add(kind)
            self._to_try.append((user, message, custom_id, None if value is None else [value]))


def _kind(user: User, custom_id: str, value: str | None) -> tuple[User, str]:
    return user, _DETAIL.sub(r"\1", f"{custom_id} {value or ''}")
