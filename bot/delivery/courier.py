"""Hears of every commit, and keeps each table's messages up to date."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.delivery.api import Api
from bot.delivery.budget import Budget
from bot.delivery.emoji import Deck
from bot.delivery.painter import Painter
from bot.delivery.stage import Stage
from bot.delivery.tastes import Tastes
from bot.hosting.sitting import Snapshot
from bot.hosting.timing import Time
from bot.i18n import voice
from bot.storage import messages
from bot.storage.database import Database, StorageError
from bot.strain import Strain
from bot.tasks import Tasks
from bot.ui.pen import Pen


class Courier:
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
        self.deck = Deck(api, self.budget, self.painter)
        self.tastes = Tastes(database, shared=share < 1)
        self.stages: dict[int, Stage] = {}
        self.closed = False

    def pen(self, language: str | None) -> Pen:
        return Pen(voice(language), self.deck.emoji)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.table.id not in self.stages:
            self.stages[snapshot.table.id] = Stage(self, snapshot)
        self.stages[snapshot.table.id].show(snapshot)

    def redraw(self, which: Callable[[Stage], bool] = lambda _: True) -> None:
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
                self.stages[snapshot.table.id] = Stage(self, snapshot, handles.get(snapshot.table.id, {}))
        stages = self.stages.values()
        await self.tastes.load(
            {user for stage in stages for user in stage.people},
            {stage.snapshot.table.guild for stage in stages},
        )

    def forget(self, user: int) -> None:
        self.tastes.forget(user)
        for stage in self.stages.values():  # a table that they only watched
            if view := stage.hands.pop(user, None):
                view.retired = True

    def close(self) -> None:
        """Gives up what is still unsent. The next start-up redraws it."""
        self.closed = True
        self.tasks.cancel()
        self.painter.close()

    def close_stage(self, stage: Stage) -> None:
        del self.stages[stage.id]
        self.tasks.spawn(self._drop(stage.id))

    async def _drop(self, table: int) -> None:
        with suppress(StorageError):  # the next start-up redraws the table once more, and drops them then
            await self.database.write(messages.drop, table)
