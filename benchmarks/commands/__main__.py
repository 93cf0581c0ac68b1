"""Times every command, page and autocomplete through the real bot, and every `hokm-bot` verb, the worst first."""

import argparse
import secrets
import shutil
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from benchmarks import archive
from benchmarks.commands import club, probe, verbs
from benchmarks.commands.scenes import SCENES, Cast
from benchmarks.commands.stopwatch import Stopwatch
from benchmarks.serving import crowd
from benchmarks.serving.express import run
from benchmarks.serving.report import need_no_fault
from bot.routing.routes import ROUTES
from bot.storage import copying, migrate
from bot.storage.database import Database
from tests.loopback.process import Bot
from tests.loopback.server import Discord

TARGET = 0.1
PARTS = (*SCENES, "verbs")
SETTINGS = {"HOKM_SEARCH": "true", "HOKM_EMOJI": "false", "HOKM_BACKUPS": "0"}


@asynccontextmanager
async def database_of(matches: int, kept: Path, folder: Path, postgres: str | None) -> AsyncIterator[str]:
    """The URL of a new copy of the club. Only its past matches, which take minutes to store, are kept."""
    past, file = kept / f"{matches}.db", folder / "hokm.db"
    if not past.exists():
        await archive.fill(f"sqlite:///{file}", matches)
        shutil.move(file, past)
    async with aclosing(Database(past)) as database:
        await database.write(migrate.upgrade)
    shutil.copy(past, file)
    async with aclosing(Database(file)) as database:
        await database.write(club.store, matches)
    if not postgres:
        yield f"sqlite:///{file}"
        return
    import psycopg  # SQLite needs no driver

    name = f"hokm_{secrets.token_hex(6)}"
    url = f"{postgres.rpartition('/')[0]}/{name}"
    with psycopg.connect(postgres, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            async with aclosing(Database(file)) as source, aclosing(Database(url)) as target:
                await copying.copy_all(source, target)
                await target.write(lambda connection: connection.exec_driver_sql("ANALYZE"))
            yield url
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


async def measure(matches: int, given: argparse.Namespace, folder: Path) -> None:
    program = sys.executable, "-m", probe.__name__
    async with (
        database_of(matches, given.folder or folder, folder, given.postgres) as url,
        Discord() as discord,
        Bot(discord, folder, program=program, DATABASE_URL=url, **SETTINGS) as bot,
    ):
        print(f"\n{matches:,} matches, on {'PostgreSQL' if given.postgres else 'SQLite'}\n", flush=True)
        cast = Cast(discord)
        await bot.start()
        if scenes := [SCENES[part] for part in given.parts if part in SCENES]:
            await crowd.quiet(bot, probe.IDLE)
            with (folder / probe.NOTES).open() as notes:
                cast.stopwatch = Stopwatch(bot, notes)
                for scene in scenes:
                    print(scene.__name__, file=sys.stderr, flush=True)
                    await scene(cast)
            tell_of_presses(cast.stopwatch, given.rows)
            need_no_fault(bot)
        await bot.kill()
        if "verbs" in given.parts:
            took = await verbs.measure(bot, given.patience)
            for name in sorted(took, key=took.get, reverse=True):
                print(f"{1000 * took[name]:8.0f} ms  {name}")


def tell_of_presses(stopwatch: Stopwatch, rows: int) -> None:
    timings = stopwatch.timings
    worst_first = sorted(timings, key=lambda name: max(timings[name]).answer, reverse=True)
    print(
        f"{'ms':36}{'times':>6}{'median':>7}{'worst':>7}{'done':>7}{'CPU':>7}{'loop':>7}{'writer':>7}{'GC':>7}  the worst"
    )
    for place, name in enumerate(worst_first):
        answers, done, cpu, loop, writer, collector, _ = zip(*timings[name], strict=True)
        if place < rows or max(writer) > TARGET or max(done) > 1 or name == "baseline":
            figures = statistics.median(answers), *map(max, (answers, done, cpu, loop, writer, collector))
            cells = "".join(f"{1000 * one:7.0f}" for one in figures)
            print(f"{name:36}{len(answers):6}{cells}  {max(timings[name]).what[:50]}")
    every = sorted(one for name in timings.keys() - {"baseline"} for one in timings[name])
    median, p99 = (1000 * every[int(share * len(every))].answer for share in (0.5, 0.99))
    late, stalling = sum(one.answer > TARGET for one in every), sum(one.writer > TARGET for one in every)
    print(f"\n{len(every)} answers of {len(timings)} kinds: median {median:.0f} ms, p99 {p99:.0f} ms")
    print(f"over {1000 * TARGET:.0f} ms: {late} answers, and {stalling} stalls of other tables")
    collected = sum(one.writer > TARGET and one.collector > one.writer / 2 for one in every)
    busy = sum(one.cpu > TARGET for one in every)
    print(f"{collected} of those stalls were mostly the collector's; {busy} answers took over that in CPU")
    unreached = sorted({probe.route_name(*key) for key in ROUTES} - stopwatch.routes)
    print(f"{len(unreached)} of {len(ROUTES)} routes not reached: {', '.join(unreached)}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[10_000, 100_000], help="stored ones")
    parser.add_argument("--folder", type=Path, help="keeps them for the next run: 1.3 GB by default")
    parser.add_argument("--postgres", metavar="URL", help="of a server on which it may create a database")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rows", type=int, default=25, help="of the slowest kinds of answer")
    parser.add_argument("--patience", type=float, default=30, help="seconds after which a verb is stopped")
    given = parser.parse_args()
    if given.folder:
        given.folder.mkdir(parents=True, exist_ok=True)
    for matches in given.matches:
        with tempfile.TemporaryDirectory() as folder:
            run(measure(matches, given, Path(folder)))


if __name__ == "__main__":
    main()
