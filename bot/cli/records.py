"""`replay` and `hint`: the commands that read match records."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bot import ai
from bot.engine import record
from bot.engine.match import Match
from bot.engine.record import BadRecord, Record

# What a record gives: its line of JSON, and a way to print it for a person.
Answer = tuple[Record, Callable[[str], None]]


def replay(arguments: Namespace) -> int:
    def answer(document: Record, match: Match) -> Answer:
        verified = record.verify(document, match)
        return record.summary(match), partial(show, match, verified)

    def show(match: Match, verified: bool, name: str) -> None:
        from bot.cli.scoresheet import print_match  # it is slow to import, and `--json` does without it

        print_match(match, verified, name)

    return _answer_each(arguments, answer)


def hint(arguments: Namespace) -> int:
    level = ai.Level(arguments.level)

    def answer(_: Record, match: Match) -> Answer:
        if match.turn is None:
            raise BadRecord(
                "nobody is to move: "
                + ("it stops between hands" if match.needs_deal else "the match is over")
            )
        if level is ai.Level.EXPERT:
            ai.warm_up()
        move = ai.choose(match.view(match.turn), level, arguments.seed)
        return {"move": move}, lambda name: print(f"{name}: seat {match.turn} plays {move}", flush=True)

    return _answer_each(arguments, answer)


def _answer_each(arguments: Namespace, answer: Callable[[Record, Match], Answer]) -> int:
    status = 0
    for name, read in _sources(arguments.files):
        try:
            document = record.parse(read())
            line, show = answer(document, record.replay(document))
        except BadRecord as error:
            status, line = 1, {"error": str(error)}
            show = partial(_complain, error)
        if arguments.json:
            print(json.dumps(line), flush=True)
        else:
            show(name)
    return status


def _complain(error: BadRecord, name: str) -> None:
    print(f"{name}: {error}", file=sys.stderr)


def _sources(files: list[str]) -> Iterator[tuple[str, Callable[[], bytes]]]:
    for name in files:
        if name == "-":
            yield from ((f"line {number}", partial(bytes, line)) for number, line in _lines())
        else:
            yield repr(name) if re.search(r"[\x00-\x1f]", name) else name, partial(_read, Path(name))


def _lines() -> Iterator[tuple[int, bytes]]:
    read = partial(sys.stdin.buffer.readline, record.MOST_BYTES + 1)
    for number, line in enumerate(iter(read, b""), 1):
        if line.strip():
            yield number, line
        while line and not line.endswith(b"\n"):  # the rest of a line that is over the limit
            line = read()


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(record.MOST_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"cannot read the file: {error.strerror}") from None
