"""The `hokm-bot` command. Each subcommand imports only what it needs, so the quick ones start quickly."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.runtime.version import version
from bot.table.setup import Level


class Stop(Exception):
    """Ends the command with a message for the operator and exit status 1."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console has no suits and no Persian
    parsed = _parser().parse_args(arguments)
    module, _, function = parsed.handler.partition(".")
    try:
        return getattr(importlib.import_module(f"bot.cli.{module}"), function)(parsed) or 0
    except Stop as stop:
        print(stop, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hokm-bot", description="Hokm and Court Piece tables for Discord.")
    parser.add_argument("--version", action="version", version=version())
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: str, does: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=does, description=does)
        subparser.set_defaults(handler=handler)
        return subparser

    run = command("run", "serve.run", "serve Discord")
    run.add_argument("--or-demo", action="store_true", help="open the demo if there is no token")

    command("setup", "setup.setup", "ask for the token, check it, write .env and print the invite link")

    doctor = command("doctor", "doctor.doctor", "check all that the bot needs, even while it runs")
    doctor.add_argument(
        "--channel", metavar="ID", help="also try there each kind of screen, and all else that needs no press"
    )

    demo = command("demo", "demo.demo", "play on a simulated Discord in the browser, with no token")
    demo.add_argument("--port", type=int, help="default: any free port")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    replay = command("replay", "records.replay", "check match records and print them")
    hint = command("hint", "records.hint", "print the move that a computer player makes next")
    hint.add_argument("--level", choices=[level.value for level in Level], default=Level.EXPERT.value)
    hint.add_argument("--seed", type=int, default=0)
    for subparser in (replay, hint):
        subparser.add_argument("--json", action="store_true", help="one line of JSON for each record")
        subparser.add_argument("files", nargs="+", metavar="FILE", help="- reads a record a line from stdin")

    export = command("export", "data.export", "print a table's whole record from the database")
    export.add_argument("table", metavar="TABLE", help="its name, such as 'Peacock 42', or its number")

    event = command("export-event", "data.export_event", "print an event's entrants, rounds and standings")
    event.add_argument("event", metavar="EVENT", help="the number at the foot of the event's message")

    backup = command("backup", "data.backup", "copy the database to a SQLite file, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: hokm-DATE-TIME.db")

    restore = command(
        "restore", "data.restore", "put a backup in the database's place, and keep what was there"
    )
    restore.add_argument("file", type=Path, metavar="FILE")

    copy = command("copy-db", "data.copy_db", "copy everything to an empty database and compare the two")
    copy.add_argument("source", nargs="?", metavar="SOURCE", help="a database URL; default: DATABASE_URL")
    copy.add_argument("target", metavar="TARGET", help="a database URL")

    command("rebuild-stats", "data.rebuild_stats", "work out statistics and ratings again from the matches")
    return parser
