"""Which leaderboard is shown: its measure, period, game and page."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.rules import Game
from bot.locales.months import is_month
from bot.locales.voice import N_
from bot.storage.stats.leaderboards import Leaderboard, Measure
from bot.storage.stats.results import DAY
from bot.ui.kit import ids

ALL = "all"
PERIODS = {
    ALL: (N_("All time"), None),
    "30d": (N_("Last 30 days"), 30 * DAY),
    "7d": (N_("Last 7 days"), 7 * DAY),
    "12h": (N_("Last 12 hours"), DAY // 2),
}


class Calendar(NamedTuple):
    """A realm's current month, when it ends, and the months that have results."""

    now: int
    ends_at: float
    played: Sequence[int] = ()


class LeaderboardChoice(NamedTuple):
    """Which leaderboard is on screen. It is carried in the ids of the page's buttons and menus."""

    measure: Measure
    computers: bool
    period: str = ALL  # one of `PERIODS`, or a month
    game: str = ALL
    page: int = 0

    @property
    def month(self) -> int | None:
        return None if self.period in PERIODS else int(self.period)

    def id(self, control: str) -> str:
        return ids.of_page(control, self.measure, int(self.computers), self.period, self.game, self.page)

    def query(self, realm: int, now: float, this_month: int) -> Leaderboard:
        span = None if self.month else PERIODS[self.period][1]
        since, game = now - span if span else None, None if self.game == ALL else self.game
        closed = (self.month or this_month) < this_month
        return Leaderboard(realm, self.measure, self.computers, since, game, self.month, closed)

    def picking(self, control: str, picked: str) -> "LeaderboardChoice":
        """The first page of the leaderboard picked in a menu. A period or measure that no longer fits is reset."""
        parts = {"board": f"{self.measure}:{int(self.computers)}", "period": self.period, "game": self.game}
        new = LeaderboardChoice._read(":".join((parts | {control: picked}).values()) + ":0")
        if new.exists:
            return new
        return new._replace(measure=Measure.WINS) if control == "period" else new._replace(period=ALL)

    @property
    def exists(self) -> bool:
        """Whether the measure fits the period: ratings are not kept by month, and pairs only by month or all time."""
        if self.month:
            return self.measure is not Measure.RATING
        return self.measure is not Measure.PAIRS or self.period == ALL

    @staticmethod
    def parse(text: str) -> "LeaderboardChoice":
        if not (showing := LeaderboardChoice._read(text)).exists:
            raise ValueError(text)
        return showing

    @staticmethod
    def _read(text: str) -> "LeaderboardChoice":
        measure, computers, period, game, page = text.split(":")
        if (
            not (period in PERIODS or is_month(period))
            or game not in (ALL, *Game)
            or not 0 <= int(page) < 10**6
        ):
            raise ValueError(text)
        return LeaderboardChoice(Measure(measure), computers == "1", period, game, int(page))
