"""The routes under load: uploads are counted instead of kept, and an old message runs out of edits."""

import time

from bot.demo.simulation import api
from bot.demo.simulation.gateway import Gateway
from bot.demo.simulation.world import Message
from tests.loopback.limits import too_many


class Api(api.Api):
    def __init__(self, gateway: Gateway):
        super().__init__(gateway)
        self.uploads: list[float] = []  # when each file came

    def _edit_in_channel(self, call: api.Call, channel: str, message: str) -> dict:
        if self._posted(channel, message).worn:
            raise too_many(1, "user", code=30046)
        return super()._edit_in_channel(call, channel, message)

    def _write(self, message: Message, call: api.Call) -> None:
        super()._write(message, call)
        self.uploads += [time.monotonic()] * len(call.files)
        message.files.clear()
