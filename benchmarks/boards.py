"""How long the boards take as matches pile up: python -m benchmarks.boards [FOLDER]

Filling takes minutes. With a folder, the databases are kept there and used again.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import Connection, func, select

from benchmarks.archive import FIRST_USER, GUILD, fill
from bot.art.chart import draw_chart
from bot.cogs.stats.pages import leaderboard, player_profile, season_lists
from bot.cogs.stats.pages.choice import ALL, PERIODS, Calendar, LeaderboardChoice
from bot.cogs.stats.pages.season_lists import CUPS, PAGE, Leaf
from bot.events.format_rules import Seeding
from bot.events.formats import TOURNAMENTS
from bot.events.model import MOST_ENTRANTS, Decision, Entrant, Event, FixtureResult, Format
from bot.events.tournaments import organising
from bot.hosting.archive import Archive
from bot.locales.months import end_of, month_of
from bot.locales.voice import voice
from bot.storage.database import Database
from bot.storage.matches import events
from bot.storage.schema import results
from bot.storage.stats.leaderboards import Measure
from bot.table.model import Person
from bot.table.place import Place
from bot.ui.kit.pen import Pen

RUNS = 7
SIZES = (10_000, 365), (100_000, 365), (100_000, 30)
ASKER = Person(FIRST_USER, "Player 0")
PLACE = Place.in_server(GUILD, 1)
PEN = Pen(voice())

Work = Callable[[], Awaitable[object]]


async def board(archive: Archive, now: float, showing: LeaderboardChoice) -> None:
    """All that `/hokm stats` does short of the request to Discord."""
    month = month_of(now, UTC)
    await archive.best_leaderboard(GUILD)
    page = await archive.page(showing.query(GUILD, now, month), 0, ASKER.id)
    calendar = Calendar(month, end_of(month, UTC), await archive.seasons.months(GUILD))
    leaderboard.leaderboard_screen(
        PEN, showing, page, ASKER, await archive.profile(GUILD, ASKER.id), calendar
    )


async def profile(archive: Archive) -> None:
    found = await archive.profile(GUILD, ASKER.id)
    record = await archive.record_with(GUILD, ASKER.id + 1, ASKER.id)
    trend, back = await archive.reviews.trend(GUILD, ASKER.id), LeaderboardChoice(Measure.RATING, False)
    player_profile.profile_screen(
        PEN, ASKER, found, draw_chart(found.chart), back, record=record, trend=trend
    )


async def champions(archive: Archive) -> None:
    months = (await archive.seasons.months(GUILD))[:PAGE]
    found = [await archive.seasons.season(GUILD, month, closed=month < months[0]) for month in months]
    season_lists.months(PEN, Leaf(found), may_post=True)


async def winners(archive: Archive) -> None:
    held = (await archive.seasons.tournaments(GUILD))[:CUPS]
    found = [cup for event in held if (cup := await archive.seasons.cup(event))]
    season_lists.cups(PEN, Leaf(found), lambda _: True, may_post=True)


async def recent(archive: Archive, one_in: int) -> None:
    """For a reader who may see only that share of the results."""
    found = await archive.seasons.recent(GUILD, lambda table: table.id % one_in == 0, 0, PAGE + 1)
    season_lists.recent(PEN, Leaf(found[:PAGE]), PLACE, lambda _: True)


def baseline(connection: Connection) -> None:
    """The all-time wins board summed straight from the results, with no standings."""
    wins = func.sum(results.c.wins)
    query = select(results.c.user_id, wins).where(results.c.guild_id == GUILD).group_by(results.c.user_id)
    connection.execute(query.order_by(wins.desc()).limit(10)).all()


def largest_swiss() -> Event:
    chance, swiss = random.Random(0), TOURNAMENTS[Format.SWISS]
    entrants = tuple(
        Entrant(n, (Person(FIRST_USER + n, f"Player {n}"),)) for n in range(1, MOST_ENTRANTS + 1)
    )
    seeding = Seeding({}, chance.shuffle)
    event = organising.start(
        Event(0, Format.SWISS, PLACE, ASKER, {"players": 2}, 0, entrants=entrants), 0, seeding
    )
    while not (event := swiss.advance(event, 1, seeding)).over:
        for fixture in event.undecided:
            event = event.with_fixture(
                fixture, result=FixtureResult(Decision.PLAYED, chance.choice(fixture.sides), (7, 7))
            )
    return event


async def slowest(works: Iterable[Work]) -> str:
    async def seconds(work: Work) -> float:
        began = time.perf_counter()
        await work()
        return time.perf_counter() - began

    medians = [statistics.median([await seconds(work) for _ in range(RUNS)]) for work in works]
    return f"{1000 * max(medians):.0f} ms"


async def measure(database: Database) -> dict[str, str]:
    archive = Archive(database)
    now = await database.read(lambda one: one.execute(select(func.max(results.c.ended_at))).scalar_one())
    months = [str(month) for month in (await archive.seasons.months(GUILD))[:2]]
    if not await archive.seasons.tournaments(GUILD):
        event = largest_swiss()
        for number in range(CUPS):
            await database.write(events.create, replace(event, id=10**12 + number), "")

    def boards(measures: Iterable[Measure], periods: Iterable[str]) -> list[Work]:
        each = (
            LeaderboardChoice(one, False, period, game)
            for one, period, game in product(measures, periods, (ALL, "hokm"))
        )
        return [partial(board, archive, now, showing) for showing in each if showing.exists]

    of_players = [one for one in Measure if one is not Measure.PAIRS]
    works: dict[str, list[Work]] = {
        "baseline": [partial(database.read, baseline)],
        **{period: boards(of_players, [period]) for period in PERIODS},
        "month": boards(of_players, months),
        "pairs": boards([Measure.PAIRS], [ALL, *months]),
        "champions": [partial(champions, archive)],
        "winners": [partial(winners, archive)],
        "recent": [partial(recent, archive, one_in) for one_in in (1, 40)],
        "profile": [partial(profile, archive)],
    }
    return {name: await slowest(each) for name, each in works.items()}


async def main(folder: str, sizes: Iterable[tuple[int, int]] = SIZES) -> None:
    for row, (matches, days) in enumerate(sizes):
        if not (file := Path(folder, f"{matches}-{days}.db")).exists():
            await fill(f"sqlite:///{file}", matches, days=days)
        async with aclosing(Database(file)) as database:
            figures = {"matches": f"{matches:,}", "over": f"{days} days"} | await measure(database)
        if row == 0:
            print("| " + " | ".join(figures) + " |\n" + "|---" * len(figures) + "|")
        print("| " + " | ".join(figures.values()) + " |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else scratch))
