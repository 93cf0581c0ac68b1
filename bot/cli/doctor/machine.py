"""The checks that need no Discord: settings, database, memory and search."""

import os
import socket
from pathlib import Path

from bot import ai
from bot.cli.doctor.report import Report
from bot.runtime import memory
from bot.settings import DOTENV, Settings, stray_lines
from bot.storage import migrate
from bot.storage.backends import backup_job, backups
from bot.storage.backends.sqlite import SqliteFile
from bot.storage.database import Database
from bot.storage.errors import StorageError

LEAST_MEMORY = 150 * memory.MB


def check_settings(report: Report, settings: Settings) -> None:
    for line in stray_lines(DOTENV):
        report.note("settings", line)
    if port := settings.hokm_metrics_port:
        try:
            socket.create_server((settings.hokm_metrics_host, port)).close()
        except OSError as error:
            finding = f"nothing more can listen on port {port} ({error.strerror})"
            report.note(
                "settings", f"{finding}. Unless that is the bot, it cannot start: change HOKM_METRICS_PORT."
            )


async def check_database(report: Report, settings: Settings) -> None:
    try:
        database = Database(settings.database_url)
    except StorageError as error:
        report.fail("database", f"DATABASE_URL: {error}")
        return
    try:
        if isinstance(file := database.store, SqliteFile) and not file.path.exists():
            file.need_no_remains()
            _check_place(report, file.path)
            return
        await database.check()
        await database.verify()
        current = await database.read(migrate.is_current)
        report.ok(
            "database",
            f"{database} is sound" + ("" if current else ", and the next start brings it up to date"),
        )
        _check_backups(report, database.path, settings.hokm_backups)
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
    if not ai.ready():
        lack = "numpy cannot load, so computers play at `normal` at most, and there is no review."
        report.note("search", f"{lack} See docs/installing.md#platforms.")
    elif reason := ai.obstacle() if settings.hokm_search else "HOKM_SEARCH is false":
        report.ok("search", f"`expert` uses its light search, since {reason}")
    else:
        report.ok("search", "`expert` uses its full search")


def _check_backups(report: Report, file: Path | None, days: int) -> None:
    if file is None:
        report.note(
            "backups", "the bot makes none of PostgreSQL. Use your server's, or the command `backup`."
        )
        return
    folder, found = backups.folder(file), backups.of(file)
    last = (
        f"the last is {found[-1].file}, of {found[-1].made:%Y-%m-%d %H:%M} UTC" if found else "there is none"
    )
    if not days:
        report.note("backups", f"they are off, and {last}. Remove HOKM_BACKUPS=0 to have one each day.")
    elif os.path.lexists(folder) and not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        report.fail("backups", f"{folder} is no folder that this user can write, and {last}. Make it one.")
    elif backups.is_due(file, backup_job.now()):
        report.note("backups", f"{last}. The bot makes today's when it runs, or its log says why not.")
    else:
        report.ok("backups", f"{len(found)} kept, and {last}")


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
