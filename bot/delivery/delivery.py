"""Hears of every commit, and keeps each table's messages up to date."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.delivery.api import Api
from bot.delivery.budget import Budget
from bot.delivery.emoji import CardEmoji
from bot.delivery.painter import Painter
from bot.delivery.preference_cache import PreferenceCache
from bot.delivery.table_messages import TableMessages
from bot.locales.voice import voice
from bot.runtime.strain import Strain
from bot.runtime.tasks import Tasks
from bot.storage import messages
from bot.storage.database import Database, StorageError
from bot.table.clocks import Time
from bot.table.state import Snapshot
from bot.ui.kit.pen import Pen


class Delivery:
    def __init__(
        self,
        api: Api,
        database: Database,
        time: Time,
        strain: Strain,
        *,
        pace: float,
        share: float,
        pictures_per_second: float,
    ) -> None:
        self.api, self.database, self.time, self.pace = api, database, time, pace
        self.strain, self.tasks = strain, Tasks()
        self.budget, self.painter = Budget(share), Painter(pictures_per_second)
        self.card_emoji = CardEmoji(api, self.budget, self.painter)
        self.preferences = PreferenceCache(database, shared=share < 1)
        self.stages: dict[int, TableMessages] = {}
        self.closed = False

    def pen(self, language: str | None) -> Pen:
        return Pen(voice(language), self.card_emoji.emoji)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.table.id not in self.stages:
            self.stages[snapshot.table.id] = TableMessages(self, snapshot)
        self.stages[snapshot.table.id].show(snapshot)

    def redraw(self, which: Callable[[TableMessages], bool] = lambda _: True) -> None:
        for stage in list(self.stages.values()):
            if which(stage):
                stage.show()

    def start_over(self) -> None:
        """After an outage, what failed goes at once, and the next `show` sends every message."""
        for stage in list(self.stages.values()):
            stage.start_over()

    async def restore(self, snapshots: Iterable[Snapshot]) -> None:
        """Takes up the stored messages of these tables. Nothing is sent until the next `show`."""
        handles = await self.database.read(messages.load_all)
        for snapshot in snapshots:
            if snapshot.table.id not in self.stages:
                self.stages[snapshot.table.id] = TableMessages(
                    self, snapshot, handles.get(snapshot.table.id, {})
                )
        stages = self.stages.values()
        await self.preferences.load(
            {user for stage in stages for user in stage.people},
            {stage.snapshot.table.guild for stage in stages},
        )

    def forget(self, user: int) -> None:
        self.preferences.forget(user)
        for stage in self.stages.values():  # a table that they only watched
            if view := stage.hands.pop(user, None):
                view.retired = True

    def close(self) -> None:
        """Gives up what is still unsent. The next start-up redraws it."""
        self.closed = True
        self.tasks.cancel()
        self.painter.close()

    def close_stage(self, stage: TableMessages) -> None:
        del self.stages[stage.id]
        self.tasks.spawn(self._drop(stage.id))

    async def _drop(self, table: int) -> None:
        with suppress(StorageError):  # the next start-up redraws the table once more, and drops them then
            await self.database.write(messages.drop, table)
