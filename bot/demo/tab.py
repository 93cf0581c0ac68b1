"""One open page: changes are pushed to it, and its person's acts come back."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.demo import acts, shown
from bot.demo.club import Club, DemoPlayer
from bot.demo.simulation.world import Json
from bot.runtime.tasks import Tasks


class Tab:
    """The WebSocket of one open page."""

    def __init__(self, club: Club, person: DemoPlayer, socket: web.WebSocketResponse) -> None:
        self._club, self._person, self._socket = club, person, socket
        self._changed = asyncio.Event()
        self._drawn: dict[str, int] = {}  # how often each message had been written when it was last sent
        self._outcomes: list[Json] = []

    async def serve(self) -> None:
        tasks = Tasks()
        self._club.listeners.add(self._changed)
        self._person.pages += 1
        try:
            tasks.spawn(self._push())
            async for frame in self._socket:
                with suppress(ValueError):
                    act = frame.json() if frame.type is WSMsgType.TEXT else None
                    if isinstance(act, dict) and isinstance(act.get("id"), str):
                        tasks.spawn(self._act(act))
        finally:
            self._club.listeners.remove(self._changed)
            self._person.pages -= 1
            self._club.changed()
            tasks.cancel()

    async def _act(self, act: Json) -> None:
        try:
            event = acts.perform(self._club, self._person, act)
        except (LookupError, ValueError):
            self._outcomes.append({"id": act["id"], "failed": True, "modal": None})
        else:
            failed = event is not None and await event.outcome() is None
            offered = {"choices": event.choices} if event and event.choices else {}
            self._outcomes.append(
                {"id": act["id"], "failed": failed, "modal": event and event.modal} | offered
            )
        self._club.changed()

    async def _push(self) -> None:
        once: Json = {"surroundings": shown.surroundings(self._club, self._person)}
        commands = None
        with suppress(ConnectionError):
            while True:
                self._changed.clear()
                if commands is not self._club.discord.api.commands:
                    commands = self._club.discord.api.commands
                    once |= {"commands": commands}
                await self._socket.send_json(once | self._news())
                once = {}
                await self._changed.wait()

    def _news(self) -> Json:
        seen = self._club.seen_by(self._person)
        drawn, self._drawn = self._drawn, {key: message.writes for key, message in seen.items()}
        outcomes, self._outcomes = self._outcomes, []
        return {
            "order": list(seen),
            "messages": [shown.message(one) for key, one in seen.items() if drawn.get(key) != one.writes],
            "threads": [{"id": str(one.id), "name": one.name} for one in self._club.channel.threads],
            "outcomes": outcomes,
            "language": self._person.language,
        }
