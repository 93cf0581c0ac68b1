"""The routes under load: uploads are counted instead of kept, and an old message runs out of edits."""

import time
from collections.abc import Callable

from bot.demo.simulation import api
from bot.demo.simulation.gateway import Gateway
from bot.demo.simulation.world import Message, Rejected
from tests.loopback.limits import too_many


class Api(api.Api):
    def __init__(self, gateway: Gateway):
        super().__init__(gateway)
        self.uploads: list[float] = []  # when each file came
        self.worn_for, self.worn_code = 600, 30046  # a bot that waits this out has a frozen table
        self.refuses: Callable[[Message, api.Call], Rejected | None] = lambda *_: None

    def _edit_in_channel(self, call: api.Call, channel: str, message: str) -> dict:
        if self._posted(channel, message).worn:
            raise too_many(self.worn_for, "user", code=self.worn_code)
        return super()._edit_in_channel(call, channel, message)

    def _write(self, message: Message, call: api.Call) -> None:
        if refusal := self.refuses(message, call):
            raise refusal
        super()._write(message, call)
        self.uploads += [time.monotonic()] * len(call.files)
        message.files.clear()
