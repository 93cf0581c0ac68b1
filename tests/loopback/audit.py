"""Holds what the bot has stored against what the players pressed and saw."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.engine import record
from bot.engine.match import Match
from tests.loopback.players import Party
from tests.loopback.process import Bot

RIGGED = (sys.executable, "-m", "tests.loopback.rigged")


async def exported(bot: Bot, command: str, numbers: Sequence[int]) -> list[dict]:
    done = await bot.run(command, *map(str, numbers), program=RIGGED)
    documents = done.stdout.split("\0")[:-1]
    assert len(documents) == len(numbers), done.stderr
    assert all(map(str.strip, documents)), f"one has no record: {done.stderr}"
    return list(map(json.loads, documents))


async def stored(bot: Bot, parties: Sequence[Party]) -> list[Match]:
    return list(map(record.replay, await exported(bot, "export", [party.table for party in parties])))


async def query(bot: Bot, statement: str) -> list[tuple]:
    url = make_url(bot.environment["DATABASE_URL"])
    driver = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+psycopg"}[url.get_backend_name()]
    engine = create_async_engine(url.set(drivername=driver))
    try:
        async with engine.begin() as connection:
            result = await connection.execute(text(statement))
            return list(map(tuple, result)) if result.returns_rows else []
    finally:
        await engine.dispose()


def last_step(party: Party, match: Match) -> int:
    """The step of the last press in a one-hand match, as four people will play it. A last trick needs none."""
    while match.winner is None and len(match.hands[-1].tricks) < match.rules.tricks - 1:
        match = match.play(party.choose(match.step, match.legal))
    return match.step - 1


async def audit(bot: Bot, parties: Sequence[Party]) -> list[Match]:
    """Nothing seen was lost, nothing was played that nobody pressed, and each result counts once.

    Computers play on meanwhile. So what was seen is taken first, and the reading is done again if a result came.
    """
    parties, counts, before = list(map(_so_far, parties)), await _counts(bot, parties), None
    while counts != before:
        before, matches, counts = counts, await stored(bot, parties), await _counts(bot, parties)
    rows, totals = counts
    for party, match in zip(parties, matches, strict=True):
        check_moves(party, match)
        counted = Counter(user for table, user in rows if table == party.table)
        due = Counter(user.id for user in party.users if match.winner is not None)
        assert counted == due, f"the result is counted as {counted} at {party!r}"
        assert all(totals.get(user.id, 0) == due[user.id] for user in party.users), f"standings at {party!r}"
        assert len(party.results) <= 1, f"{len(party.results)} result messages at {party!r}"
        assert match.winner is not None or not party.over, f"a result that was shown is lost at {party!r}"
    assert not bot.discord.front.violations, bot.discord.front.violations
    return matches


def _so_far(party: Party) -> Party:
    """Its presses stay shared, as a later one may be stored too."""
    seen = copy(party)
    seen.offers, seen.results = set(party.offers), list(party.results)
    return seen


async def _counts(bot: Bot, parties: Sequence[Party]) -> tuple[list[tuple], dict[int, int]]:
    """Each person plays one match, and day 0 holds the figures for all time."""
    theirs = f"user_id IN ({', '.join(str(user.id) for party in parties for user in party.users) or 0})"
    rows = await query(bot, f"SELECT table_id, user_id FROM results WHERE {theirs} ORDER BY 1, 2")
    return rows, dict(
        await query(bot, f"SELECT user_id, SUM(matches) FROM standings WHERE day = 0 AND {theirs} GROUP BY 1")
    )


def check_moves(party: Party, match: Match) -> None:
    assert match.step >= party.step, f"only {match.step} moves are stored at {party!r}"
    positions = [*_positions(match), (match, None)]
    for step, user, moves in party.offers:
        position = positions[step][0]
        shown = party.users.index(user), set(moves)
        assert shown == (position.turn, set(position.legal)), f"step {step} was shown otherwise at {party!r}"
    pressed = {(press.step, press.move) for press in party.presses}
    for position, move in positions[:-1]:
        plays_itself = len(position.hands[-1].tricks) == match.rules.tricks - 1 and len(position.legal) == 1
        if position.turn < len(party.users) and not plays_itself:
            assert (position.step, move) in pressed, (
                f"nobody pressed {move}, step {position.step} at {party!r}"
            )


def _positions(match: Match) -> Iterator[tuple[Match, str]]:
    position = Match(match.rules, match.first_hakem)
    for hand in match.hands:
        position = position.deal(hand.deal)
        for move in hand.moves:
            yield position, move
            position = position.play(move)
