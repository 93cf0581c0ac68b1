"""The checks that need no Discord: database, memory and search."""

import os
from pathlib import Path

from bot import ai
from bot.cli.doctor.report import Report
from bot.runtime import memory
from bot.settings import Settings
from bot.storage import migrate
from bot.storage.database import Database
from bot.storage.errors import StorageError

LEAST_MEMORY = 150 * memory.MB


async def check_database(report: Report, settings: Settings) -> None:
    try:
        database = Database(settings.database_url)
    except StorageError as error:
        report.fail("database", f"DATABASE_URL: {error}")
        return
    try:
        if database.path and not database.path.exists():
            _check_place(report, database.path)
            return
        await database.verify()
        await database.check()
        current = await database.read(migrate.is_current)
        report.ok(
            "database",
            f"{database} is sound" + ("" if current else ", and the next start brings it up to date"),
        )
    except StorageError as error:
        report.fail("database", f"{database}: {error}")
    finally:
        await database.close()


def check_search(report: Report, settings: Settings) -> None:
    limit = memory.limit()
    if limit is None:
        report.ok("memory", "no limit was found")
    elif limit < LEAST_MEMORY:
        needs = f"a match needs {LEAST_MEMORY // memory.MB} MB"
        report.fail(
            "memory", f"the limit is {limit // memory.MB} MB and {needs}. Raise it, or choose a larger plan."
        )
    else:
        report.ok("memory", f"the limit is {limit // memory.MB} MB")
    if not settings.hokm_search:
        report.note(
            "search", "it is off, so `expert` plays as `normal`. Remove HOKM_SEARCH=false to have it."
        )
    elif obstacle := ai.obstacle():
        report.note("search", f"`expert` plays as `normal`. {obstacle}")
    else:
        report.ok("search", "numba is installed, and has the memory that it needs")


def _check_place(report: Report, file: Path) -> None:
    folder = next(parent for parent in file.parents if os.path.lexists(parent))
    if folder.is_dir() and os.access(folder, os.W_OK | os.X_OK):
        report.note(
            "database",
            f"there is none at {file}, and the next start makes one. If you had one, check DATABASE_URL or use `restore`.",
        )
    else:
        report.fail(
            "database",
            f"{file} cannot be made in {folder}. Point DATABASE_URL at a folder that you can write.",
        )
