"""A test in the bot's place: it sends whatever it likes, and answers when it likes."""

import json

import aiohttp

from bot.demo.simulation.world import COMPONENTS_V2, DEFERRED_UPDATE, EPHEMERAL, REPLY
from tests.demo.running import until

OPTIONS = [
    {"name": "target", "type": 4, "description": "Points", "min_value": 1, "max_value": 99, "required": True},
    {"name": "clock", "type": 3, "description": "Time", "choices": [{"name": "Off", "value": "off"}]},
    {"name": "word", "type": 3, "description": "Any", "max_length": 3},
    {"name": "hints", "type": 5, "description": "Help"},
    {"name": "player", "type": 6, "description": "Who"},
]
COMMANDS = [
    {
        "id": "1",
        "type": 1,
        "name": "hokm",
        "integration_types": [0, 1],
        "options": [{"name": "new", "type": 1, "description": "Open", "options": OPTIONS}],
    }
]


def text(content):
    return {"type": 10, "content": content}


class StandIn:
    def __init__(self, club, session):
        self.club, self.session = club, session
        self._heard = 0
        club.discord.api.commands = COMMANDS

    @property
    def interactions(self):
        return list(self.club.discord.api.interactions.values())

    async def call(self, method, path, body=None, file=None):
        data = {"json": body}
        if file:
            data = {"data": (form := aiohttp.FormData(quote_fields=False))}
            form.add_field("payload_json", json.dumps(body))
            form.add_field("files[0]", file.data, filename=file.name)
        headers = {"Authorization": f"Bot {self.club.token}"}
        async with self.session.request(
            method, self.club.discord.url + path, headers=headers, **data
        ) as answer:
            assert answer.ok, await answer.text()
            return answer.status == 200 and await answer.json()

    async def post(self, *parts, channel=None, file=None, **plain):
        channel = channel or self.club.channel
        body = {"components": parts, **(plain or {"flags": COMPONENTS_V2})}
        sent = await self.call("POST", f"/channels/{channel.id}/messages", body, file)
        return channel.messages[int(sent["id"])]

    async def edit(self, message, *parts, file=None):
        path = f"/channels/{message.channel.id}/messages/{message.id}"
        await self.call("PATCH", path, {"components": parts}, file)

    async def delete(self, message):
        await self.call("DELETE", f"/channels/{message.channel.id}/messages/{message.id}")

    async def answer(self, event, kind, data=None):
        await self.call(
            "POST", f"/interactions/{event.id}/{event.token}/callback", {"type": kind, "data": data}
        )

    async def whisper(self, person, *parts):
        event = self.club.discord.command(person.user, self.club.channel, "hand")
        self._heard += 1
        await self.answer(event, REPLY, {"components": parts, "flags": COMPONENTS_V2 | EPHEMERAL})
        return event.original

    async def hear(self, answer=DEFERRED_UPDATE, data=None):
        """The next interaction, once it is answered."""
        event = (await until(lambda: self.interactions[self._heard :]))[0]
        self._heard += 1
        await self.answer(event, answer, data)
        return event
